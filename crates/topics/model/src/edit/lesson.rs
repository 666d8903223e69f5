//! Learning from coded rows. Each lesson starts again from the untaught rule, with every code so far.

use std::collections::{BTreeMap, BTreeSet};

use ndarray::{Array1, Array2, Axis};
use rayon::prelude::*;
use serde::Serialize;
use whyclust_describe::short;
use whyclust_explain::{Discriminant, NO_TOPIC, Rule, Vectors};
use whyclust_methods::KnownTopic;
use whyclust_teach::{Coded, Lesson, Standing, Taught};

use super::Material;
use crate::error::{Error, Result};
use crate::frame::{Author, Frame, Label, TopicInfo, WHOLE};
use crate::learn::Known;

/// A code that a person gave a row.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Code {
    /// A topic, by its id.
    Topic(usize),
    /// A topic by its name, which makes one if it is new.
    Name(String),
}

/// How well one topic's coded rows are told from the other coded rows.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct TopicAgreement {
    /// The topic.
    pub topic: usize,
    /// Distinct texts with this code.
    pub coded: usize,
    /// From 0 to 1: the F1 score when each fifth of the coded texts is judged from the others.
    pub agreement: f64,
}

/// What the codes stand for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    /// Corrections, or a frame if they turn out to cover the corpus.
    Lesson,
    /// The frame, beside which there may be other topics.
    Frame,
    /// All the topics.
    Only,
}

/// A frame's codes as a lesson takes them. Its classes are the ids.
struct Course {
    prior: Vec<Option<usize>>,
    standings: Vec<Standing>,
    rows: Vec<Coded>,
    /// For each row: its text, and the passage of each of its points.
    sources: Vec<(usize, Vec<usize>)>,
    /// For each class, what its points should be near.
    hints: Array2<f32>,
}

