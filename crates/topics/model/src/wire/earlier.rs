//! Models of formats 1 and 2, and their migrations.

use std::collections::BTreeMap;

use serde::Deserialize;
use whyclust_glossary::{Author, Authors, TopicId};
use whyclust_texts::Key;

use super::Model;
use super::frame::{Branch, Correction, Frame, Rule, Topic};
use super::reading::{Embedder, Lexicon, Reading};

/// In place of a word of a clause, format 2 has this for all of it.
const WHOLE_CLAUSE: usize = u32::MAX as usize;

pub(crate) type Frame2 = Frame<Topic2, Correction2>;
pub(crate) type Model2 = Model<Frame2>;

/// One author stands for its name and its description.
#[derive(Deserialize)]
pub(crate) struct Topic2 {
    author: Author,
    #[serde(flatten)]
    topic: Topic,
}

/// The pins of a coded text are those that a lesson inferred.
#[derive(Default, Deserialize)]
pub(crate) struct Correction2 {
    pins: BTreeMap<(usize, usize), TopicId>,
    tones: BTreeMap<usize, f32>,
    main: Option<TopicId>,
    codes: Vec<TopicId>,
}

impl Frame2 {
    pub fn migrate(self) -> Frame {
        let topic = |Topic2 { author, topic }| Topic {
            authors: Authors { name: author, description: author, theme: Author::Program },
            chosen: author == Author::User,
            ..topic
        };
        let mut corrections = Vec::new();
        let mut inferred = BTreeMap::<Key, BTreeMap<usize, TopicId>>::new();
        for (key, saved) in self.corrections {
            let mut moves = BTreeMap::new();
            for ((clause, word), topic) in saved.pins {
                if word == WHOLE_CLAUSE && !saved.codes.is_empty() {
                    inferred.entry(key).or_default().insert(clause, topic);
                } else {
                    moves.insert((clause, (word != WHOLE_CLAUSE).then_some(word)), topic);
                }
            }
            let tones = saved.tones.into_iter().map(|(clause, tone)| ((clause, None), tone)).collect();
            corrections.push((
                key,
                Correction { moves, tones, main: saved.main, codes: saved.codes, ..Correction::default() },
            ));
        }
        Frame {
            tone_lesson: None,
            codes: Vec::new(),
            rule: self.rule,
            untaught: self.untaught,
            before_sample: None,
            topics: self.topics.into_iter().map(topic).collect(),
            tree: self.tree,
            outlier_below: self.outlier_below,
            outliers: self.outliers,
            corrections,
            inferred,
            sample: Default::default(),
            pools: Vec::new(),
            next_id: self.next_id,
            labels: self.labels,
        }
    }
}

impl Model2 {
    pub fn migrate(self) -> Model {
        Model { reading: self.reading, frame: self.frame.migrate() }
    }
}

#[derive(Deserialize)]
struct Topic1 {
    id: TopicId,
    name: String,
    named_by_user: bool,
    size: usize,
    stability: Option<f64>,
    centroid: ndarray::Array1<f32>,
}

#[derive(Deserialize)]
pub(crate) struct Model1 {
    method: String,
    text_columns: Vec<String>,
    embedder: Embedder,
    lexicon: Option<Lexicon>,
    rule: Option<Rule>,
    topics: Vec<Topic1>,
    tree: Vec<Branch>,
    outlier_below: f64,
    moves: Vec<(Key, TopicId)>,
    next_id: TopicId,
    sample: usize,
}

impl Model1 {
    pub fn migrate(self) -> Model2 {
        let topic = |Topic1 { id, name, named_by_user, size, stability, centroid }| Topic2 {
            author: if named_by_user { Author::User } else { Author::Program },
            topic: Topic { id, name, size, mentioned: size, stability, centroid, ..Topic::default() },
        };
        let moved = |(key, topic)| {
            let pins = [((0, WHOLE_CLAUSE), topic)].into();
            (key, Correction2 { pins, main: Some(topic), ..Correction2::default() })
        };
        let frame = Frame {
            tone_lesson: None,
            codes: Vec::new(),
            rule: self.rule,
            untaught: None,
            before_sample: None,
            topics: self.topics.into_iter().map(topic).collect(),
            tree: self.tree,
            outlier_below: self.outlier_below,
            outliers: None,
            corrections: self.moves.into_iter().map(moved).collect(),
            inferred: BTreeMap::new(),
            sample: Default::default(),
            pools: Vec::new(),
            next_id: self.next_id,
            labels: Vec::new(),
        };
        let reading = Reading {
            method: self.method,
            text_columns: self.text_columns,
            questions: Vec::new(),
            cues: None,
            bareness: None,
            stacked: false,
            fillers: Default::default(),
            reads_lists: false,
            masks: false,
            clauses: false,
            boilerplate: None,
            rules: 0,
            embedder: self.embedder,
            subjects: Default::default(),
            lexicon: self.lexicon,
            tone: None,
            finer: Default::default(),
            sample: self.sample,
        };
        Model { reading, frame }
    }
}
