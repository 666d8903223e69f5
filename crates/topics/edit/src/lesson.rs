//! Learning from coded rows. Each lesson starts again from the untaught rule, with every code so far.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use whyclust_glossary::{TextId, TopicId, short};
use whyclust_learn::{Known, KnownTopic};
use whyclust_model::{Frame, Label};
use whyclust_teach::{Coded, Lesson, Standing, Taught};

use crate::edit::CodedRow;
use crate::editor::Editor;
use crate::error::{Error, Result};
use crate::taught_rule::Teaching;

/// How well one topic's coded rows are told from the other coded rows.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct TopicAgreement {
    /// The topic.
    pub topic: TopicId,
    /// Distinct texts with this code.
    pub coded: usize,
    /// From 0 to 1: the F1 score when each fifth of the coded texts is judged from the others.
    pub agreement: f64,
}

impl TopicAgreement {
    /// The codes of some topics in all, and their mean agreement, if there are any.
    pub fn overall(topics: &[Self]) -> Option<(usize, f64)> {
        let coded: usize = topics.iter().map(|topic| topic.coded).sum();
        let sum: f64 = topics.iter().map(|topic| topic.agreement * topic.coded as f64).sum();
        (coded > 0).then(|| (coded, sum / coded as f64))
    }
}

/// The points' places for spreading codes, kept between lessons. They depend on the number of topics, and so are kept
/// with that number.
#[derive(Debug, Default)]
pub struct PlacesCache(Mutex<Option<(usize, Arc<Array2<f32>>)>>);

/// What the codes stand for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    /// Corrections, or a frame if they turn out to cover the corpus.
    Lesson,
    /// The frame, beside which there may be other topics.
    Frame,
    /// All the topics.
    Only,
}

/// A frame's codes as the `teach` crate takes them. Its classes are the topics' ids.
pub(crate) struct Course {
    /// Each point's class under the untaught rule.
    pub prior: Vec<Option<usize>>,
    pub standings: Vec<Standing>,
    /// The points and codes of each coded text.
    pub coded: Vec<Coded>,
    /// For each of those: the text, and the clause of each of its points.
    sources: Vec<(TextId, Vec<usize>)>,
    /// For each class, what its points should be near.
    hints: Array2<f32>,
}

impl Course {
    pub fn is_new(&self, topic: TopicId) -> bool {
        self.standings[topic.0] == Standing::New
    }
}

