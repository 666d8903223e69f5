//! Plain values in and out.

use ndarray::Array2;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use whyclust::{Document, Model, Tone};
use whyclust_run::{DECIDING_WORDS, deciding_words};

/// The bytes of little-endian `f32` rows, the number of rows, and their width.
pub type Packed = (PyBackedBytes, usize, usize);

pub fn unpack((bytes, rows, width): Packed) -> PyResult<Array2<f32>> {
    let values = bytes.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four)).collect();
    Array2::from_shape_vec((rows, width), values)
        .map_err(|cause| pyo3::exceptions::PyValueError::new_err(cause.to_string()))
}

/// Its row, its place there, its text, topic, topic's name, tone and kind of tone, confidence, deciding words, start and end.
type Mention =
    (usize, usize, String, usize, String, Option<f64>, Option<&'static str>, f64, Vec<String>, usize, usize);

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
    topics: Vec<Vec<usize>>,
    topic_names: Vec<Vec<String>>,
    tone: Vec<Option<f64>>,
    tones: Vec<Vec<f64>>,
    mentions: Vec<Mention>,
}

impl Columns {
    /// Adds a row and, if they are wanted, its mentions. Without clauses or tone, a text with a topic is one.
    pub fn push(&mut self, document: Document, model: &Model, mentions: bool) {
        let (name, row) = (
            |id: usize| model.frame.topic(id).map(|topic| topic.name.clone()).unwrap_or_default(),
            self.text.len(),
        );
        let words: Vec<String> =
            document.deciding_words(DECIDING_WORDS).into_iter().map(Into::into).collect();
        for (at, own) in document.mentions.iter().enumerate().filter(|_| mentions) {
            let class = own.tone.map(|tone| Tone::of(tone as f32).name());
            self.mentions.push((
                row,
                at,
                document.text_of(own),
                own.topic,
                name(own.topic),
                own.tone,
                class,
                own.confidence,
                deciding_words(own),
                own.start,
                own.end,
            ));
        }
        if let (Some(topic), Some(text), true) =
            (document.topic, &document.text, mentions && document.mentions.is_empty())
        {
            self.mentions.push((
                row,
                0,
                text.clone(),
                topic,
                name(topic),
                None,
                None,
                document.confidence.unwrap_or(1.0),
                words.clone(),
                0,
                text.chars().count(),
            ));
        }
        self.topic.push(document.topic);
        self.topic_name.push(document.topic.map(name));
        self.confidence.push(document.confidence);
        self.outlier.push(document.outlier);
        self.deciding_words.push(words);
        self.runner_up.push(document.runner_up);
        self.margin.push(document.margin);
        self.unreadable.push(document.unreadable);
        self.topic_names.push(document.topics.iter().map(|&id| name(id)).collect());
        self.tone.push(document.tone);
        self.tones.push(
            document.topics.iter().filter_map(|&id| Some(document.tone_on(id)?.clamp(-1.0, 1.0))).collect(),
        );
        self.topics.push(document.topics);
        self.text.push(document.text);
    }
}
