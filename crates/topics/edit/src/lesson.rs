//! Learning from coded whole texts, which compete for one topic each. Each lesson starts again from the untaught rule, with every code so far.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use ndarray::Array2;
use whyclust_check::{Guess, Guesses};
use whyclust_coder::{Agreement, FOLDS, fold_of, is_given};
use whyclust_glossary::{TextId, TopicId};
use whyclust_model::{Frame, Label};
use whyclust_steps::CodedRow;
use whyclust_teach::{Coded, Lesson, Standing, Taught};

use crate::editor::Editor;
use crate::error::{Error, Result};
use crate::taught_rule::Teaching;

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
    /// The point and the codes of each coded text.
    pub coded: Vec<Coded>,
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
        let terms_of = |point: usize| clauses.get(self.points.clause(point)).content_terms(&stop);
        (0..self.points.count()).map(terms_of).collect()
    }

    pub(crate) fn learn_whole_texts(&self, frame: &mut Frame, rows: &[CodedRow], scope: Scope) -> Result<()> {
        let untaught = frame.untaught.clone().or(frame.rule.clone()).ok_or(Error::NoRule)?;
        self.take_codes(frame, rows)?;
        for said in frame.corrections.values_mut().filter(|said| said.has_topics()) {
            said.is_taught = true;
        }
        let course = self.course(frame, scope);
        let Taught { classes, gone } =
            self.with_lesson(&course, scope, |lesson| lesson.teach(&course.coded))?;
        // A coded text has its first code, even where the rule or the sample does not reach it.
        let first_codes =
            frame.corrections.iter().filter_map(|(key, said)| Some((*key, *said.codes.as_ref()?.first()?)));
        frame.inferred = first_codes.map(|(key, code)| (key, [(0, code)].into())).collect();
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

    /// For each topic: how its coded texts compare with what it would be given if it had not been taught them.
    pub(crate) fn agreement_of_whole_texts(&self, frame: &Frame) -> Result<Vec<(TopicId, Agreement)>> {
        let course = self.course(frame, Scope::Lesson);
        let guesses = self.with_lesson(&course, Scope::Lesson, |lesson| lesson.guesses(&course.coded))?;
        let of_topic = |topic: TopicId| {
            let mut agreement = Agreement::default();
            // Only a person's codes count in full.
            for (text, guess) in course.coded.iter().zip(&guesses).filter(|(text, _)| text.weight == 1.0) {
                agreement.add(text.codes.contains(&topic.0), *guess == Some(topic.0));
            }
            (topic, agreement)
        };
        Ok(frame.ids().map(of_topic).collect())
    }

    /// For each of some topics, whether each text would have it after a lesson that left the text out.
    pub(crate) fn guesses_on_whole_texts(&self, topics: &[TopicId]) -> Result<Guesses> {
        let Self { model, verdicts, points, .. } = *self;
        let frame =
            Frame { untaught: model.frame.before_sample.clone(), labels: Vec::new(), ..model.frame.clone() };
        let course = self.course(&frame, Scope::Lesson);
        let fold_of_point =
            |point: usize| fold_of(verdicts.clauses().origin(points.clause(point)).0, verdicts);
        let folds: Vec<usize> = (0..points.count()).map(fold_of_point).collect();
        let classes =
            self.with_lesson(&course, Scope::Lesson, |lesson| lesson.held_out(&course.coded, &folds, FOLDS))?;
        let of_topic = |&topic: &TopicId| {
            // No lesson sees a text beyond the sample, or changes a code that requires a word.
            let is_found = |text: TextId| match self.points_of(text).next().filter(|_| !frame.is_code(topic))
            {
                Some((_, point)) => classes[point] == Some(topic.0),
                None => is_given(text, topic, verdicts),
            };
            (topic, verdicts.corpus().ids().map(is_found).map(Guess::certain).collect())
        };
        Ok(topics.iter().map(of_topic).collect())
    }

    fn course(&self, frame: &Frame, scope: Scope) -> Course {
        let rule = frame.untaught.clone().or(frame.rule.clone());
        let old_topics: BTreeSet<TopicId> = rule.iter().flat_map(|rule| rule.topics()).map(TopicId).collect();
        let untaught = Frame { rule, labels: frame.labels.clone(), ..Frame::default() };
        let competes = |code: &&TopicId| old_topics.contains(code) || !frame.is_code(**code);
        let mut coded = Vec::new();
        for text in self.verdicts.corpus().ids() {
            let Some(said) = frame.corrections.get(&self.key(text)) else { continue };
            // A text that was moved teaches as one that was coded.
            let given = said.codes.as_ref().or(said.moves.values().next());
            let codes: Vec<usize> = given.into_iter().flatten().filter(competes).map(|code| code.0).collect();
            if let Some((_, point)) = self.points_of(text).next().filter(|_| !codes.is_empty()) {
                coded.push(Coded { point, codes, weight: said.weight() });
            }
        }
        Course {
            prior: self.points.topics(&untaught).into_iter().map(|topic| Some(topic?.0)).collect(),
            standings: Self::standings(frame, &old_topics, scope),
            coded,
        }
    }

    /// For each id, what a lesson may do with its topic. `old_topics` are those of the untaught rule.
    fn standings(frame: &Frame, old_topics: &BTreeSet<TopicId>, scope: Scope) -> Vec<Standing> {
        let used: BTreeSet<TopicId> = frame.corrections.values().flat_map(|said| said.topics()).collect();
        let standing = |id: TopicId| match frame.topic(id) {
            Ok(_) if frame.is_code(id) => Standing::Kept,
            Ok(_) if !old_topics.contains(&id) => Standing::New,
            Ok(topic) if used.contains(&id) || topic.is_chosen => Standing::Kept,
            Ok(_) if scope != Scope::Only => Standing::Open,
            _ => Standing::Gone,
        };
        TopicId::first(frame.next_id.0).map(standing).collect()
    }

    fn with_lesson<T>(&self, course: &Course, scope: Scope, work: impl FnOnce(&Lesson) -> T) -> Result<T> {
        let places = self.places()?;
        let lesson = Lesson {
            places: places.view(),
            prior: &course.prior,
            standings: course.standings.clone(),
            is_frame: scope != Scope::Lesson,
        };
        self.context.stage("learning", || Ok(work(&lesson)))
    }
}
