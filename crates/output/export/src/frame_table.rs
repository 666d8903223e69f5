//! A run's frame as a table that a person can read and change.

use whyclust::tally::Filter;
use whyclust::{Frame, KnownTopic, Topic, TopicId};
use whyclust_sheets::Sheet;

use crate::results::Results;
use crate::revision::{REVISION, Stamp};

const WORDS: usize = 8;
const EXAMPLES: usize = 4;

fn listed_words(topic: &Topic) -> Vec<String> {
    let words = topic.best_words().iter().take(WORDS).map(|scored| scored.word.clone());
    words.filter(|word| !word.contains([',', ';'])).collect()
}

/// A clause as an example: on one line, and without the sign that parts examples.
pub fn as_example(clause: &str) -> String {
    clause.replace('|', " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The quotes that a topic's line has as its examples.
pub fn listed_examples(topic: &Topic) -> Vec<String> {
    topic.quotes.iter().take(EXAMPLES).map(|quote| as_example(&quote.text)).collect()
}

/// The words of which each clause of a topic must have one. None, unless all its rules require the same.
pub fn required_words(frame: &Frame, id: TopicId) -> &[String] {
    let mut lists = frame.codes.iter().filter(|rule| rule.topic == id).map(|rule| &rule.must[..]);
    let first = lists.next().unwrap_or_default();
    if !frame.is_found(id) && lists.all(|other| other == first) { first } else { &[] }
}

/// A line of a frame's table.
#[derive(Debug, Clone)]
pub struct FrameLine {
    /// The topics that it stands for.
    pub ids: Vec<TopicId>,
    /// What it says.
    pub topic: KnownTopic,
}

impl Results {
    /// A line for each topic, theme by theme.
    pub fn frame_lines(&self) -> Vec<FrameLine> {
        let themes = self.analysis.themes();
        let frame = &self.analysis.model().frame;
        let mut lines = Vec::new();
        for (topic, info) in self.analysis.topics().iter().zip(&frame.topics) {
            let must = required_words(frame, topic.id).to_vec();
            let mut line = KnownTopic { must, ..KnownTopic::of(info) };
            // Words or examples would narrow a code that takes every clause with its word.
            if line.must.is_empty()
                || !frame.codes.iter().any(|rule| rule.topic == topic.id && rule.is_by_words())
            {
                line.words = listed_words(topic);
                line.examples = listed_examples(topic);
            }
            lines.push(FrameLine { ids: vec![topic.id], topic: line });
        }
        lines.sort_by_key(|line| themes.iter().position(|theme| theme.name == line.topic.theme));
        lines
    }

    /// The frame as a table.
    pub fn frame_table(&self) -> Sheet<'static> {
        self.frame_sheet(self.frame_lines())
    }

    /// Some lines as a table that can be applied to this state of the run.
    pub fn frame_sheet<'a>(&self, lines: Vec<FrameLine>) -> Sheet<'a> {
        let tally = self.analysis.tally();
        let mut cells = Vec::new();
        for FrameLine { ids, topic } in lines {
            let topics = ids.iter().filter_map(|&id| tally.position(id)).collect();
            let mentioned = (!ids.is_empty()).then(|| tally.total(&Filter { topics, ..Filter::default() }));
            cells.push(vec![
                match ids[..] {
                    [id] => id.0.into(),
                    _ => ids.iter().map(TopicId::to_string).collect::<Vec<_>>().join("; ").into(),
                },
                topic.theme.clone().into(),
                topic.name.clone().into(),
                topic.description.clone().into(),
                topic.words.join(", ").into(),
                topic.examples.join(" | ").into(),
                topic.must.join(", ").into(),
                if topic.general { "yes" } else { "" }.into(),
                mentioned.map(|count| count.respondents as f64).into(),
                Stamp::of_topic(self.revision, &topic.info()).to_string().into(),
            ]);
        }
        let counted = if tally.rows().is_stacked() { "mentioned" } else { "texts" };
        let header =
            ["id", "theme", "name", "description", "words", "examples", "must", "general", counted, REVISION];
        Sheet::new("Topics", header, cells)
    }
}
