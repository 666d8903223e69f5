//! From the verdicts under one frame to those under another. Only clauses whose words' scores can differ are read again.

use std::collections::BTreeSet;

use rayon::prelude::*;
use whyclust_glossary::{ClauseId, TextId, TopicId};
use whyclust_model::{ClauseVerdict, Decision, Frame, Model, TopicInfo, Verdicts};

use crate::editor::Editor;
use crate::error::Result;

/// The verdicts under another frame.
pub struct Revised {
    /// The verdicts.
    pub verdicts: Verdicts,
    /// The texts that were judged again. The mentions of all others are as they were.
    pub texts: Vec<TextId>,
    /// The topics whose words and quotes may be others now.
    pub touched: BTreeSet<TopicId>,
}

/// Whether a topic takes the same clauses for outliers in two frames.
fn is_same_topic(old: &TopicInfo, new: &TopicInfo) -> bool {
    old.id == new.id && old.general == new.general && old.centroid == new.centroid && old.usual == new.usual
}

/// Whether two frames have the same labels of clauses, and the same line for outliers.
fn have_same_exceptions(old: &Frame, new: &Frame) -> bool {
    old.labels == new.labels && old.outlier_below == new.outlier_below && old.outliers == new.outliers
}

/// Whether two frames decide every clause alike, corrections aside.
fn have_one_rule(old: &Frame, new: &Frame) -> bool {
    old.rule == new.rule
        && old.codes == new.codes
        && old.tone_lesson == new.tone_lesson
        && have_same_exceptions(old, new)
        && old.topics.len() == new.topics.len()
        && old.topics.iter().zip(&new.topics).all(|(old, new)| is_same_topic(old, new))
}

/// The found topics that merges and splits have left alone. A decision that names only those is the same in both frames.
fn untouched_topics(old: &Frame, new: &Frame) -> BTreeSet<TopicId> {
    let rules = old.rule.as_ref().zip(new.rule.as_ref()).filter(|_| have_same_exceptions(old, new));
    let Some(rerouted) = rules.and_then(|(old, new)| old.rerouted(new)) else { return BTreeSet::new() };
    let is_untouched = |topic: &&TopicInfo| {
        !rerouted.contains(&topic.id.0) && new.topic(topic.id).is_ok_and(|after| is_same_topic(topic, after))
    };
    old.topics.iter().filter(is_untouched).map(|topic| topic.id).collect()
}

/// Whether two frames cut the same clauses in two. That depends on the rule's first level, and on which of its pieces lead
/// to subjects.
fn cut_alike(old: &Frame, new: &Frame) -> bool {
    let [old_level, new_level] = [old, new].map(|frame| {
        let level = &frame.rule.as_ref()?.levels[0];
        Some((&level.weights, &level.bias))
    });
    let [old_general, new_general] = [old, new]
        .map(|frame| frame.topics.iter().filter(|topic| topic.general).map(|topic| &topic.centroid));
    old_level == new_level && old_general.eq(new_general)
}

impl Editor<'_> {
    /// The verdicts of a model that differs from this one only in its frame.
    pub fn revise(&mut self, new: &Model) -> Result<Revised> {
        let has_same_rule = have_one_rule(&self.model.frame, &new.frame);
        let carried = (!has_same_rule).then(|| self.carried(new));
        let texts = if has_same_rule {
            self.corrected_texts(&new.frame)
        } else {
            self.verdicts.corpus().ids().collect()
        };
        let sampled = self.points.sampled();
        let verdicts =
            self.verdicts.revised(new, &texts, carried.as_deref(), sampled, self.features, self.context)?;
        let mut touched = BTreeSet::new();
        if has_same_rule {
            for &text in &texts {
                touched.extend(&self.verdicts.on_text(text).topics);
                touched.extend(&verdicts.on_text(text).topics);
            }
        } else {
            touched.extend(new.frame.ids());
        }
        Ok(Revised { verdicts, texts, touched })
    }

    /// The texts of which another frame says something else.
    fn corrected_texts(&self, new: &Frame) -> Vec<TextId> {
        let old = &self.model.frame;
        if old.corrections == new.corrections && old.inferred == new.inferred {
            return Vec::new();
        }
        let differs = |&text: &TextId| {
            let key = self.key(text);
            old.corrections.get(&key) != new.corrections.get(&key)
                || old.inferred.get(&key) != new.inferred.get(&key)
        };
        self.verdicts.corpus().ids().filter(differs).collect()
    }

    /// The new decision on each clause whose words' scores stay as they are: the same two pieces decide it, as its margin
    /// shows, and its topic has the same lens. A clause beyond the sample has no vector at hand and needs no lens, so it
    /// keeps its decision if that names only untouched topics.
    fn carried(&self, new: &Model) -> Vec<Option<Decision>> {
        let by_clause = new.reading.cutter.by_clause;
        let has_codes = !self.model.frame.codes.is_empty() || !new.frame.codes.is_empty();
        let has_other_tones = self.model.frame.tone_lesson != new.frame.tone_lesson;
        if has_codes || has_other_tones || (by_clause && !cut_alike(&self.model.frame, &new.frame)) {
            return vec![None; self.verdicts.on_clauses().len()];
        }
        let old_lenses = self.model.lenses();
        let mut same_lens = BTreeSet::new();
        for (id, lens) in new.frame.ids().zip(new.lenses()) {
            if self.model.frame.position(id).is_some_and(|position| old_lenses[position.0] == lens) {
                same_lens.insert(id);
            }
        }
        let untouched = untouched_topics(&self.model.frame, &new.frame);
        let Self { verdicts, points, .. } = *self;
        let carry = |(index, verdict): (usize, &ClauseVerdict)| {
            let id = ClauseId(index);
            let has_parts =
                verdict.claims.len() > 1 || (!by_clause && verdicts.clauses().get(id).has_sentences());
            if has_parts {
                return None;
            }
            let old = verdict.claims[0].decision;
            let Some(point) = points.point(id) else {
                let named = [old.topic?, old.rule_topic?, old.rival?.topic];
                return named.iter().all(|topic| untouched.contains(topic)).then_some(old);
            };
            let x = points.features().row(point);
            let (decision, _) = new.decide(&x, new.frame.label(id), None, None);
            let is_same = decision.topic == old.topic
                && decision.outlier == old.outlier
                && decision.margin() == old.margin();
            (is_same && decision.topic.is_none_or(|topic| same_lens.contains(&topic))).then_some(decision)
        };
        verdicts.on_clauses().par_iter().enumerate().map(carry).collect()
    }
}
