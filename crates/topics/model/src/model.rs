//! All that prediction needs.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use ndarray::Array2;
use whyclust_context::Context;
use whyclust_document::{Document, Explanation, Wording};
use whyclust_embed_static::Lexicon;
use whyclust_erase::Eraser;
use whyclust_explain::{Parts, Vector};
use whyclust_features::{Masker, Recipe};
use whyclust_glossary::{Question, TopicId};
use whyclust_mentions::{Cutter, ToneRule};
use whyclust_methods::Method;
use whyclust_texts::{Corpus, Distinct, Text};

use crate::error::Result;
use crate::frame::Frame;

/// How a model reads a text. No edit changes it.
#[derive(Debug, Clone)]
pub struct Reading {
    /// The method that found the topics.
    pub method: Method,
    /// The columns that the texts came from, where the caller says so.
    pub text_columns: Vec<String>,
    /// Whether each of those was a text of its own.
    pub stacked: bool,
    /// The question of each; none if no question is known.
    pub questions: Vec<Question>,
    /// Hashes of the phrases that stood for missing answers in those columns.
    pub fillers: BTreeSet<u64>,
    /// Whether a cell with a JSON list is read as its answers. Earlier models read it as it is spelt.
    pub reads_lists: bool,
    /// How a text becomes clauses.
    pub cutter: Cutter,
    /// The embedder.
    pub recipe: Recipe,
    /// What is taken out of the vectors to find subjects among them. The rule sees the whole vectors.
    pub subjects: Eraser,
    /// The word evidence that the rule takes beside the embedder's vector.
    pub lexicon: Option<Lexicon>,
    /// The rule of tone, on the embedder's vector.
    pub tone: Option<ToneRule>,
    /// The centres of a finer level of topics, one a row, if the texts have one.
    pub finer: Array2<f32>,
    /// How many distinct clauses the model was learnt from.
    pub sample: usize,
}

/// A fitted model. It holds no verbatim text, though it has words and short phrases that they use.
#[derive(Debug, Clone)]
pub struct Model {
    /// How it reads a text.
    pub reading: Arc<Reading>,
    /// Its topics.
    pub frame: Frame,
}

/// The corpus of some rows, with their personal data masked.
pub fn masked_corpus(rows: &[Option<Text>], masker: &mut Masker, context: &Context) -> Result<Corpus> {
    let texts: Vec<&str> = rows.iter().flatten().map(|row| row.text).collect();
    let masked = masker.mask(&texts, context)?;
    let mut rows = rows.to_vec();
    for (row, text) in rows.iter_mut().flatten().zip(&masked) {
        row.text = text;
    }
    Ok(Corpus::new(rows)?)
}

impl Reading {
    /// Adds word evidence to a clause's parts, whose vector is `x`, and returns the vector that the rule decides on.
    pub fn widen(&self, clause: &Distinct, parts: &mut Parts, x: Vector) -> Vector {
        let Some(lexicon) = &self.lexicon else { return x };
        let block = lexicon.parts(&clause.terms().collect::<Vec<_>>());
        *parts = parts.widened(&x, block.view());
        x.widened(block.view())
    }

    /// Whether the personal data in a text is masked before it is read.
    pub fn masks(&self) -> bool {
        self.cutter.is_masked
    }

    /// The corpus of some new rows, which are masked if the model's were.
    pub fn corpus(&self, rows: &[Option<Text>], masker: &mut Masker, context: &Context) -> Result<Corpus> {
        if !self.masks() {
            return Ok(Corpus::new(rows.iter().copied())?);
        }
        masked_corpus(rows, masker, context)
    }

    /// Copies what it takes to read a text into a folder, for [`Context::with_exported`].
    pub fn export(&self, folder: &Path, context: &Context) -> Result<()> {
        if self.masks() {
            Masker::export(folder, context)?;
        }
        Ok(self.recipe.export(folder, context)?)
    }

    /// The dense features that the rule takes.
    pub(crate) fn dense_width(&self) -> usize {
        let words = self.lexicon.as_ref().map_or(0, Lexicon::dimensions);
        self.recipe.dense_width.unwrap_or(0).saturating_add(words)
    }
}

impl Model {
    /// A model that reads texts alike, with other topics.
    #[must_use]
    pub fn with_frame(&self, frame: Frame) -> Self {
        Self { reading: self.reading.clone(), frame }
    }

    /// Whether a row's document lists its mentions.
    pub fn has_mentions(&self) -> bool {
        self.has_parts() || self.reading.tone.is_some()
    }

    /// Whether a text can have several topics, each in a part of its own. Those of its parts that have none are listed too.
    pub fn has_parts(&self) -> bool {
        self.reading.cutter.by_clause || !self.frame.codes.is_empty()
    }

    /// Whether what the user makes or teaches gets a rule of its own. Otherwise a whole text has just one topic.
    pub fn takes_codes(&self) -> bool {
        self.reading.cutter.by_clause || self.frame.is_closed()
    }

    /// A topic as it is spoken of: its id and name.
    pub fn title(&self, topic: TopicId) -> String {
        self.frame
            .topic(topic)
            .map_or(format!("topic {topic}"), |info| format!("topic {topic} ({})", info.name))
    }

    /// A document in words. `is_row` tells a fitted row from a new text. `versus` is the rival that was asked for.
    pub fn explanation(&self, document: Document, is_row: bool, versus: Option<TopicId>) -> Explanation {
        let takes_vectors = self.reading.recipe.takes_vectors();
        Wording { title: &|topic| self.title(topic), is_row, versus, takes_vectors }.explain(document)
    }
}
