//! A report without verbatim text.

use crate::{Report, Text, Word};

const NAME_WORDS: usize = 3;

impl Report {
    /// Takes out the texts, their rows and their words, and every topic word that `may_show` refuses. Names that were
    /// made of such words are made again. Each text stays only as a dot on the map.
    ///
    /// The title, notes, facts and commands are the caller's to keep clean.
    #[must_use]
    pub fn without_texts(mut self, may_show: impl Fn(&str) -> bool) -> Self {
        let clean = |words: &mut Vec<Word>| {
            words.retain(|word| may_show(&word.word));
            words.iter_mut().for_each(|word| word.sources.clear());
        };
        for topic in &mut self.topics {
            [&mut topic.words, &mut topic.keywords].into_iter().for_each(clean);
            topic.nearest.iter_mut().for_each(|nearest| clean(&mut nearest.words));
            (topic.examples, topic.borderline) = Default::default();
            if !topic.named_by_user && !topic.name.split(", ").all(&may_show) {
                let words = if topic.words.is_empty() { &topic.keywords } else { &topic.words };
                let words: Vec<&str> = words.iter().take(NAME_WORDS).map(|word| &*word.word).collect();
                topic.name = if words.is_empty() { format!("Topic {}", topic.id) } else { words.join(", ") };
            }
        }
        for theme in &mut self.themes {
            let words: Vec<&str> = theme.name.split(", ").filter(|word| may_show(word)).collect();
            let first = self.topics.iter().find(|topic| theme.topics.contains(&topic.id));
            theme.name = match first {
                Some(topic) if words.is_empty() || theme.topics.len() == 1 => topic.name.clone(),
                _ => words.join(", "),
            };
        }
        let dot = |Text { copies, topic, at, .. }| Text { copies, topic, at, ..Text::default() };
        self.texts = self.texts.into_iter().filter(|text| text.at.is_some()).map(dot).collect();
        Self { redacted: true, ..self }
    }
}
