//! A model's topics, the rule that gives them, and what the user has said of single texts.

use std::collections::BTreeMap;

use ndarray::{Array1, Array2};
use serde::Serialize;
use whyclust_context::choices;
use whyclust_explain::{Outliers, Rule, Spread};
use whyclust_kmeans::Tree;
use whyclust_texts::Key;

use crate::error::{Error, Result};

choices! {
    /// Who named a topic.
    Author {
        /// whyclust, from the topic's texts
        Program = "program",
        /// The user
        User = "user",
        /// A language model
        Model = "model",
    }
}

/// What a model knows of a topic.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TopicInfo {
    /// Its id, which no edit changes or reuses.
    pub id: usize,
    /// Its name.
    pub name: String,
    /// Who chose that, and wrote the description.
    pub author: Author,
    /// What it covers; empty unless someone has said.
    pub description: String,
    /// The name of its theme; empty if there are none.
    pub theme: String,
    /// Whether it names no subject.
    pub general: bool,
    /// The rows of the run that have it as their main topic.
    pub size: usize,
    /// The rows that mention it.
    pub mentioned: usize,
    /// How well it comes back when half of the texts are clustered alone.
    pub stability: Option<f64>,
    /// The mean of its distinct vectors, at unit length.
    pub centroid: Array1<f32>,
    /// How their cosines with that are spread.
    pub usual: Spread,
}

/// A step of the topic tree: the group that holds topic `joined` joins the one that holds topic `kept`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Branch {
    /// The lowest topic id of both groups.
    pub kept: usize,
    /// The lowest topic id of the other group.
    pub joined: usize,
    /// Ward's cost of the step.
    pub cost: f64,
}

/// Where a text's topic comes from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Label {
    /// The rule decides.
    #[default]
    Rule,
    /// The method gave it this topic.
    Topic(usize),
    /// The density method gave it none.
    Noise,
}

/// In place of a word of a passage: all of the passage.
pub(crate) const WHOLE: usize = u32::MAX as usize;

/// What the user has said of one text.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Correction {
    /// For a passage and one of its words, the topic of the mention that has that word.
    pub pins: BTreeMap<(usize, usize), usize>,
    /// The tone of a passage.
    pub tones: BTreeMap<usize, f32>,
    /// The main topic.
    pub main: Option<usize>,
    /// All its topics, if it has been coded.
    pub codes: Vec<usize>,
}

/// A model's topics, and the rule that gives them.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Frame {
    /// `None` when the density method found no topic.
    pub(crate) rule: Option<Rule>,
    /// The rule as it was before it learnt from codes, while nothing else has changed it.
    pub(crate) untaught: Option<Rule>,
    /// By rising id.
    pub(crate) topics: Vec<TopicInfo>,
    pub(crate) tree: Vec<Branch>,
    /// The cosine with its topic's centroid below which a vector fits poorly. It tells outliers where `outliers` is `None`.
    pub(crate) outlier_below: f64,
    pub(crate) outliers: Option<Outliers>,
    pub(crate) corrections: BTreeMap<Key, Correction>,
    pub(crate) next_id: usize,
    /// For each distinct text that was learnt from; empty if the rule decides them all. A model file has none.
    pub(crate) labels: Vec<Label>,
}

impl Frame {
    /// The topics, by rising id.
    pub fn topics(&self) -> &[TopicInfo] {
        &self.topics
    }

    /// The steps that join the topics into one group, closest first.
    pub fn tree(&self) -> &[Branch] {
        &self.tree
    }

    /// One topic, or an error that says which there are.
    pub fn topic(&self, id: usize) -> Result<&TopicInfo> {
        Ok(&self.topics[self.place(id)?])
    }

    /// A topic's place in [`Self::topics`].
    pub fn place(&self, id: usize) -> Result<usize> {
        self.position(id).ok_or_else(|| Error::NoTopic { topic: id.to_string(), known: self.known() })
    }

    pub(crate) fn position(&self, id: usize) -> Option<usize> {
        self.topics.binary_search_by_key(&id, |topic| topic.id).ok()
    }

    fn known(&self) -> String {
        let ids: Vec<String> = self.topics.iter().map(|topic| topic.id.to_string()).collect();
        match self.topics.last() {
            None => "this run has no topics".into(),
            Some(last) if last.id + 1 == ids.len() => format!("the topics are 0 to {}", last.id),
            Some(_) => format!("the topics are {}", ids.join(", ")),
        }
    }

