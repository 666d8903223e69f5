//! The saved form of a frame.

use std::collections::BTreeMap;

use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};
use whyclust_codes::{self as codes, TextPart};
use whyclust_explain as explain;
use whyclust_glossary::{Authors, Pool, TopicId};
use whyclust_sample::Sample;
use whyclust_texts::Key;

use crate::frame::{self as working, Label};

/// In a rule's targets and a frame's labels, which are saved as plain numbers.
const NO_TOPIC: usize = u32::MAX as usize;
const BY_RULE: i64 = -1;
const NOISE: i64 = -2;

super::twin!(Spread = explain::Spread { mean: f64, deviation: f64 });
super::twin!(Linear = codes::Linear { weights: Array1<f32>, bias: f32 });
super::twin!(Branch = working::Branch { kept: TopicId, joined: TopicId, cost: f64 });

/// Format 2 differs only in its topics and corrections.
#[derive(Serialize, Deserialize)]
pub(crate) struct Frame<SavedTopic = Topic, SavedCorrection = Correction> {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub codes: Vec<CodeRule>,
    pub rule: Option<Rule>,
    pub untaught: Option<Rule>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before_sample: Option<Rule>,
    pub topics: Vec<SavedTopic>,
    pub tree: Vec<Branch>,
    pub outlier_below: f64,
    /// The spread of the rule's strength, and the line.
    pub outliers: Option<(Spread, f64)>,
    pub corrections: Vec<(Key, SavedCorrection)>,
    #[serde(default)]
    pub inferred: BTreeMap<Key, BTreeMap<usize, TopicId>>,
    /// What is added to the rules of side and of opinion.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tone_lesson: Option<[Linear; 2]>,
    #[serde(default, skip_serializing_if = "Sample::is_empty")]
    pub sample: Sample,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pools: Vec<Pool>,
    pub next_id: TopicId,
    pub labels: Vec<i64>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Topic {
    pub id: TopicId,
    pub name: String,
    pub description: String,
    pub theme: String,
    #[serde(default)]
    pub authors: Authors,
    #[serde(default)]
    pub chosen: bool,
    pub general: bool,
    #[serde(default)]
    pub story: bool,
    pub size: usize,
    pub mentioned: usize,
    pub stability: Option<f64>,
    pub centroid: Array1<f32>,
    /// The mean and the deviation.
    pub usual: (f64, f64),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct CodeRule {
    topic: TopicId,
    lead: Linear,
    untaught: Option<Linear>,
    must: Vec<String>,
}

/// A part of a text is its clause and, for a half, its first word.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Correction {
    /// The parts with one topic.
    pub moves: BTreeMap<(usize, Option<usize>), TopicId>,
    /// Those with none, or several.
    pub other_moves: BTreeMap<(usize, Option<usize>), Vec<TopicId>>,
    pub tones: BTreeMap<(usize, Option<usize>), f32>,
    pub main: Option<TopicId>,
    pub codes: Vec<TopicId>,
    pub has_no_code: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub model_labelled: bool,
    pub overruled: Option<Vec<TopicId>>,
    pub unasked: Vec<TopicId>,
    pub taught: bool,
    pub new_tones: bool,
}

impl From<&codes::Correction> for Correction {
    fn from(said: &codes::Correction) -> Self {
        let moves = || said.moves.iter().map(|(part, topics)| ((part.clause, part.half), topics.clone()));
        Self {
            moves: moves()
                .filter(|(_, topics)| topics.len() == 1)
                .map(|(part, topics)| (part, topics[0]))
                .collect(),
            other_moves: moves().filter(|(_, topics)| topics.len() != 1).collect(),
            tones: said.tones.iter().map(|(part, &tone)| ((part.clause, part.half), tone)).collect(),
            main: said.main,
            codes: said.codes.clone().unwrap_or_default(),
            has_no_code: said.codes.as_ref().is_some_and(Vec::is_empty),
            model_labelled: said.is_model_labelled,
            overruled: said.overruled.clone(),
            unasked: said.unasked.clone(),
            taught: said.is_taught,
            new_tones: said.has_new_tones,
        }
    }
}

impl From<Correction> for codes::Correction {
    fn from(saved: Correction) -> Self {
        let part = |(clause, half)| TextPart { clause, half };
        let moves =
            saved.moves.into_iter().map(|(place, topic)| (place, vec![topic])).chain(saved.other_moves);
        Self {
            moves: moves.map(|(place, topics)| (part(place), topics)).collect(),
            tones: saved.tones.into_iter().map(|(place, tone)| (part(place), tone)).collect(),
            main: saved.main,
            codes: (saved.has_no_code || !saved.codes.is_empty()).then_some(saved.codes),
            is_model_labelled: saved.model_labelled,
            overruled: saved.overruled,
            unasked: saved.unasked,
            is_taught: saved.taught,
            has_new_tones: saved.new_tones,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Rule {
    levels: Vec<Level>,
}

#[derive(Serialize, Deserialize)]
struct Level {
    weights: Array2<f32>,
    bias: Vec<f64>,
    targets: Vec<Target>,
}

#[derive(Serialize, Deserialize)]
enum Target {
    Topic(usize),
    Level(usize),
}

impl From<&explain::Rule> for Rule {
    fn from(rule: &explain::Rule) -> Self {
        let target = |target: &explain::Target| match *target {
            explain::Target::Topic(id) => Target::Topic(id),
            explain::Target::NoTopic => Target::Topic(NO_TOPIC),
            explain::Target::Level(level) => Target::Level(level),
        };
        let level = |level: &explain::Level| Level {
            weights: level.weights.clone(),
            bias: level.bias.clone(),
            targets: level.targets.iter().map(target).collect(),
        };
        Self { levels: rule.levels.iter().map(level).collect() }
    }
}

impl From<Rule> for explain::Rule {
    fn from(saved: Rule) -> Self {
        let target = |target| match target {
            Target::Topic(NO_TOPIC) => explain::Target::NoTopic,
            Target::Topic(id) => explain::Target::Topic(id),
            Target::Level(level) => explain::Target::Level(level),
        };
        let level = |saved: Level| explain::Level {
            weights: saved.weights,
            bias: saved.bias,
            targets: saved.targets.into_iter().map(target).collect(),
        };
        Self { levels: saved.levels.into_iter().map(level).collect() }
    }
}

impl From<&working::Frame> for Frame {
    fn from(frame: &working::Frame) -> Self {
        let topic = |topic: &working::TopicInfo| Topic {
            id: topic.id,
            name: topic.name.clone(),
            description: topic.description.clone(),
            theme: topic.theme.clone(),
            authors: topic.authors,
            chosen: topic.is_chosen,
            general: topic.general,
            story: topic.is_story,
            size: topic.size,
            mentioned: topic.mentioned,
            stability: topic.stability,
            centroid: topic.centroid.clone(),
            usual: (topic.usual.mean, topic.usual.deviation),
        };
        let code = |rule: &codes::CodeRule| CodeRule {
            topic: rule.topic,
            lead: (&rule.lead).into(),
            untaught: rule.untaught.as_ref().map(Into::into),
            must: rule.must.clone(),
        };
        let label = |label: &Label| match *label {
            Label::Topic(id) => id.0 as i64,
            Label::Rule => BY_RULE,
            Label::Noise => NOISE,
        };
        Self {
            codes: frame.codes.iter().map(code).collect(),
            rule: frame.rule.as_ref().map(Into::into),
            untaught: frame.untaught.as_ref().map(Into::into),
            before_sample: frame.before_sample.as_ref().map(Into::into),
            topics: frame.topics.iter().map(topic).collect(),
            tree: frame.tree.iter().map(Into::into).collect(),
            outlier_below: frame.outlier_below,
            outliers: frame.outliers.map(|line| ((&line.strength).into(), line.below)),
            corrections: frame.corrections.iter().map(|(key, said)| (*key, said.into())).collect(),
            inferred: frame.inferred.clone(),
            tone_lesson: frame
                .tone_lesson
                .as_ref()
                .map(|lesson| [&lesson.side, &lesson.opinion].map(Into::into)),
            sample: frame.sample.clone(),
            pools: frame.pools.clone(),
            next_id: frame.next_id,
            labels: frame.labels.iter().map(label).collect(),
        }
    }
}

impl From<Frame> for working::Frame {
    fn from(saved: Frame) -> Self {
        let topic = |saved: Topic| working::TopicInfo {
            id: saved.id,
            name: saved.name,
            description: saved.description,
            theme: saved.theme,
            authors: saved.authors,
            is_chosen: saved.chosen,
            general: saved.general,
            is_story: saved.story,
            size: saved.size,
            mentioned: saved.mentioned,
            stability: saved.stability,
            centroid: saved.centroid,
            usual: explain::Spread { mean: saved.usual.0, deviation: saved.usual.1 },
        };
        let code = |CodeRule { topic, lead, untaught, must }| codes::CodeRule {
            topic,
            lead: lead.into(),
            untaught: untaught.map(Into::into),
            must,
        };
        let label = |label: i64| match usize::try_from(label) {
            Ok(id) => Label::Topic(TopicId(id)),
            Err(_) if label == BY_RULE => Label::Rule,
            Err(_) => Label::Noise,
        };
        Self {
            codes: saved.codes.into_iter().map(code).collect(),
            rule: saved.rule.map(Into::into),
            untaught: saved.untaught.map(Into::into),
            before_sample: saved.before_sample.map(Into::into),
            topics: saved.topics.into_iter().map(topic).collect(),
            tree: saved.tree.into_iter().map(Into::into).collect(),
            outlier_below: saved.outlier_below,
            outliers: saved
                .outliers
                .map(|(strength, below)| explain::Outliers { strength: strength.into(), below }),
            corrections: saved.corrections.into_iter().map(|(key, saved)| (key, saved.into())).collect(),
            inferred: saved.inferred,
            tone_lesson: saved.tone_lesson.map(|[side, opinion]| whyclust_mentions::ToneLesson {
                side: side.into(),
                opinion: opinion.into(),
            }),
            sample: saved.sample,
            pools: saved.pools,
            next_id: saved.next_id,
            labels: saved.labels.into_iter().map(label).collect(),
        }
    }
}
