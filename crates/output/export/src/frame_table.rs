//! A run's frame as a table that a person can read and change.

use whyclust::{Frame, Topic, TopicId, TopicInfo};
use whyclust_sheets::Sheet;

use crate::results::Results;
use crate::revision::{REVISION, Stamp};

const WORDS: usize = 8;
const EXAMPLES: usize = 4;

fn listed_words(topic: &Topic) -> Vec<&str> {
    let words = topic.best_words().iter().take(WORDS).map(|scored| &*scored.word);
    words.filter(|word| !word.contains([',', ';'])).collect()
}

/// The quotes that a topic's line has as its examples.
pub fn listed_examples(topic: &Topic) -> Vec<String> {
    let on_one_line = |text: &str| text.replace('|', " ").split_whitespace().collect::<Vec<_>>().join(" ");
    topic.quotes.iter().take(EXAMPLES).map(|quote| on_one_line(&quote.text)).collect()
}

/// The words of which each clause of a topic must have one. None, unless all its rules require the same.
pub fn required_words(frame: &Frame, id: TopicId) -> &[String] {
    let mut lists = frame.codes.iter().filter(|rule| rule.topic == id).map(|rule| &rule.must[..]);
    let first = lists.next().unwrap_or_default();
    if !frame.is_found(id) && lists.all(|other| other == first) { first } else { &[] }
}

impl Results {
    /// The frame: a line for each topic, theme by theme.
    pub fn frame_table(&self) -> Sheet<'static> {
        let themes = self.analysis.themes();
        let frame = &self.analysis.model().frame;
        let mut topics: Vec<(&Topic, &TopicInfo)> =
            self.analysis.topics().iter().zip(&frame.topics).collect();
        topics.sort_by_key(|(_, info)| themes.iter().position(|theme| theme.name == info.theme));
        let mut lines = Vec::new();
        for (topic, info) in topics {
            let must = required_words(frame, topic.id);
            // Words or examples would narrow a code that takes every clause with its word.
            let is_by_words = !must.is_empty()
                && frame.codes.iter().any(|rule| rule.topic == topic.id && rule.is_by_words());
            let unless_by_words = |cell: String| if is_by_words { String::new() } else { cell };
            lines.push(vec![
                topic.id.0.into(),
                info.theme.clone().into(),
                topic.name.clone().into(),
                topic.description.clone().into(),
                unless_by_words(listed_words(topic).join(", ")).into(),
                unless_by_words(listed_examples(topic).join(" | ")).into(),
                must.join(", ").into(),
                if topic.general { "yes" } else { "" }.into(),
                topic.mentioned.into(),
                Stamp::of_topic(self.revision, info).to_string().into(),
            ]);
        }
        let counted = if self.analysis.tally().rows().is_stacked() { "mentioned" } else { "texts" };
        let header =
            ["id", "theme", "name", "description", "words", "examples", "must", "general", counted, REVISION];
        Sheet::new("Topics", header, lines)
    }
}
