//! A model's verdict on every passage of a corpus, kept up to date through edits.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;
use whyclust_context::Context;
use whyclust_features::Features;
use whyclust_texts::Passages;

use crate::error::Result;
use crate::evidence::lenses;
use crate::frame::{Frame, Label, TopicInfo};
use crate::marks::Marks;
use crate::model::Model;
use crate::points::Points;
use crate::verdict::{Decision, Judge, Verdict, has_sentences};

/// Counts over the rows of a corpus.
#[derive(Debug, Clone, Copy)]
pub struct Census {
    /// Rows that fit no topic well.
    pub outliers: usize,
    /// Rows that the embedder cannot read.
    pub unreadable: usize,
    /// Rows whose topic is the rule's choice.
    pub agreeing: usize,
    /// The mean of [`crate::Document::residual`] over the distinct passages.
    pub residual: Option<f64>,
}

/// What an edit has changed.
#[derive(Debug, Default)]
pub struct Changes {
    /// The topics to describe again.
    pub topics: BTreeSet<usize>,
    /// The distinct texts that have other topics now, each with those that it had.
    pub texts: Vec<(usize, Marks)>,
}

/// What is asked of a model.
#[derive(Clone, Copy)]
pub(crate) enum Ask<'a> {
    /// All that a run needs, with the words' evidence for the passages that have points.
    Run(&'a Points),
    /// Only the answer, for texts whose topic comes from a label, against a topic or the runner-up.
    Answer(Label, Option<usize>),
}

/// The verdict on each unit, and what they come to for each distinct text.
#[derive(Debug)]
pub struct Verdicts {
    pub(crate) passages: Arc<Passages>,
    units: Vec<Verdict>,
    /// For a text and a passage that the user has given a topic, the verdict in place of its unit's.
    pinned: BTreeMap<(usize, usize), Verdict>,
    marks: Vec<Marks>,
}

type Judged = (Vec<Verdict>, BTreeMap<(usize, usize), Verdict>);

impl Verdicts {
    /// Judges every passage, and sets the topics' sizes.
    pub fn new(
        model: &mut Model,
        passages: Arc<Passages>,
        points: &Points,
        features: &mut Features,
        context: &Context,
    ) -> Result<Self> {
        let verdicts = context
            .stage("explaining", || Self::ask(model, passages, Ask::Run(points), features, context))?;
        verdicts.count(&mut model.frame);
        Ok(verdicts)
    }

    pub(crate) fn ask(
        model: &Model,
        passages: Arc<Passages>,
        ask: Ask,
        features: &mut Features,
        context: &Context,
    ) -> Result<Self> {
        let (all, texts) =
            (Vec::from_iter(0..passages.units().distinct()), Vec::from_iter(0..passages.corpus().distinct()));
        let mut verdicts = Self { passages, units: Vec::new(), pinned: BTreeMap::new(), marks: Vec::new() };
        (verdicts.units, verdicts.pinned) = verdicts.judge(model, (&all, &texts), ask, features, context)?;
        verdicts.marks = texts.into_par_iter().map(|text| verdicts.mark(model, text)).collect();
        Ok(verdicts)
    }

    /// The verdicts on some units, and on the pinned passages of some texts.
    fn judge(
        &self,
        model: &Model,
        (units, texts): (&[usize], &[usize]),
        ask: Ask,
        features: &mut Features,
        context: &Context,
    ) -> Result<Judged> {
        let (passages, mut pins) = (&self.passages, BTreeMap::<(usize, usize), Vec<(usize, usize)>>::new());
        for &text in texts.iter().filter(|_| !model.frame.corrections.is_empty()) {
            let own = model
                .frame
                .corrections
                .get(&passages.corpus().text(text).key)
                .into_iter()
                .flat_map(|correction| &correction.pins);
            for (&(passage, word), &topic) in
                own.filter(|((passage, _), _)| *passage < passages.of(text).len())
            {
                pins.entry((text, passage)).or_default().push((word, topic));
            }
        }
        let pinned =
            pins.iter().map(|(&(text, passage), pins)| (passages.of(text)[passage].unit(), &pins[..]));
        let jobs: Vec<(usize, &[(usize, usize)])> =
            units.iter().map(|&unit| (unit, &[][..])).chain(pinned).collect();
        if jobs.is_empty() {
            return Ok(Judged::default());
        }
        let texts = Vec::from_iter(jobs.iter().map(|&(unit, _)| passages.units().text(unit)));
        let stop = if model.reading.cutter.clauses {
            passages.units().vocabulary().stops(&features.stop)
        } else {
            Vec::new()
        };
        let (judge, stage) = match ask {
            Ask::Run(_) => (Judge { model, stop, versus: None, lenses: lenses(model) }, "explaining"),
            Ask::Answer(_, versus) => (Judge { model, stop, versus, lenses: Vec::new() }, "predicting"),
        };
        let mut all = features.map(&texts, stage, context, |at, embedded| match (ask, jobs[at]) {
            (Ask::Run(points), (unit, pins)) => {
                judge.judge(&texts[at], embedded, model.frame.label(unit), pins, points.point(unit).is_some())
            }
            (Ask::Answer(label, _), (_, pins)) => judge.judge(&texts[at], embedded, label, pins, false),
        })?;
        let pinned = pins.keys().copied().zip(all.split_off(units.len())).collect();
        Ok((all, pinned))
    }

