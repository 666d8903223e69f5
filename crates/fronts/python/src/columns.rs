//! Plain values in and out.

use ndarray::Array2;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyTuple;
use whyclust::{Document, Mention, Model, NOT_CODED, Tone, TopicId};
use whyclust_export::DECIDING_WORDS;

/// The bytes of little-endian `f32` rows, the number of rows, and their width.
pub type Packed = (PyBackedBytes, usize, usize);

pub fn unpack((bytes, rows, width): Packed) -> PyResult<Array2<f32>> {
    let values = bytes.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four)).collect();
    Array2::from_shape_vec((rows, width), values)
        .map_err(|cause| pyo3::exceptions::PyValueError::new_err(cause.to_string()))
}

/// A mention, as a record of a data frame.
struct MentionRecord {
    row: usize,
    /// Its place among the row's mentions.
    mention: usize,
    text: String,
    topic: Option<usize>,
    topic_name: Option<String>,
    tone: Option<f64>,
    tone_class: Option<&'static str>,
    confidence: Option<f64>,
    deciding_words: Vec<String>,
    start: usize,
    end: usize,
}

/// Pandas reads tuples faster than dicts.
impl<'py> IntoPyObject<'py> for MentionRecord {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let Self {
            row,
            mention,
            text,
            topic,
            topic_name,
            tone,
            tone_class,
            confidence,
            deciding_words,
            start,
            end,
        } = self;
        (row, mention, text, topic, topic_name, tone, tone_class, confidence, deciding_words, start, end)
            .into_pyobject(py)
    }
}

/// Documents, which become a dict of lists.
#[derive(Default, IntoPyObject)]
pub struct Columns {
    text: Vec<Option<String>>,
    topic: Vec<Option<usize>>,
    topic_name: Vec<Option<String>>,
    confidence: Vec<Option<f64>>,
    outlier: Vec<bool>,
    deciding_words: Vec<Vec<String>>,
    runner_up: Vec<Option<usize>>,
    margin: Vec<Option<f64>>,
    unreadable: Vec<bool>,
    model_labelled: Vec<bool>,
    topics: Vec<Vec<usize>>,
    topic_names: Vec<Vec<String>>,
    tone: Vec<Option<f64>>,
    tones: Vec<Vec<f64>>,
    mentions: Vec<MentionRecord>,
}

fn name_of(id: TopicId, model: &Model) -> String {
    model.frame.topic(id).map(|topic| topic.name.clone()).unwrap_or_default()
}

/// A topic's name, or else the words for having no code. An outlier and a row with no text have neither.
fn listed_name(topic: Option<TopicId>, is_not_coded: bool, model: &Model) -> Option<String> {
    topic.map(|id| name_of(id, model)).or_else(|| is_not_coded.then(|| NOT_CODED.into()))
}

fn owned(words: Vec<&str>) -> Vec<String> {
    words.into_iter().map(Into::into).collect()
}

impl Columns {
    pub fn rows(&self) -> usize {
        self.text.len()
    }

    /// Adds a row and, if they are wanted, its mentions.
    pub fn push(&mut self, document: Document, model: &Model, wants_mentions: bool) {
        if wants_mentions {
            self.push_mentions(&document, model);
        }
        let tones = document.topics.iter().filter_map(|&id| document.tone_on(id));
        self.tones.push(tones.map(|tone| tone.clamp(-1.0, 1.0)).collect());
        self.topic.push(document.topic.map(|id| id.0));
        self.topic_name.push(listed_name(document.topic, document.is_not_coded(), model));
        self.confidence.push(document.listed_confidence());
        self.outlier.push(document.outlier);
        self.deciding_words.push(owned(document.deciding_words(DECIDING_WORDS)));
        self.runner_up.push(document.runner_up.map(|id| id.0));
        self.margin.push(document.margin);
        self.unreadable.push(document.unreadable);
        self.model_labelled.push(document.model_labelled);
        self.topic_names.push(document.topics.iter().map(|&id| name_of(id, model)).collect());
        self.tone.push(document.tone);
        self.topics.push(document.topics.iter().map(|id| id.0).collect());
        self.text.push(document.text);
    }

    /// Without clauses or tone, a text with a topic is one mention.
    fn push_mentions(&mut self, document: &Document, model: &Model) {
        let is_one_mention = document.mentions.is_empty() && document.topic.is_some();
        let whole_text: Option<Mention> = if is_one_mention { document.as_mention() } else { None };
        for (number, mention) in document.mentions.iter().chain(&whole_text).enumerate() {
            self.mentions.push(MentionRecord {
                row: self.rows(),
                mention: number,
                text: document.text_of(mention),
                topic: mention.topic.map(|id| id.0),
                topic_name: listed_name(mention.topic, mention.is_not_coded(), model),
                tone: mention.tone,
                tone_class: mention.tone.map(|tone| Tone::of(tone as f32).name()),
                confidence: mention.listed_confidence(),
                deciding_words: owned(mention.deciding_words(DECIDING_WORDS)),
                start: mention.start,
                end: mention.end,
            });
        }
    }
}