    /// The topic of a name, in any letter case and spacing.
    pub fn named(&self, name: &str) -> Option<usize> {
        let plain = |name: &str| whyclust_words::term(&name.split_whitespace().collect::<Vec<_>>().join(" "));
        let (exact, wanted) = (self.topics.iter().find(|topic| topic.name == name.trim()), plain(name));
        exact.or_else(|| self.topics.iter().find(|topic| plain(&topic.name) == wanted)).map(|topic| topic.id)
    }

    /// The topic of an id or, failing that, of a name.
    pub fn find(&self, topic: &str) -> Result<usize> {
        let id = topic.trim().parse::<usize>().ok();
        let missing = || Error::NoTopic {
            topic: if id.is_some() { topic.into() } else { format!("named {topic:?}") },
            known: self.known(),
        };
        id.filter(|&id| self.position(id).is_some()).or_else(|| self.named(topic)).ok_or_else(missing)
    }

    /// Whether the user has said anything of the text with this key.
    pub fn is_corrected(&self, key: &Key) -> bool {
        self.corrections.contains_key(key)
    }

    /// Whether the user has coded it.
    pub fn is_coded(&self, key: &Key) -> bool {
        self.corrections.get(key).is_some_and(|correction| !correction.codes.is_empty())
    }

    /// The same frame with these themes, each a name and the ids of its topics.
    #[must_use]
    pub fn with_themes<'a>(mut self, themes: impl IntoIterator<Item = (&'a str, &'a [usize])>) -> Self {
        for (name, ids) in themes {
            self.topics
                .iter_mut()
                .filter(|topic| ids.contains(&topic.id))
                .for_each(|topic| topic.theme = name.into());
        }
        self
    }

    /// The cosine with its topic's centroid below which a vector fits poorly.
    pub fn least_cosine(&self) -> f64 {
        self.outlier_below
    }

    pub(crate) fn label(&self, unit: usize) -> Label {
        self.labels.get(unit).copied().unwrap_or_default()
    }

    pub(crate) fn is_general(&self, id: usize) -> bool {
        self.position(id).is_some_and(|place| self.topics[place].general)
    }

    /// The centroids, one a row.
    pub(crate) fn centroids(&self) -> Array2<f32> {
        let features = self.topics.first().map_or(0, |topic| topic.centroid.len());
        Array2::from_shape_fn((self.topics.len(), features), |(topic, at)| self.topics[topic].centroid[at])
    }

    /// Rebuilds the topic tree.
    pub(crate) fn grow_tree(&mut self) -> Result<()> {
        let tree = (!self.topics.is_empty())
            .then(|| Tree::ward(self.centroids().view(), &vec![1; self.topics.len()]));
        let (tree, id) =
            (tree.transpose().map_err(whyclust_space::Error::from)?, |place: usize| self.topics[place].id);
        let merges = tree.iter().flat_map(Tree::merges);
        self.tree = merges
            .map(|merge| Branch { kept: id(merge.kept), joined: id(merge.joined), cost: merge.cost })
            .collect();
        Ok(())
    }

    /// A new topic with no texts yet. Returns its id.
    pub(crate) fn open(&mut self, topic: TopicInfo) -> usize {
        self.topics.push(TopicInfo { id: self.next_id, ..topic });
        self.next_id += 1;
        self.next_id - 1
    }

    /// Gives every use of a topic, other than the list of them, a new id.
    pub(crate) fn relabel(&mut self, new: impl Fn(usize) -> usize + Copy) {
        self.rule.iter_mut().chain(&mut self.untaught).for_each(|rule| rule.relabel(new));
        let labelled = self
            .labels
            .iter_mut()
            .filter_map(|label| if let Label::Topic(id) = label { Some(id) } else { None });
        labelled.for_each(|id| *id = new(*id));
        for Correction { pins, main, codes, .. } in self.corrections.values_mut() {
            pins.values_mut().chain(main).chain(codes.iter_mut()).for_each(|id| *id = new(*id));
            let mut seen = std::collections::BTreeSet::new();
            codes.retain(|&id| seen.insert(id));
        }
    }

    /// Takes a topic out of the list, and out of all but the rule.
    pub(crate) fn forget(&mut self, id: usize) {
        self.topics.retain(|topic| topic.id != id);
        self.labels
            .iter_mut()
            .filter(|label| **label == Label::Topic(id))
            .for_each(|label| *label = Label::Rule);
        self.corrections.retain(|_, correction| {
            correction.pins.retain(|_, topic| *topic != id);
            correction.codes.retain(|&topic| topic != id);
            correction.main.take_if(|topic| *topic == id);
            *correction != Correction::default()
        });
    }
}
