//! A model of format 1, and its migration.

use super::frame::{self, Branch, Frame, Rule};
use super::reading::{Embedder, Lexicon, Reading};
use crate::frame::{Author, Correction, WHOLE};

#[derive(serde::Deserialize)]
struct Topic {
    id: usize,
    name: String,
    named_by_user: bool,
    size: usize,
    stability: Option<f64>,
    centroid: ndarray::Array1<f32>,
}

#[derive(serde::Deserialize)]
pub(crate) struct Model {
    method: String,
    text_columns: Vec<String>,
    embedder: Embedder,
    lexicon: Option<Lexicon>,
    rule: Option<Rule>,
    topics: Vec<Topic>,
    tree: Vec<Branch>,
    outlier_below: f64,
    moves: Vec<([u8; 16], usize)>,
    next_id: usize,
    sample: usize,
}

impl Model {
    pub fn migrate(self) -> (Reading, Frame) {
        let Self {
            method,
            text_columns,
            embedder,
            lexicon,
            rule,
            topics,
            tree,
            outlier_below,
            moves,
            next_id,
            sample,
        } = self;
        let topic = |Topic { id, name, named_by_user, size, stability, centroid }| {
            let author = if named_by_user { Author::User } else { Author::Program }.name().into();
            frame::Topic {
                id,
                name,
                author,
                size,
                mentioned: size,
                stability,
                centroid,
                ..Default::default()
            }
        };
        let moved = |(key, topic)| {
            (
                key,
                (&Correction {
                    pins: [((0, WHOLE), topic)].into(),
                    main: Some(topic),
                    ..Correction::default()
                })
                    .into(),
            )
        };
        let (topics, corrections) =
            (topics.into_iter().map(topic).collect(), moves.into_iter().map(moved).collect());
        let frame = Frame {
            rule,
            untaught: None,
            topics,
            tree,
            outlier_below,
            outliers: None,
            corrections,
            next_id,
            labels: Vec::new(),
        };
        let (stacked, clauses, boilerplate, subjects, tone, finer) = Default::default();
        (
            Reading {
                method,
                text_columns,
                stacked,
                clauses,
                boilerplate,
                embedder,
                subjects,
                lexicon,
                tone,
                finer,
                sample,
            },
            frame,
        )
    }
}
