//! A run's frame as a table that a person can read and change.

use whyclust::{Entry, KnownTopic, Topic};
use whyclust_corpus::Source;

use crate::error::{Error, Result};
use crate::known::from_table;
use crate::results::Results;
use crate::sheet::{Sheet, Value};

pub(crate) const HEADER: [&str; 8] =
    ["id", "theme", "name", "description", "words", "examples", "general", "texts"];
const WORDS: usize = 8;
const EXAMPLES: usize = 4;

fn words(topic: &Topic) -> Vec<String> {
    let listed = if topic.words.is_empty() { &topic.keywords } else { &topic.words };
    listed
        .iter()
        .take(WORDS)
        .map(|scored| scored.word.clone())
        .filter(|word| !word.contains([',', ';']))
        .collect()
}

fn examples(topic: &Topic) -> Vec<String> {
    let plain = |text: &str| text.replace('|', " ").split_whitespace().collect::<Vec<_>>().join(" ");
    topic.quotes.iter().take(EXAMPLES).map(|quote| plain(&quote.text)).collect()
}

impl Results {
    /// The frame: a line for each topic, theme by theme.
    pub fn frame_table(&self) -> Sheet<'static> {
        let (themes, mut topics) = (self.analysis.themes(), Vec::from_iter(self.analysis.topics()));
        let theme = |topic: &Topic| themes.iter().position(|theme| theme.topics.contains(&topic.id));
        topics.sort_by_key(|topic| theme(topic));
        let line = |topic: &Topic| {
            let theme = theme(topic).map(|at| themes[at].name.clone()).unwrap_or_default();
            let texts = [
                theme,
                topic.name.clone(),
                topic.description.clone(),
                words(topic).join(", "),
                examples(topic).join(" | "),
                if topic.general { "yes" } else { "" }.into(),
            ];
            [topic.id.into()]
                .into_iter()
                .chain(texts.map(Value::from))
                .chain([topic.mentioned.into()])
                .collect()
        };
        Sheet::new("Topics", HEADER, Vec::from_iter(topics.into_iter().map(line)))
    }

    /// The lines of a changed table. One stands for a topic if it has its name, or its id and something else of it.
    pub(crate) fn entries(&self, source: &Source) -> Result<Vec<Entry>> {
        let (frame, lines) = (&self.analysis.model().frame, from_table(source)?);
        let invalid = |problem| Error::KnownTopics(source.to_string(), problem);
        let by_id = |id: Option<usize>, line: &KnownTopic| {
            let topic = &self.analysis.topics()[frame.place(id?).ok()?];
            let shares = line
                .words
                .iter()
                .filter(|word| {
                    topic.words.iter().chain(&topic.keywords).take(3 * WORDS).any(|own| own.word == **word)
                })
                .count();
            let is_bare = line.words.is_empty() && line.examples.is_empty();
            (topic.name == line.name
                || is_bare
                || 2 * shares > line.words.len()
                || examples(topic).iter().any(|own| line.examples.contains(own)))
            .then_some(topic.id)
        };
        let claimed: Vec<usize> = lines.iter().filter_map(|(id, line)| by_id(*id, line)).collect();
        let entry = |(id, mut topic): (Option<usize>, KnownTopic)| {
            let id =
                by_id(id, &topic).or_else(|| frame.named(&topic.name).filter(|id| !claimed.contains(id)));
            if let Some(own) = id.map(|id| &self.analysis.topics()[self.place(id)]) {
                // Only what the user has added asks for more texts.
                topic
                    .words
                    .retain(|word| own.words.iter().chain(&own.keywords).all(|known| known.word != *word));
                topic.examples.retain(|example| {
                    !examples(own)
                        .iter()
                        .any(|known| known.trim_start_matches('\'') == example.trim_start_matches('\''))
                });
            }
            if topic.name.trim().is_empty() {
                Err(invalid("has a topic with no name; give each one"))
            } else {
                Ok(Entry { id, topic })
            }
        };
        Some(lines)
            .filter(|lines| !lines.is_empty())
            .ok_or_else(|| invalid("lists no topic"))?
            .into_iter()
            .map(entry)
            .collect()
    }
}
