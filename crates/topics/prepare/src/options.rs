//! The settings of a fit.

use std::collections::BTreeSet;

use whyclust_describe::Naming;
use whyclust_features::Embedding;
use whyclust_glossary::{Question, Tone};
use whyclust_learn::KnownTopic;
use whyclust_mentions::{Unit, asked_for};
use whyclust_methods::Clustering;
use whyclust_model::{Error, Result};

/// Everything that shapes a fit.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Options {
    /// The number of topics; by default it is chosen from the texts.
    pub k: Option<usize>,
    /// What gets a topic.
    pub unit: Unit,
    /// Whether to find tones for whole texts too. Clauses always have them.
    pub tone: bool,
    /// The question that each of the `text_columns` answers, or one for all. One for praise or complaints sets the tone.
    pub questions: Vec<String>,
    /// Whether the model reads handles, addresses, markup and boilerplate too.
    pub read_all: bool,
    /// Whether names, addresses and personal numbers are replaced by marks, in these texts and all later ones.
    pub mask: bool,
    /// Whether a student stands in for the transformer; by default only where it saves much and finds the same topics.
    pub fast: Option<bool>,
    /// The seed of every random step.
    pub seed: u64,
    /// The most distinct texts or clauses to learn from; by default 200,000 or 40,000. The rule gives the others their topics.
    pub sample: Option<usize>,
    /// Topics that are known beforehand.
    pub known: Vec<KnownTopic>,
    /// Whether those and the coded rows' codes are all the topics. What fits none is not coded.
    pub closed: bool,
    /// How texts become vectors.
    pub embedding: Embedding,
    /// How vectors become clusters.
    pub clustering: Clustering,
    /// How topics are described.
    pub naming: Naming,
    /// The columns that the texts come from, for the model to remember.
    pub text_columns: Vec<String>,
    /// Whether each of those is a text of its own, likewise.
    pub stacked: bool,
    /// Hashes of the phrases that stand for missing answers in them, likewise.
    pub fillers: BTreeSet<u64>,
}

impl Options {
    /// Takes the boxes' headers for their questions, if there are none yet and one asks for praise or complaints.
    pub fn take_headers(&mut self, headers: Vec<String>) {
        if self.questions.is_empty() && headers.iter().any(|header| asked_for(header) != Tone::Neutral) {
            self.questions = headers;
        }
    }

    /// What each box asks for; nothing if there are no questions.
    pub fn questions_of_boxes(&self) -> Result<Vec<Question>> {
        let boxes = self.text_columns.len().max(1);
        if self.questions.len() > 1 && self.questions.len() != boxes {
            return Err(Error::QuestionCount { questions: self.questions.len(), boxes });
        }
        let of_box = |(place, question): (usize, &String)| Question {
            column: self.text_columns.get(place).cloned().unwrap_or_default(),
            asks_for: asked_for(question),
        };
        Ok((0..boxes).zip(self.questions.iter().cycle()).map(of_box).collect())
    }
}
