//! A report without verbatim text.

use crate::{Author, Report, Word};

const NAME_WORDS: usize = 3;

impl Report {
    /// Takes out the texts, their rows, quotes and filters, a language model's descriptions, and every topic word that
    /// `may_show` refuses. Each text stays only as a dot on the map.
    ///
    /// A name that is not the user's stays if `may_show` takes each of its pieces between commas and ampersands, and is
    /// otherwise made again, in the findings too. The title, notes, facts and commands are the caller's to keep clean.
    #[must_use]
    pub fn without_texts(mut self, may_show: impl Fn(&str) -> bool) -> Self {
        let clean =
            |words: &mut Vec<Word>| words.retain(|word| may_show(&word.word) && !word.word.contains(' '));
        let is_safe = |name: &str| pieces(name).all(&may_show);
        for topic in &mut self.topics {
            [&mut topic.words, &mut topic.keywords].into_iter().for_each(clean);
            topic.nearest.iter_mut().for_each(|nearest| clean(&mut nearest.words));
            topic
                .subtopics
                .iter_mut()
                .for_each(|(words, _)| words.retain(|word| may_show(word) && !word.contains(' ')));
            (topic.examples, topic.borderline, topic.quotes) = Default::default();
            if topic.author == Author::User {
                continue;
            }
            topic.description.clear();
            if !topic.general && !is_safe(&topic.name) {
                let words = if topic.words.is_empty() { &topic.keywords } else { &topic.words };
                let words: Vec<&str> = words.iter().take(NAME_WORDS).map(|word| &*word.word).collect();
                let name = if words.is_empty() { format!("Topic {}", topic.id) } else { words.join(", ") };
                let old = std::mem::replace(&mut topic.name, name);
                let own = self.findings.iter_mut().filter(|finding| finding.topic == topic.id);
                own.for_each(|finding| finding.text = finding.text.replace(&old, &topic.name));
                topic.author = Author::Texts;
            }
        }
        for theme in self.themes.iter_mut().filter(|theme| !theme.named_by_user && !is_safe(&theme.name)) {
            let mut own = self.topics.iter().filter(|topic| theme.topics.contains(&topic.id));
            if !own.clone().all(|topic| topic.general) {
                theme.name = own.next().map(|topic| topic.name.clone()).unwrap_or_default();
            }
        }
        for (at, subject) in self.changes.iter_mut().flat_map(|changes| &mut changes.subjects).enumerate() {
            subject.quotes.clear();
            if !is_safe(&subject.name) {
                subject.name = format!("Subject {at}");
            }
        }
        self.findings.iter_mut().for_each(|finding| finding.quote = None);
        self.dots.iter_mut().for_each(|dot| dot.4 = None);
        Self { redacted: true, texts: Vec::new(), tallies: Vec::new(), ..self }
    }

    /// Every word and phrase that [`Self::without_texts`] asks about.
    pub fn phrases(&self) -> impl Iterator<Item = &str> {
        let words = self.topics.iter().flat_map(|topic| {
            let words = topic
                .words
                .iter()
                .chain(&topic.keywords)
                .chain(topic.nearest.iter().flat_map(|near| &near.words));
            words
                .map(|word| &word.word)
                .chain(topic.subtopics.iter().flat_map(|(words, _)| words))
                .chain([&topic.name])
        });
        let subjects = self.changes.iter().flat_map(|changes| &changes.subjects).map(|subject| &subject.name);
        words.chain(self.themes.iter().map(|theme| &theme.name)).chain(subjects).flat_map(|name| pieces(name))
    }
}

fn pieces(name: &str) -> impl Iterator<Item = &str> {
    name.split(", ").flat_map(|piece| piece.split(" & "))
}
