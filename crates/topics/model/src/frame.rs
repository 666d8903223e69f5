//! A model's topics, the rule that gives them, and what the user has said of single texts.

use std::collections::BTreeMap;

use ndarray::{Array1, Array2};
use serde::Serialize;
use whyclust_codes::{CodeRule, Correction, TextPart};
use whyclust_explain::{Outliers, Rule, Spread};
use whyclust_glossary::{Authors, ClauseId, Pool, TopicId, TopicPosition, name_key};
use whyclust_mentions::ToneLesson;
use whyclust_sample::Sample;
use whyclust_texts::Key;

use crate::error::{Error, Result};

/// An error lists so many topics.
const MOST_LISTED: usize = 12;

/// What a model knows of a topic.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct TopicInfo {
    /// Its id, which no edit changes or reuses.
    pub id: TopicId,
    /// Its name.
    pub name: String,
    /// What it covers; empty unless someone has said.
    pub description: String,
    /// The name of its theme; empty if there are none.
    pub theme: String,
    /// Who wrote each of those three.
    pub authors: Authors,
    /// Whether the user has made, named or accepted it. No lesson or language model then replaces it or its name.
    pub is_chosen: bool,
    /// Whether it names no subject.
    pub general: bool,
    /// Whether the fit found that it only tells the story. See [`Self::tells_story`].
    pub is_story: bool,
    /// The rows that had it as their main topic when the frame was last tallied.
    pub size: usize,
    /// The rows that mentioned it.
    pub mentioned: usize,
    /// How well it comes back when half of the texts are clustered alone.
    pub stability: Option<f64>,
    /// The mean of its points, at unit length.
    pub centroid: Array1<f32>,
    /// How their cosines with that are spread.
    pub usual: Spread,
}

impl TopicInfo {
    /// Whether it only tells when, with whom or with which product. One that the user has chosen is always a subject.
    pub fn tells_story(&self) -> bool {
        self.is_story && !self.is_chosen && !self.general
    }
}

/// A step of the topic tree: the group that holds topic `joined` joins the one that holds topic `kept`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Branch {
    /// The lowest topic id of both groups.
    pub kept: TopicId,
    /// The lowest topic id of the other group.
    pub joined: TopicId,
    /// Ward's cost of the step.
    pub cost: f64,
}

/// Where a clause's topic comes from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Label {
    /// The rule decides.
    #[default]
    Rule,
    /// The method gave it this topic.
    Topic(TopicId),
    /// The density method gave it none.
    Noise,
}

/// A model's topics, and the rules that give them. A clause has every code whose own rule takes it. If there is none, the
/// found topics compete for it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Frame {
    /// The codes' own rules.
    pub codes: Vec<CodeRule>,
    /// The rule of the found topics, whose ids are its classes. `None` if there are none.
    pub rule: Option<Rule>,
    /// That rule as it was before it learnt from coded whole texts, while nothing else has changed it.
    pub untaught: Option<Rule>,
    /// For whole texts: that rule before the sample's first draw. The check starts from it, since it has seen no answer.
    pub before_sample: Option<Rule>,
    /// The topics, by rising id.
    pub topics: Vec<TopicInfo>,
    /// The steps that join the topics into one group, closest first.
    pub tree: Vec<Branch>,
    /// The cosine with its topic's centroid below which a vector fits poorly.
    pub outlier_below: f64,
    /// A finer test for outliers, which takes the place of that.
    pub outliers: Option<Outliers>,
    /// What the user has said of each text.
    pub corrections: BTreeMap<Key, Correction>,
    /// For each coded text, the clauses that the last lesson took to stand for its codes, where no rule says so.
    pub inferred: BTreeMap<Key, BTreeMap<usize, TopicId>>,
    /// What the last lesson learnt from corrected tones.
    pub tone_lesson: Option<ToneLesson>,
    /// The respondents who were drawn for a check, and their answers. A model file has none.
    pub sample: Sample,
    /// The values of groups and ratings that are counted as one, in the order of the edits. A model file has none.
    pub pools: Vec<Pool>,
    /// The id of the next new topic.
    pub next_id: TopicId,
    /// For each clause that was learnt from; empty if the rule decides them all. A model file has none.
    pub labels: Vec<Label>,
}