    /// Goes from the `old` model's verdicts to those of one with another frame, and sets its topics' sizes. Only passages
    /// whose words' scores can differ are read again. A failure changes nothing.
    pub fn refresh(
        &mut self,
        (old, new): (&Model, &mut Model),
        points: &Points,
        features: &mut Features,
        context: &Context,
    ) -> Result<Changes> {
        let (was, is, corpus) = (&old.frame, &new.frame, self.passages.corpus().clone());
        let shape = |topic: &TopicInfo| (topic.id, topic.general, topic.centroid.clone(), topic.usual);
        let same_rule = (&was.rule, &was.labels, was.outlier_below, was.outliers)
            == (&is.rule, &is.labels, is.outlier_below, is.outliers)
            && was.topics.iter().map(shape).eq(is.topics.iter().map(shape));
        let is_corrected = |key| was.corrections.get(&key) != is.corrections.get(&key);
        let texts: Vec<usize> = match same_rule {
            true if was.corrections == is.corrections => Vec::new(),
            true => (0..corpus.distinct()).filter(|&text| is_corrected(corpus.text(text).key)).collect(),
            false => (0..corpus.distinct()).collect(),
        };
        let kept = if same_rule { Vec::new() } else { self.carried(old, new, points) };
        let redone: Vec<usize> = (0..kept.len()).filter(|&unit| kept[unit].is_none()).collect();
        let (units, pinned) = context.stage("explaining", || {
            self.judge(new, (&redone, &texts), Ask::Run(points), features, context)
        })?;

        redone.into_iter().zip(units).for_each(|(unit, verdict)| self.units[unit] = verdict);
        self.units
            .iter_mut()
            .zip(kept)
            .for_each(|(verdict, kept)| verdict.first.decision = kept.unwrap_or(verdict.first.decision));
        self.pinned.retain(|(text, _), _| texts.binary_search(text).is_err());
        self.pinned.extend(pinned);
        let mut changes = Changes {
            topics: is.topics.iter().filter(|_| !same_rule).map(|topic| topic.id).collect(),
            texts: Vec::new(),
        };
        let marks: Vec<Marks> = texts.par_iter().map(|&text| self.mark(new, text)).collect();
        for (text, marks) in texts.into_iter().zip(marks) {
            let before = std::mem::replace(&mut self.marks[text], marks);
            changes.topics.extend(before.ids().chain(self.marks[text].ids()).filter(|_| same_rule));
            if BTreeSet::from_iter(before.ids()) != BTreeSet::from_iter(self.marks[text].ids()) {
                changes.texts.push((text, before));
            }
        }
        self.count(&mut new.frame);
        Ok(changes)
    }

    /// The new decision on each unit whose words' scores stay as they are: the same two pieces decide it, as its
    /// margin shows, and its topic has the same lens.
    fn carried(&self, old: &Model, new: &Model, points: &Points) -> Vec<Option<Decision>> {
        let (before, after, clauses) = (lenses(old), lenses(new), new.reading.cutter.clauses);
        let has_lens = |(topic, lens): &(&TopicInfo, _)| {
            old.frame.position(topic.id).is_some_and(|at| before[at] == *lens)
        };
        let steady: BTreeSet<usize> =
            new.frame.topics.iter().zip(after).filter(has_lens).map(|(topic, _)| topic.id).collect();
        // Where a clause turns depends on the first level, and on which of its pieces lead to subjects.
        let turns = |Model { frame, .. }: &Model| {
            let general = Vec::from_iter(
                frame.topics.iter().filter(|topic| topic.general).map(|topic| topic.centroid.clone()),
            );
            (
                frame.rule.as_ref().map(|rule| (rule.levels[0].weights.clone(), rule.levels[0].bias.clone())),
                general,
            )
        };
        let same_turns = !clauses || turns(old) == turns(new);
        let carry = |(unit, verdict): (usize, &Verdict)| {
            let is_simple = same_turns
                && verdict.second.is_none()
                && (clauses || !has_sentences(&self.passages.units().text(unit)));
            let point = points.point(unit).filter(|_| is_simple)?;
            let (is, _) = new.decide(&points.features().row(point), new.frame.label(unit), None, None);
            let sign = |decision: Decision| {
                (decision.topic, decision.outlier, decision.rival.map(|(_, margin)| margin))
            };
            (sign(is) == sign(verdict.first.decision) && is.topic.is_none_or(|topic| steady.contains(&topic)))
                .then_some(is)
        };
        self.units.par_iter().enumerate().map(carry).collect()
    }

