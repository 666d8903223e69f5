//! The saved form of a frame.

use std::collections::BTreeMap;

use ndarray::{Array1, Array2};
use serde::{Deserialize, Serialize};
use whyclust_explain as explain;

use crate::frame::{self as model, Author, Label};

super::twin!(Spread = explain::Spread { mean = mean: f64, deviation = deviation: f64 });
super::twin!(Correction = model::Correction {
    pins = pins: BTreeMap<(usize, usize), usize>, tones = tones: BTreeMap<usize, f32>, main = main: Option<usize>, codes = codes: Vec<usize>
});
super::twin!(Branch = model::Branch { kept = kept: usize, joined = joined: usize, cost = cost: f64 });

#[derive(Serialize, Deserialize)]
pub(crate) struct Frame {
    pub rule: Option<Rule>,
    pub untaught: Option<Rule>,
    pub topics: Vec<Topic>,
    pub tree: Vec<Branch>,
    pub outlier_below: f64,
    /// The spread of the rule's strength, and the line.
    pub outliers: Option<(Spread, f64)>,
    pub corrections: Vec<([u8; 16], Correction)>,
    pub next_id: usize,
    /// A topic's id, -1 where the rule decides, or -2 for noise.
    pub labels: Vec<i64>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Topic {
    pub id: usize,
    pub name: String,
    pub author: String,
    pub description: String,
    pub theme: String,
    pub general: bool,
    pub size: usize,
    pub mentioned: usize,
    pub stability: Option<f64>,
    pub centroid: Array1<f32>,
    pub usual: (f64, f64),
}

impl From<model::TopicInfo> for Topic {
    fn from(own: model::TopicInfo) -> Self {
        let model::TopicInfo {
            id,
            name,
            author,
            description,
            theme,
            general,
            size,
            mentioned,
            stability,
            centroid,
            usual,
        } = own;
        let (author, usual) = (author.name().into(), (usual.mean, usual.deviation));
        Self { id, name, author, description, theme, general, size, mentioned, stability, centroid, usual }
    }
}

impl From<Topic> for model::TopicInfo {
    fn from(saved: Topic) -> Self {
        let Topic {
            id,
            name,
            author,
            description,
            theme,
            general,
            size,
            mentioned,
            stability,
            centroid,
            usual: (mean, deviation),
        } = saved;
        let (author, usual) =
            (Author::named(&author).unwrap_or_default(), explain::Spread { mean, deviation });
        Self { id, name, author, description, theme, general, size, mentioned, stability, centroid, usual }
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

impl From<&model::Frame> for Frame {
    fn from(own: &model::Frame) -> Self {
        let target = |target: &explain::Target| match *target {
            explain::Target::Topic(id) => Target::Topic(id),
            explain::Target::Level(at) => Target::Level(at),
        };
        let level = |own: &explain::Level| Level {
            weights: own.weights.clone(),
            bias: own.bias.clone(),
            targets: own.targets.iter().map(target).collect(),
        };
        let label = |label: &Label| match *label {
            Label::Topic(id) => id as i64,
            Label::Rule => -1,
            Label::Noise => -2,
        };
        let rule = |rule: &explain::Rule| Rule { levels: rule.levels.iter().map(level).collect() };
        Self {
            rule: own.rule.as_ref().map(rule),
            untaught: own.untaught.as_ref().map(rule),
            topics: own.topics.iter().cloned().map(Into::into).collect(),
            tree: own.tree.iter().map(Into::into).collect(),
            outlier_below: own.outlier_below,
            outliers: own.outliers.map(|line| ((&line.strength).into(), line.below)),
            corrections: own.corrections.iter().map(|(key, correction)| (*key, correction.into())).collect(),
            next_id: own.next_id,
            labels: own.labels.iter().map(label).collect(),
        }
    }
}

impl From<Frame> for model::Frame {
    fn from(saved: Frame) -> Self {
        let target = |target| match target {
            Target::Topic(id) => explain::Target::Topic(id),
            Target::Level(at) => explain::Target::Level(at),
        };
        let level = |saved: Level| explain::Level {
            weights: saved.weights,
            bias: saved.bias,
            targets: saved.targets.into_iter().map(target).collect(),
        };
        let label = |label: i64| {
            usize::try_from(label).map_or(if label == -1 { Label::Rule } else { Label::Noise }, Label::Topic)
        };
        let rule = |rule: Rule| explain::Rule { levels: rule.levels.into_iter().map(level).collect() };
        Self {
            rule: saved.rule.map(rule),
            untaught: saved.untaught.map(rule),
            topics: saved.topics.into_iter().map(Into::into).collect(),
            tree: saved.tree.into_iter().map(Into::into).collect(),
            outlier_below: saved.outlier_below,
            outliers: saved
                .outliers
                .map(|(strength, below)| explain::Outliers { strength: strength.into(), below }),
            corrections: saved
                .corrections
                .into_iter()
                .map(|(key, correction)| (key, correction.into()))
                .collect(),
            next_id: saved.next_id,
            labels: saved.labels.into_iter().map(label).collect(),
        }
    }
}
