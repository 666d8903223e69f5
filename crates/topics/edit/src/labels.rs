//! Names from a language model.

use whyclust_context::{Context, Note, NoteKind};
use whyclust_describe::Topic;
use whyclust_glossary::{TopicId, same_name};
use whyclust_llm::{Brief, Client, Error as LlmError, Progress};
use whyclust_model::{Frame, TopicInfo};
use whyclust_steps::{Edit, ModelLabel};

use crate::error::{Error, Result};

const WORDS: usize = 12;
const QUOTES: usize = 5;
const NEIGHBORS: usize = 3;
const NEIGHBOR_WORDS: usize = 5;
/// After so many failures before any name, the server is taken to be of no use.
const PATIENCE: usize = 5;

fn top_words(topic: &Topic, count: usize) -> Vec<String> {
    topic.best_words().iter().take(count).map(|scored| scored.word.clone()).collect()
}

/// What a language model is told of each topic that is its to name: not those that the user chose, nor general ones.
/// `topics` are the descriptions of the frame's.
pub fn briefs(frame: &Frame, topics: &[Topic]) -> Vec<(TopicId, Brief)> {
    let described = || frame.topics.iter().zip(topics);
    let mut briefs = Vec::new();
    for (info, topic) in
        described().filter(|(info, _)| !info.is_chosen && !info.general && info.mentioned > 0)
    {
        let likeness = |other: &TopicInfo| info.centroid.dot(&other.centroid);
        let mut others: Vec<_> = described().filter(|(other, _)| other.id != info.id).collect();
        others.sort_by(|(a, _), (b, _)| likeness(b).total_cmp(&likeness(a)));
        let neighbors = others.into_iter().take(NEIGHBORS);
        let brief = Brief {
            words: top_words(topic, WORDS),
            quotes: topic.quotes.iter().take(QUOTES).map(|quote| quote.text.clone()).collect(),
            neighbors: neighbors
                .map(|(_, other)| (other.name.clone(), top_words(other, NEIGHBOR_WORDS)))
                .collect(),
        };
        briefs.push((info.id, brief));
    }
    briefs
}

/// Asks a model for each of those topics' names. A topic that fails keeps its name, and gets a note.
pub fn ask_names(frame: &Frame, topics: &[Topic], client: &Client, context: &Context) -> Result<Edit> {
    let briefs = briefs(frame, topics);
    let progress = Progress::new(context, "naming", Some(briefs.len()));
    let mut labels = Vec::<ModelLabel>::new();
    let mut last_error = None;
    for (done, (topic, brief)) in briefs.iter().enumerate() {
        let is_free = |name: &str| {
            frame.named(name).is_none_or(|id| id == *topic)
                && !labels.iter().any(|other| same_name(&other.name, name))
        };
        let label = client.label(brief, &progress);
        progress.advance(1);
        let error = match label {
            Ok(label) if is_free(&label.name) => {
                labels.push(ModelLabel { topic: *topic, name: label.name, description: label.description });
                continue;
            }
            Ok(_) => LlmError::Request("the model gave it another topic's name".into()),
            Err(LlmError::Cancelled(error)) => return Err(error.into()),
            Err(error) => error,
        };
        let is_server_failure = !matches!(error, LlmError::Request(_));
        if labels.is_empty() && (is_server_failure || done + 1 == PATIENCE) {
            return Err(Error::NoName(error));
        }
        if is_server_failure {
            context.note(Note::new(
                NoteKind::Doubt,
                format!("Topic {topic} and the later ones keep their names: {error}."),
            ));
            break;
        }
        context.note(Note::new(NoteKind::Doubt, format!("Topic {topic} keeps its name: {error}.")));
        last_error = Some(error);
    }
    if labels.is_empty() {
        return Err(last_error.map_or(Error::NothingToName, Error::NoName));
    }
    Ok(Edit::Describe { labels, llm: client.model().into() })
}