impl Editor<'_> {
    /// The points' places for spreading codes.
    pub(crate) fn places(&self) -> Result<Arc<Array2<f32>>> {
        let frame = &self.model.frame;
        let topics = frame.untaught.as_ref().map_or(frame.topics.len(), |rule| rule.topics().len());
        let mut cache = self.places.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((cached_for, places)) = &*cache
            && *cached_for == topics
        {
            return Ok(places.clone());
        }
        let config = self.clustering.diffusion();
        let places = Arc::new(whyclust_diffusion::places(
            &self.points.space,
            &self.content_terms(),
            topics,
            &config,
            self.context,
        )?);
        *cache = Some((topics, places.clone()));
        Ok(places)
    }

    /// The distinct content terms of each point; none if the rule takes no word evidence.
    fn content_terms(&self) -> Vec<Vec<u32>> {
        if self.model.reading.lexicon.is_none() {
            return vec![Vec::new(); self.points.count()];
        }
        let clauses = self.verdicts.clauses();
        let stop = clauses.vocabulary().stops(&self.features.stop);
        let terms_of = |point: usize| {
            let words =
                clauses.get(self.points.clause(point)).words.iter().filter(|word| word.is_content(&stop));
            words.map(|word| word.term).collect::<BTreeSet<u32>>().into_iter().collect()
        };
        (0..self.points.count()).map(terms_of).collect()
    }

    pub(crate) fn learn(&mut self, frame: &mut Frame, rows: &[CodedRow], scope: Scope) -> Result<()> {
        let untaught = frame.untaught.clone().or(frame.rule.clone()).ok_or(Error::NoRule)?;
        self.take_codes(frame, rows, scope)?;
        let course = self.course(frame, scope)?;
        let Taught { classes, codes, gone } =
            self.with_lesson(&course, scope, |lesson| lesson.teach(&course.coded))?;
        self.note_inferred(frame, &course, codes);
        for id in TopicId::first(gone.len()).filter(|id| gone[id.0]) {
            frame.forget(id);
        }
        let in_new_topics = classes.iter().flatten().filter(|&&class| course.is_new(TopicId(class))).count();
        let is_afresh = untaught.topics().into_iter().any(|id| gone[id]) || 2 * in_new_topics > classes.len();
        let teaching = Teaching {
            points: self.points,
            untaught: &untaught,
            course: &course,
            classes: &classes,
            is_afresh,
        };
        frame.rule = Some(self.context.stage("fitting the rule", || teaching.rule(frame))?);
        // Labels take the lesson in, so there is then no untaught state to go back to.
        frame.untaught = frame.labels.is_empty().then_some(untaught);
        for (label, &point) in frame.labels.iter_mut().zip(&self.points.space.point_of) {
            if classes[point] != course.prior[point] {
                *label = classes[point].map_or(Label::Rule, |class| Label::Topic(TopicId(class)));
            }
        }
        let topics = self.points.topics(frame);
        if is_afresh {
            self.points.settle_afresh(frame, &topics, &self.model.reading)?;
        } else {
            self.points.settle(frame, &topics, |id| course.is_new(id))?;
        }
        Ok(())
    }

    /// Notes which code the lesson gave each clause of each coded text.
    fn note_inferred(&self, frame: &mut Frame, course: &Course, codes: Vec<Vec<Option<usize>>>) {
        frame.inferred.clear();
        for (((text, clauses), coded), codes) in course.sources.iter().zip(&course.coded).zip(codes) {
            let mut inferred = BTreeMap::new();
            for (&clause, code) in clauses.iter().zip(codes) {
                inferred.extend(code.map(|code| (clause, TopicId(code))));
            }
            // A text beyond the sample teaches nothing, but keeps its code.
            if clauses.is_empty() {
                inferred.insert(0, TopicId(coded.codes[0]));
            }
            frame.inferred.insert(self.key(*text), inferred);
        }
        frame.inferred.retain(|_, clauses| !clauses.is_empty());
    }

    /// The cross-validated agreement of each topic that is some row's code in a frame.
    pub fn agreement(&mut self, frame: &Frame) -> Result<Vec<TopicAgreement>> {
        if frame.corrections.values().all(|correction| correction.codes.is_empty()) {
            return Ok(Vec::new());
        }
        let course = self.course(frame, Scope::Lesson)?;
        let classes = self.with_lesson(&course, Scope::Lesson, |lesson| lesson.agreement(&course.coded))?;
        let mut agreement = Vec::new();
        for (topic, class) in TopicId::first(classes.len()).zip(classes) {
            if class.coded > 0 {
                agreement.push(TopicAgreement { topic, coded: class.coded, agreement: short(class.score()) });
            }
        }
        Ok(agreement)
    }

    fn course(&mut self, frame: &Frame, scope: Scope) -> Result<Course> {
        let rule = frame.untaught.clone().or(frame.rule.clone());
        let old_topics: BTreeSet<TopicId> = rule.iter().flat_map(|rule| rule.topics()).map(TopicId).collect();
        let untaught = Frame { rule, labels: frame.labels.clone(), ..Frame::default() };
        let mut coded = Vec::new();
        let mut sources = Vec::new();
        for text in self.verdicts.corpus().ids().filter(|&text| frame.is_coded(&self.key(text))) {
            let (clauses, points) = self.points_of(text).unzip();
            let codes = frame.corrections[&self.key(text)].codes.iter().map(|code| code.0).collect();
            coded.push(Coded { points, codes });
            sources.push((text, clauses));
        }
        Ok(Course {
            prior: self.points.topics(&untaught).into_iter().map(|topic| Some(topic?.0)).collect(),
            standings: self.standings(frame, &old_topics, scope),
            coded,
            sources,
            hints: self.hints(frame, &old_topics)?,
        })
    }

    /// For each id, what a lesson may do with its topic. `old_topics` are those of the untaught rule.
    fn standings(&self, frame: &Frame, old_topics: &BTreeSet<TopicId>, scope: Scope) -> Vec<Standing> {
        let mut used = BTreeSet::<TopicId>::new();
        for correction in frame.corrections.values() {
            used.extend(correction.codes.iter().chain(correction.moves.values()));
        }
        let keeps_others = scope != Scope::Only || self.model.reading.cutter.by_clause;
        let standing = |id: TopicId| match frame.topic(id) {
            Ok(_) if !old_topics.contains(&id) => Standing::New,
            Ok(topic) if used.contains(&id) || topic.is_chosen => Standing::Kept,
            Ok(_) if keeps_others => Standing::Open,
            _ => Standing::Gone,
        };
        TopicId::first(frame.next_id.0).map(standing).collect()
    }

    /// What tells which of a text's clauses has a code: an old topic's centroid, or the vector of a new one's name.
    fn hints(&mut self, frame: &Frame, old_topics: &BTreeSet<TopicId>) -> Result<Array2<f32>> {
        let reading = &self.model.reading;
        let mut hints = Array2::zeros((frame.next_id.0, self.points.features().features()));
        if !reading.cutter.by_clause {
            return Ok(hints);
        }
        let mut new_ids = Vec::new();
        let mut names = Vec::new();
        for topic in &frame.topics {
            if old_topics.contains(&topic.id) {
                hints.row_mut(topic.id.0).assign(&topic.centroid);
            } else {
                new_ids.push(topic.id);
                names.push(KnownTopic::named(&topic.name.replace(['_', '#', ':'], " ")));
            }
        }
        if let Some(known) = Known::embed(&names, &reading.subjects, self.features, self.context)? {
            let vectors = known.features(reading);
            for (row, id) in new_ids.into_iter().enumerate() {
                vectors.row(row).add_to(1.0, hints.row_mut(id.0));
            }
        }
        Ok(hints)
    }

    fn with_lesson<T>(&self, course: &Course, scope: Scope, work: impl FnOnce(&Lesson) -> T) -> Result<T> {
        let features = self.points.features();
        let hint = |point: usize, class: usize| features.row(point).dot(course.hints.row(class)) as f32;
        let places = self.places()?;
        let lesson = Lesson {
            places: places.view(),
            prior: &course.prior,
            standings: course.standings.clone(),
            is_frame: scope != Scope::Lesson,
            hint: Some(&hint),
        };
        self.context.stage("learning", || Ok(work(&lesson)))
    }
}
