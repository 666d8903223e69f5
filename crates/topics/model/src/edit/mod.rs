//! Correcting a model.

mod add;
mod apply;
mod lesson;
mod single;
mod topics;

pub use apply::Entry;
pub use lesson::{Code, TopicAgreement};
use whyclust_context::Context;
use whyclust_features::Features;
use whyclust_methods::{Clustering, KnownTopic};
use whyclust_tone::Class;

use crate::error::{Error, Result};
use crate::frame::{Author, Frame};
use crate::model::Model;
use crate::points::Points;
use crate::verdicts::Verdicts;

/// A correction. Rows count from 0, and so do the mentions of a row.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs, reason = "each variant says what its fields are")]
pub enum Edit {
    /// Gives a topic a name of the user's.
    Rename { topic: usize, name: String },
    /// Makes one topic of several. It keeps the first one's id.
    Merge { topics: Vec<usize> },
    /// Makes `k` topics of one. The largest keeps its id.
    Split { topic: usize, k: usize },
    /// Gives a mention of a row, and of every copy of its text, a topic. With no mention it becomes the row's main topic.
    Move { row: usize, mention: Option<usize>, topic: usize },
    /// Sets the tone of a mention of a row, or of all its mentions.
    Tone { row: usize, mention: Option<usize>, tone: Class },
    /// Puts a topic under a theme, which may be new.
    Theme { topic: usize, theme: String },
    /// Makes a topic, which takes the mentions that suit it, and those of `rows` that suit it best.
    Add { topic: KnownTopic, rows: Vec<usize> },
    /// Gives a topic's mentions to their next topics, or to none where no other comes close.
    Drop { topic: usize },
    /// Learns from rows that a person has coded, and from all that were coded before.
    Learn { rows: Vec<(usize, Vec<Code>)> },
    /// Makes a table the frame.
    Apply { entries: Vec<Entry> },
    /// Takes a language model's name and description for each of some topics.
    Describe { labels: Vec<(usize, String, String)> },
}

/// What an edit works on.
pub struct Material<'a> {
    /// The model before the edit.
    pub model: &'a Model,
    /// Its verdicts.
    pub verdicts: &'a Verdicts,
    /// The vectors that it learns from.
    pub points: &'a Points,
    /// The embedder.
    pub features: &'a mut Features,
    /// The settings of the fit.
    pub clustering: &'a Clustering,
    /// The surroundings.
    pub context: &'a Context,
}

impl Material<'_> {
    /// The frame after an edit. Topics that the edit leaves without a name are named when they are described.
    pub fn edited(&mut self, edit: &Edit) -> Result<Frame> {
        let mut frame = self.model.frame.clone();
        match edit {
            Edit::Rename { topic, name } => frame.rename(*topic, name, Author::User)?,
            Edit::Merge { topics } => frame.merge(topics, self.points)?,
            Edit::Split { topic, k } => self.split(&mut frame, *topic, *k)?,
            Edit::Move { row, mention, topic } => self.move_mention(&mut frame, *row, *mention, *topic)?,
            Edit::Tone { row, mention, tone } => self.set_tone(&mut frame, *row, *mention, *tone)?,
            Edit::Theme { topic, theme } => frame.set_theme(*topic, theme)?,
            Edit::Add { topic, rows } => self.add(&mut frame, topic, rows, None)?,
            Edit::Drop { topic } => frame.drop_topic(*topic, topics::NEXT_TOPIC, self.points)?,
            Edit::Learn { rows } => self.learn(&mut frame, rows, lesson::Scope::Lesson)?,
            Edit::Apply { entries } => self.apply(&mut frame, entries)?,
            Edit::Describe { labels } => frame.take_labels(labels)?,
        }
        Ok(frame)
    }

    /// The distinct text of a row.
    fn text_of(&self, row: usize) -> Result<usize> {
        let corpus = self.verdicts.passages.corpus();
        corpus.text_of(row).ok_or(if row < corpus.rows() {
            Error::RowWithoutText(row)
        } else {
            Error::NoRow { row, rows: corpus.rows() }
        })
    }

    fn key(&self, text: usize) -> whyclust_texts::Key {
        self.verdicts.passages.corpus().text(text).key
    }

    /// The passages of a distinct text that have points, with those.
    pub(crate) fn points_of(&self, text: usize) -> impl Iterator<Item = (usize, usize)> {
        let passages = self.verdicts.passages.of(text).iter().enumerate();
        passages.filter_map(|(at, passage)| Some((at, self.points.point(passage.unit())?)))
    }
}
