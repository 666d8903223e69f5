//! Names from a language model.

use whyclust::{Author, Context, Edit, Note, NoteKind, Topic};
use whyclust_llm::{Brief, Client};

use crate::error::{Error, Result};
use crate::request::{Change, quoted};
use crate::results::Results;

const WORDS: usize = 12;
const QUOTES: usize = 5;
const NEIGHBORS: usize = 3;
const NEIGHBOR_WORDS: usize = 5;
/// After so many failures before any name, the server is taken to be of no use.
const PATIENCE: usize = 5;

impl Results {
    /// What a language model is told of each topic that is its to name: not those that the user named, nor general ones.
    pub fn briefs(&self) -> Vec<(usize, Brief)> {
        let (topics, infos) = (self.analysis.topics(), self.analysis.model().frame.topics());
        let words = |topic: &Topic, count: usize| {
            if topic.words.is_empty() { &topic.keywords } else { &topic.words }
                .iter()
                .take(count)
                .map(|scored| scored.word.clone())
                .collect()
        };
        let brief = |at: usize| {
            let mut others: Vec<usize> = (0..topics.len()).filter(|&other| other != at).collect();
            let likeness = |other: usize| infos[at].centroid.dot(&infos[other].centroid);
            others.sort_by(|&a, &b| likeness(b).total_cmp(&likeness(a)));
            let neighbors = others
                .into_iter()
                .take(NEIGHBORS)
                .map(|other| (topics[other].name.clone(), words(&topics[other], NEIGHBOR_WORDS)))
                .collect();
            let quotes = topics[at].quotes.iter().take(QUOTES).map(|quote| quote.text.clone()).collect();
            (topics[at].id, Brief { words: words(&topics[at], WORDS), quotes, neighbors })
        };
        (0..topics.len())
            .filter(|&at| infos[at].author != Author::User && !infos[at].general && infos[at].mentioned > 0)
            .map(brief)
            .collect()
    }

    /// Asks for each of those topics' names. A topic that fails keeps its name, and gets a note.
    pub fn ask_names(&self, client: &Client, model: &str, context: &Context) -> Result<Change> {
        let (briefs, frame) = (self.briefs(), &self.analysis.model().frame);
        let (mut labels, mut last) = (Vec::<(usize, String, String)>::new(), None);
        for (done, (topic, brief)) in briefs.iter().enumerate() {
            context.report("naming", done as u64, Some(briefs.len() as u64))?;
            let is_free = |name: &str| {
                frame.named(name).is_none_or(|id| id == *topic)
                    && labels.iter().all(|(_, other, _)| other.to_lowercase() != name.to_lowercase())
            };
            let error = match client.label(brief) {
                Ok(label) if is_free(&label.name) => {
                    labels.push((*topic, label.name, label.description));
                    continue;
                }
                Ok(_) => whyclust_llm::Error::Topic("the model gave it another topic's name".into()),
                Err(error) => error,
            };
            let is_over = matches!(error, whyclust_llm::Error::Server(_))
                || (labels.is_empty() && done + 1 == PATIENCE);
            if !(is_over && labels.is_empty()) {
                let which = if is_over {
                    format!("Topic {topic} and the later ones keep their names")
                } else {
                    format!("Topic {topic} keeps its name")
                };
                context.note(Note::new(NoteKind::Doubt, format!("{which}: {error}.")));
            }
            last = Some(error);
            if is_over {
                break;
            }
        }
        if labels.is_empty() {
            return Err(last.map_or(Error::NothingToName, Error::Llm));
        }
        Ok(Change::new(Edit::Describe { labels }, format!("name --llm={} (model-written)", quoted(model))))
    }
}