impl Material<'_> {
    /// The points' places for spreading codes.
    pub(crate) fn places(&self) -> Result<&Array2<f32>> {
        let (points, units) = (self.points, self.verdicts.passages.units());
        if let Some(places) = points.places.get() {
            return Ok(places);
        }
        let (stop, untaught) =
            (units.vocabulary().stops(&self.features.stop), self.model.frame.untaught.as_ref());
        let has_words = self.model.reading.lexicon.is_some();
        let content = |point: usize| {
            units
                .text(points.unit(point))
                .words
                .iter()
                .filter(|word| has_words && word.is_content(&stop))
                .map(|word| word.term)
        };
        let words: Vec<Vec<u32>> = (0..points.space.points())
            .map(|point| Vec::from_iter(BTreeSet::from_iter(content(point))))
            .collect();
        let k = untaught.map_or(self.model.frame.topics.len(), |rule| rule.topics().len());
        let places =
            whyclust_diffusion::places(&points.space, &words, k, &self.clustering.diffusion(), self.context)?;
        Ok(points.places.get_or_init(|| places))
    }

    fn course(&mut self, frame: &Frame, scope: Scope) -> Result<Course> {
        let points = self.points;
        let start = Frame {
            rule: frame.untaught.clone().or(frame.rule.clone()),
            labels: frame.labels.clone(),
            ..Frame::default()
        };
        let old = start.rule.as_ref().map(Rule::topics).unwrap_or_default();
        let used: BTreeSet<usize> = frame
            .corrections
            .values()
            .flat_map(|own| own.codes.iter().chain(own.pins.values()))
            .copied()
            .collect();
        let only = scope == Scope::Only && !self.model.reading.cutter.clauses;
        let standing = |id: usize| match frame.topic(id) {
            Ok(_) if !old.contains(&id) => Standing::New,
            Ok(topic) if used.contains(&id) || topic.author == Author::User => Standing::Kept,
            Ok(_) if !only => Standing::Open,
            _ => Standing::Gone,
        };
        let (mut rows, mut sources) = (Vec::new(), Vec::new());
        for (text, distinct) in self.verdicts.passages.corpus().texts().enumerate() {
            if let Some(own) = frame.corrections.get(&distinct.key).filter(|own| !own.codes.is_empty()) {
                let (passages, points): (Vec<usize>, Vec<usize>) = self.points_of(text).unzip();
                rows.push(Coded { points, codes: own.codes.clone() });
                sources.push((text, passages));
            }
        }
        let mut hints = Array2::zeros((frame.next_id, points.features().features()));
        if self.model.reading.cutter.clauses {
            let (kept, new): (Vec<&TopicInfo>, Vec<_>) =
                frame.topics.iter().partition(|topic| old.contains(&topic.id));
            kept.into_iter().for_each(|topic| hints.row_mut(topic.id).assign(&topic.centroid));
            let names = Vec::from_iter(new.iter().map(|topic| KnownTopic {
                name: topic.name.replace(['_', '#', ':'], " "),
                ..KnownTopic::default()
            }));
            if let Some(known) =
                Known::embed(&names, &self.model.reading.subjects, self.features, self.context)?
            {
                let vectors = known.features(&self.model.reading);
                new.iter()
                    .enumerate()
                    .for_each(|(row, topic)| vectors.row(row).add_to(1.0, hints.row_mut(topic.id)));
            }
        }
        Ok(Course {
            prior: points.topics(&start),
            standings: (0..frame.next_id).map(standing).collect(),
            rows,
            sources,
            hints,
        })
    }

    fn with_lesson<T>(&self, course: &Course, scope: Scope, work: impl FnOnce(&Lesson) -> T) -> Result<T> {
        let hint = |point: usize, class: usize| {
            self.points.features().row(point).dot(course.hints.row(class)) as f32
        };
        let (places, standings) = (self.places()?.view(), course.standings.clone());
        self.context.stage("learning", || {
            Ok(work(&Lesson {
                places,
                prior: &course.prior,
                standings,
                is_frame: scope != Scope::Lesson,
                hint: Some(&hint),
            }))
        })
    }

    pub(super) fn learn(
        &mut self,
        frame: &mut Frame,
        rows: &[(usize, Vec<Code>)],
        scope: Scope,
    ) -> Result<()> {
        frame.rule.as_ref().ok_or(Error::NoRule)?;
        self.take_codes(frame, rows, scope)?;
        let course = self.course(frame, scope)?;
        let Taught { classes, codes, gone } =
            self.with_lesson(&course, scope, |lesson| lesson.teach(&course.rows))?;
        for ((text, passages), codes) in course.sources.iter().zip(codes) {
            let own = frame.corrections.entry(self.key(*text)).or_default();
            own.pins = passages
                .iter()
                .zip(codes)
                .filter_map(|(&passage, code)| Some(((passage, WHOLE), code?)))
                .collect();
            // A text beyond the sample teaches nothing, but keeps its code.
            own.pins
                .extend(own.codes.first().filter(|_| passages.is_empty()).map(|&code| ((0, WHOLE), code)));
        }
        let start = frame.untaught.take().or(frame.rule.take()).ok_or(Error::NoRule)?;
        (0..gone.len()).filter(|&id| gone[id]).for_each(|id| frame.forget(id));
        let is_new = |class: &&usize| course.standings[**class] == Standing::New;
        let afresh = start.topics().into_iter().any(|id| gone[id])
            || 2 * classes.iter().flatten().filter(is_new).count() > classes.len();
        frame.rule = Some(
            self.context
                .stage("fitting the rule", || self.rule_for(frame, &start, &course, &classes, afresh))?,
        );
        frame.untaught = frame.labels.is_empty().then_some(start);
        for (label, &point) in frame
            .labels
            .iter_mut()
            .zip(&self.points.space.point_of)
            .filter(|&(_, &point)| classes[point] != course.prior[point])
        {
            *label = classes[point].map_or(Label::Rule, Label::Topic);
        }
        let changed = |id: usize| afresh || course.standings[id] == Standing::New;
        self.points.settle(
            frame,
            &self.points.topics(frame),
            changed,
            afresh.then(|| self.model.reading.has_fine_outliers()),
        )
    }

    /// Notes each row's codes. Copies of a text that were coded apart get all their codes, the commonest first.
    fn take_codes(&self, frame: &mut Frame, rows: &[(usize, Vec<Code>)], scope: Scope) -> Result<()> {
        if scope != Scope::Lesson {
            frame
                .topics
                .iter_mut()
                .filter(|topic| topic.author == Author::Program && !topic.general)
                .for_each(|topic| topic.name.clear());
        }
        let mut rows =
            rows.iter().map(|(row, codes)| Ok((self.text_of(*row)?, codes))).collect::<Result<Vec<_>>>()?;
        rows.sort_by_key(|&(text, codes)| (text, format!("{codes:?}")));
        for copies in rows.chunk_by(|a, b| a.0 == b.0) {
            let mut ids = Vec::<(usize, usize)>::new();
            for code in copies.iter().flat_map(|(_, codes)| *codes) {
                let id = match code {
                    Code::Topic(id) => frame.topic(*id)?.id,
                    Code::Name(name) => match frame.named(name) {
                        // A name of the program's takes the user's spelling.
                        Some(id) if frame.topic(id)?.author == Author::Program => {
                            frame.rename(id, name, Author::User).map(|()| id)?
                        }
                        Some(id) => id,
                        None => frame.open(TopicInfo {
                            name: frame.free_name(None, name)?.into(),
                            author: Author::User,
                            ..TopicInfo::default()
                        }),
                    },
                };
                let at = ids.iter().position(|&(other, _)| other == id).unwrap_or(ids.len());
                ids.resize(ids.len().max(at + 1), (id, 0));
                ids[at].1 += 1;
            }
            ids.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            let own = frame.corrections.entry(self.key(copies[0].0)).or_default();
            (own.codes, own.main) = (ids.into_iter().map(|(id, _)| id).collect(), None);
        }
        Ok(())
    }

    /// The rule that gives the points their classes: a new one, or the untaught one with more pieces.
    fn rule_for(
        &self,
        frame: &Frame,
        start: &Rule,
        course: &Course,
        classes: &[Option<usize>],
        afresh: bool,
    ) -> Result<Rule> {
        let (features, mut groups) =
            (self.points.features(), BTreeMap::<(usize, Option<usize>), Vec<usize>>::new());
        let is_refused: Vec<bool> = (0..classes.len())
            .into_par_iter()
            .map(|point| afresh && start.can_refuse() && start.decide(&features.row(point)) == NO_TOPIC)
            .collect();
        for (point, (&class, &prior)) in classes.iter().zip(&course.prior).enumerate() {
            if let Some(class) =
                class.or(is_refused[point].then_some(NO_TOPIC)).filter(|_| afresh || class != prior)
            {
                let is_pooled = afresh || course.standings[class] == Standing::New;
                groups.entry((class, prior.filter(|_| !is_pooled))).or_default().push(point);
            }
        }
        // A topic that no point has still needs a piece: where its coded rows are, or where it was.
        let (mut stand_ins, present) =
            (Array2::zeros((0, features.features())), BTreeSet::from_iter(groups.keys().map(|key| key.0)));
        for topic in frame.topics.iter().filter(|topic| {
            !present.contains(&topic.id) && (afresh || course.standings[topic.id] == Standing::New)
        }) {
            let own: Vec<usize> = course
                .rows
                .iter()
                .filter(|row| row.codes.contains(&topic.id))
                .flat_map(|row| row.points.clone())
                .collect();
            let place = if own.is_empty() && !topic.centroid.is_empty() {
                topic.centroid.clone()
            } else {
                features.select(&own).means(&vec![0; own.len()], 1).0.remove_axis(Axis(0))
            };
            groups.insert((topic.id, None), vec![classes.len() + stand_ins.nrows()]);
            stand_ins.push_row(Array1::view(&place)).expect("a centroid has every feature");
        }
        let chained = (!stand_ins.is_empty())
            .then(|| features.chain(&Vectors::from_rows(stand_ins.view(), features.dense_block().ncols())));
        let (vectors, groups) = (
            chained.as_ref().unwrap_or(features),
            Vec::from_iter(groups.into_iter().map(|((class, _), own)| (class, own))),
        );
        let mut rule = start.clone();
        if afresh {
            let (rows, labels): (Vec<usize>, Vec<usize>) = groups
                .iter()
                .enumerate()
                .flat_map(|(at, (_, own))| own.iter().map(move |&row| (row, at)))
                .unzip();
            rule = Rule::fit(
                &vectors.select(&rows),
                &labels,
                &Discriminant { nearest_mean: false, guides: rows.len() },
            )?;
            rule.relabel(|at| groups[at].0);
        } else if !groups.is_empty() {
            rule.extend(vectors, &groups)?;
        }
        Ok(rule)
    }

    /// The cross-validated agreement of each topic that is some row's code.
    pub fn agreement(&mut self) -> Result<Vec<TopicAgreement>> {
        if self.model.frame.corrections.values().all(|own| own.codes.is_empty()) {
            return Ok(Vec::new());
        }
        let course = self.course(&self.model.frame, Scope::Lesson)?;
        let classes = self.with_lesson(&course, Scope::Lesson, |lesson| lesson.agreement(&course.rows))?;
        let coded = classes.into_iter().enumerate().filter(|(_, class)| class.coded > 0);
        Ok(coded
            .map(|(topic, class)| TopicAgreement {
                topic,
                coded: class.coded,
                agreement: short(class.score()),
            })
            .collect())
    }

    /// The frame that a fit's coded rows make of its topics: `k` topics in all, if that is given.
    pub fn coded(&mut self, rows: &[(usize, Vec<Code>)], k: Option<usize>) -> Result<Frame> {
        let mut frame = self.model.frame.clone();
        frame
            .topics
            .iter_mut()
            .filter(|topic| topic.author == Author::Program)
            .for_each(|topic| topic.theme.clear());
        let mut trial = frame.clone();
        self.take_codes(&mut trial, rows, Scope::Frame)?;
        let used: BTreeSet<usize> = trial.corrections.values().flat_map(|own| own.codes.clone()).collect();
        let is_own = |topic: &TopicInfo| used.contains(&topic.id) || topic.author == Author::User;
        let codes = trial.topics.iter().filter(|topic| is_own(topic)).count();
        if k.is_some_and(|k| k < codes) {
            return Err(whyclust_methods::Error::TooFewTopics(codes).into());
        }
        self.learn(&mut frame, rows, if k == Some(codes) { Scope::Only } else { Scope::Frame })?;
        while let Some(k) = k.filter(|&k| k != frame.topics.len()) {
            let (topics, others) = (
                self.points.topics(&frame),
                Vec::from_iter(frame.topics.iter().filter(|topic| !is_own(topic))),
            );
            let size = |topic: &&TopicInfo| topics.iter().filter(|&&own| own == Some(topic.id)).count();
            let pairs = others.iter().flat_map(|a| {
                others
                    .iter()
                    .filter(move |b| a.id < b.id)
                    .map(move |b| (a.centroid.dot(&b.centroid), [a.id, b.id]))
            });
            match pairs.max_by(|a, b| a.0.total_cmp(&b.0)) {
                _ if k > frame.topics.len() => {
                    let largest = others
                        .iter()
                        .copied()
                        .filter(|topic| size(topic) > 1)
                        .max_by_key(size)
                        .or(frame.topics.iter().max_by_key(size));
                    let largest = largest.ok_or(Error::NoRule)?.id;
                    self.split(&mut frame, largest, 2)?;
                }
                Some((_, pair)) if k > codes => frame.merge(&pair, self.points)?,
                _ => frame.drop_topic(others[0].id, 0.0, self.points)?,
            }
        }
        Ok(frame)
    }
}