impl Frame {
    /// The ids of its topics, rising.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = TopicId> {
        self.topics.iter().map(|topic| topic.id)
    }

    /// A topic's position in [`Self::topics`], if the frame has it.
    pub fn position(&self, id: TopicId) -> Option<TopicPosition> {
        self.topics.binary_search_by_key(&id, |topic| topic.id).ok().map(TopicPosition)
    }

    /// One topic, or an error that says which there are.
    pub fn topic(&self, id: TopicId) -> Result<&TopicInfo> {
        let position = self.position(id).ok_or_else(|| self.no_topic(id.to_string()))?;
        Ok(&self.topics[position.0])
    }

    /// The same, to change it.
    pub fn topic_mut(&mut self, id: TopicId) -> Result<&mut TopicInfo> {
        let position = self.position(id).ok_or_else(|| self.no_topic(id.to_string()))?;
        Ok(&mut self.topics[position.0])
    }

    fn no_topic(&self, topic: String) -> Error {
        let mut listed: Vec<String> =
            self.topics.iter().map(|topic| format!("{} “{}”", topic.id, topic.name)).collect();
        if listed.len() > MOST_LISTED {
            let more = listed.split_off(MOST_LISTED).len();
            listed.push(format!("{more} more"));
        }
        let known = if listed.is_empty() {
            "this run has no topics".into()
        } else {
            format!("the topics are {}", whyclust_glossary::joined(&listed))
        };
        Error::NoTopic { topic, known }
    }

    /// The topic of a name, in any letter case and spacing.
    pub fn named(&self, name: &str) -> Option<TopicId> {
        let key = name_key(name);
        let exact = self.topics.iter().find(|topic| topic.name == name.trim());
        exact.or_else(|| self.topics.iter().find(|topic| name_key(&topic.name) == key)).map(|topic| topic.id)
    }

    /// The topic of an id as typed or, failing that, of a name.
    pub fn find(&self, topic: &str) -> Result<TopicId> {
        match topic.trim().parse() {
            Ok(id) if self.position(id).is_some() => Ok(id),
            Ok(_) => self.named(topic).ok_or_else(|| self.no_topic(topic.into())),
            Err(_) => self.named(topic).ok_or_else(|| self.no_topic(format!("named {topic:?}"))),
        }
    }

    /// Whether the user has said anything of the text with this key.
    pub fn is_corrected(&self, key: &Key) -> bool {
        self.corrections.contains_key(key)
    }

    /// Whether a language model has coded it, and no person has since.
    pub fn is_model_labelled(&self, key: &Key) -> bool {
        self.corrections.get(key).is_some_and(|said| said.is_model_labelled)
    }

    /// Whether a person has coded it.
    pub fn is_coded_by_person(&self, key: &Key) -> bool {
        self.corrections.get(key).is_some_and(Correction::is_coded_by_person)
    }

    /// Whether either has.
    pub fn is_coded(&self, key: &Key) -> bool {
        self.codes_of(key).is_some()
    }

    /// All its topics, if they have.
    pub fn codes_of(&self, key: &Key) -> Option<&[TopicId]> {
        self.corrections.get(key)?.codes.as_deref()
    }

    /// Whether it has its codes, and no other topics.
    pub fn is_closed(&self) -> bool {
        self.rule.is_none() && !self.codes.is_empty()
    }

    /// Whether a topic has a rule of its own.
    pub fn is_code(&self, id: TopicId) -> bool {
        self.codes.iter().any(|rule| rule.topic == id)
    }

    /// Whether a topic competes for the clauses that the codes leave.
    pub fn is_found(&self, id: TopicId) -> bool {
        self.rule.as_ref().is_some_and(|rule| rule.topics().contains(&id.0))
    }

    /// Takes a topic out of that competition, so that its clauses go to the next.
    pub fn withdraw(&mut self, id: TopicId) {
        for rule in [&mut self.rule, &mut self.untaught] {
            rule.take_if(|rule| rule.topics().iter().all(|&topic| topic == id.0));
            if let Some(rule) = rule {
                rule.remove(id.0);
            }
        }
    }

    /// The parts of a text whose topics are not the rules' to decide. The user's moves come before what was inferred.
    pub fn pins(&self, key: &Key) -> Vec<(TextPart, Vec<TopicId>)> {
        let mut pins: Vec<_> =
            self.corrections.get(key).into_iter().flat_map(|said| said.moves.clone()).collect();
        for (&clause, &topic) in self.inferred.get(key).into_iter().flatten() {
            if pins.iter().all(|(part, _)| part.clause != clause) {
                pins.push((TextPart::whole(clause), vec![topic]));
            }
        }
        pins
    }

    /// A text's correction, for the user to move one of its clauses. What was inferred for that clause goes.
    pub fn correction_of_clause(&mut self, key: Key, clause: usize) -> &mut Correction {
        if let Some(inferred) = self.inferred.get_mut(&key) {
            inferred.remove(&clause);
        }
        let correction = self.corrections.entry(key).or_default();
        correction.is_taught = false;
        correction
    }

    /// Where a clause's topic comes from.
    pub fn label(&self, clause: ClauseId) -> Label {
        self.labels.get(clause.0).copied().unwrap_or_default()
    }

    /// Whether a topic names no subject.
    pub fn is_general(&self, id: TopicId) -> bool {
        self.position(id).is_some_and(|position| self.topics[position.0].general)
    }

    /// The centroids, one a row.
    pub fn centroids(&self) -> Array2<f32> {
        let features = self.topics.first().map_or(0, |topic| topic.centroid.len());
        let shape = (self.topics.len(), features);
        Array2::from_shape_fn(shape, |(topic, feature)| self.topics[topic].centroid[feature])
    }

    /// Adds a topic with no texts yet, and returns its id.
    pub fn open(&mut self, topic: TopicInfo) -> TopicId {
        let id = self.next_id;
        self.topics.push(TopicInfo { id, ..topic });
        self.next_id.0 += 1;
        for said in self.corrections.values_mut().filter(|said| said.is_model_labelled) {
            said.leave_out(id);
        }
        id
    }

    /// Each state of the rule of the found topics.
    pub fn found_rules_mut(&mut self) -> impl Iterator<Item = &mut Rule> {
        self.rule.iter_mut().chain(&mut self.untaught).chain(&mut self.before_sample)
    }

    /// Gives every use of a topic, other than the list of them, a new id.
    pub fn relabel(&mut self, new_id: impl Fn(TopicId) -> TopicId) {
        for rule in self.found_rules_mut() {
            rule.relabel(|id| Some(new_id(TopicId(id)).0));
        }
        for rule in &mut self.codes {
            rule.topic = new_id(rule.topic);
        }
        self.relabel_texts(|id| Some(new_id(id)));
    }

    /// Takes a topic out of the list, and out of all but the rule of the found topics.
    pub fn forget(&mut self, id: TopicId) {
        self.topics.retain(|topic| topic.id != id);
        self.codes.retain(|rule| rule.topic != id);
        self.relabel_texts(|other| (other != id).then_some(other));
    }

    fn relabel_texts(&mut self, new_id: impl Fn(TopicId) -> Option<TopicId>) {
        for label in &mut self.labels {
            if let Label::Topic(id) = *label {
                *label = new_id(id).map_or(Label::Rule, Label::Topic);
            }
        }
        for correction in self.corrections.values_mut() {
            correction.relabel(&new_id);
        }
        self.corrections.retain(|_, correction| *correction != Correction::default());
        for clauses in self.inferred.values_mut() {
            *clauses =
                clauses.iter().filter_map(|(&clause, &topic)| Some((clause, new_id(topic)?))).collect();
        }
        self.inferred.retain(|_, clauses| !clauses.is_empty());
    }
}