    fn count(&self, frame: &mut Frame) {
        let mut counts = vec![(0, 0); frame.next_id];
        for (marks, text) in self.marks.iter().zip(self.passages.corpus().texts()) {
            marks.main().into_iter().for_each(|id| counts[id].0 += text.copies);
            marks.ids().for_each(|id| counts[id].1 += text.copies);
        }
        frame.topics.iter_mut().for_each(|topic| (topic.size, topic.mentioned) = counts[topic.id]);
    }

    /// Renumbers a new frame's topics from 0: the most mentioned first, and general ones last. Ties go by their first
    /// texts, whose order is fixed by content.
    pub fn number_by_size(&mut self, model: &mut Model) -> Result<()> {
        let (frame, mut first) = (&mut model.frame, vec![usize::MAX; 0]);
        first.resize(frame.next_id, usize::MAX);
        self.marks
            .iter()
            .enumerate()
            .rev()
            .for_each(|(text, marks)| marks.ids().for_each(|topic| first[topic] = text));
        frame.topics.sort_by_key(|topic| (topic.general, Reverse(topic.mentioned), first[topic.id]));
        let (kept, mut new) =
            (BTreeSet::from_iter(frame.topics.iter().map(|topic| topic.id)), vec![0; first.len()]);
        // Topics that have given way to codes are still in the untaught rule, under ids after all others.
        let old: Vec<usize> = frame
            .topics
            .iter()
            .map(|topic| topic.id)
            .chain((0..first.len()).filter(|id| !kept.contains(id)))
            .collect();
        old.into_iter().enumerate().for_each(|(id, old)| new[old] = id);
        frame.topics.iter_mut().for_each(|topic| topic.id = new[topic.id]);
        frame.relabel(|topic| new.get(topic).copied().unwrap_or(topic));
        for Verdict { first, second, sentences, .. } in self.units.iter_mut().chain(self.pinned.values_mut())
        {
            for Decision { topic, rule_topic, rival, .. } in
                std::iter::once(first).chain(second.as_deref_mut()).map(|claim| &mut claim.decision)
            {
                topic
                    .iter_mut()
                    .chain(rule_topic)
                    .chain(rival.iter_mut().map(|(id, _)| id))
                    .for_each(|id| *id = new[*id]);
            }
            sentences.iter_mut().for_each(|run| run.topic = new[run.topic]);
        }
        self.marks.iter_mut().flat_map(|marks| &mut marks.topics).for_each(|(id, _)| *id = new[*id]);
        frame.grow_tree()
    }

    /// The texts' passages.
    pub fn passages(&self) -> &Passages {
        &self.passages
    }

    /// The topics of a distinct text.
    pub fn marks(&self, text: usize) -> &Marks {
        &self.marks[text]
    }

    pub(crate) fn verdict(&self, text: usize, passage: usize) -> &Verdict {
        self.pinned
            .get(&(text, passage))
            .unwrap_or_else(|| &self.units[self.passages.of(text)[passage].unit()])
    }

    /// Counts the rows.
    pub fn census(&self) -> Census {
        let count = |counted: fn(&Marks) -> bool| {
            self.marks
                .iter()
                .zip(self.passages.corpus().texts())
                .filter(|(marks, _)| counted(marks))
                .map(|(_, text)| text.copies)
                .sum()
        };
        let residuals: Option<f64> = self.units.iter().map(|verdict| verdict.residual.map(f64::from)).sum();
        Census {
            outliers: count(|marks| marks.outlier),
            unreadable: count(|marks| marks.unreadable),
            agreeing: count(|marks| marks.main().is_some() && !marks.disputed),
            residual: residuals.map(|sum| sum / self.units.len() as f64),
        }
    }
}
