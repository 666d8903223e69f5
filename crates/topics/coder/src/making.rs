//! Giving topics rules of their own, and taking away the found topics that those replace.

use std::collections::{BTreeMap, BTreeSet};

use ndarray::Array1;
use rayon::prelude::*;
use whyclust_code_rules::{Scored, members_of_names};
use whyclust_glossary::TopicId;
use whyclust_learn::{Known, KnownTopic, grow_tree, unit_length};
use whyclust_model::{CodeRule, Frame, Result};

use crate::coder::Coder;
use crate::lesson::{teachable, untaught};

/// The points that a rule takes.
pub(crate) fn taken_by(rule: &Scored) -> Vec<usize> {
    (0..rule.scores.len()).filter(|&point| rule.scores[point] > 0.0).collect()
}

/// Which of the guides are one known topic's: its name with its words, and then its examples.
fn guides_of(known: &Known, topic: usize) -> Vec<usize> {
    let owners = &known.guides.owners;
    (0..owners.len()).filter(|&row| owners[row] == topic).collect()
}

/// The vector that stands for a known topic. Its name with its words counts as much as all its examples.
fn vector_of(known: &Known, topic: usize) -> Array1<f32> {
    let rows = guides_of(known, topic);
    let (name, examples) = rows.split_at(1);
    let vectors = &known.guides.vectors;
    vectors.select(name).mean() + unit_length(vectors.select(examples).mean().view())
}

impl Coder<'_> {
    /// Moves a topic's centroid to some points. With none, it stays where it is, if it is anywhere.
    pub fn centre(&self, frame: &mut Frame, id: TopicId, members: &[usize]) -> Result<()> {
        let topic = frame.topic_mut(id)?;
        if !members.is_empty() || topic.centroid.is_empty() {
            topic.centroid = unit_length(self.points.features().select(members).mean().view());
        }
        topic.stability = None;
        Ok(())
    }

    /// Gives some topics that have no rule yet one from their names, words and examples. A clause counts for the one that
    /// suits it best.
    pub fn give(&mut self, frame: &mut Frame, topics: &[(TopicId, KnownTopic)]) -> Result<()> {
        let readable = |(_, topic): &(TopicId, KnownTopic)| KnownTopic {
            name: topic.name.replace(['_', '#', ':'], " "),
            ..topic.clone()
        };
        let reading = &self.model.reading;
        let readable: Vec<KnownTopic> =
            topics.iter().filter(|_| !reading.recipe.takes_vectors()).map(readable).collect();
        let known = Known::embed(&readable, &reading.subjects, self.features, self.context)?;
        let mut members = vec![Vec::new(); topics.len()];
        if let Some(known) = &known {
            let names: Vec<_> = (0..topics.len()).map(|topic| vector_of(known, topic)).collect();
            members = members_of_names(&self.points.space.vectors, &names);
        }
        let ground = self.ground()?;
        let first_rule = |(topic, members): (usize, &Vec<usize>)| match &known {
            // Nothing speaks of it yet, but a lesson or a wave may.
            Some(known) if members.is_empty() => {
                ground.sketch_like(&known.features(reading).select(&guides_of(known, topic)), 0)
            }
            _ => ground.sketch(members),
        };
        let rules: Vec<Scored> = members.par_iter().enumerate().map(first_rule).collect();
        for (((id, topic), members), rule) in topics.iter().zip(&members).zip(rules) {
            self.centre(frame, *id, members)?;
            let must = topic.must.clone();
            frame.codes.push(if must.is_empty() || !topic.words.is_empty() || !topic.examples.is_empty() {
                CodeRule { must, ..CodeRule::new(*id, rule.rule) }
            } else {
                CodeRule::by_words(*id, must, rule.rule.weights.len())
            });
        }
        grow_tree(frame)
    }

    /// A rule for a topic, for what some points have in common.
    pub fn sketch(&self, id: TopicId, members: &[usize]) -> Result<CodeRule> {
        Ok(CodeRule::new(id, self.ground()?.sketch(members).rule))
    }

    /// Gives each of some topics one rule in place of all that it has, which takes some points as nearly as it can. The rule
    /// requires one of the words `must`, if there are any.
    pub fn replace_rules(
        &self,
        frame: &mut Frame,
        topics: &[(TopicId, Vec<usize>)],
        must: &[String],
    ) -> Result<()> {
        let ground = self.ground()?;
        let rules: Vec<Scored> = topics.par_iter().map(|(_, members)| ground.imitate(members)).collect();
        for ((id, members), rule) in topics.iter().zip(rules) {
            frame.withdraw(*id);
            frame.codes.retain(|rule| rule.topic != *id);
            frame.codes.push(CodeRule { must: must.into(), ..CodeRule::new(*id, rule.rule) });
            self.centre(frame, *id, members)?;
        }
        grow_tree(frame)
    }

    /// Makes a code of every found topic.
    pub fn close(&self, frame: &mut Frame) -> Result<()> {
        let found: Vec<_> =
            frame.ids().filter(|&id| frame.is_found(id)).map(|id| (id, self.members(id))).collect();
        // A found topic that was merged with a code keeps that code's conditions.
        let mut conditions = frame.codes.clone();
        conditions.retain(|rule| !rule.must.is_empty() && frame.is_found(rule.topic));
        // It also keeps where its lessons started, since a check must not start from what they taught.
        let ground = self.ground()?;
        let mut starts = BTreeMap::new();
        for &(id, _) in
            found.iter().filter(|(id, _)| teachable(frame, *id).any(|rule| rule.untaught.is_some()))
        {
            starts.insert(id, untaught(frame, id, &ground, self.verdicts, self.points).rule);
        }
        self.replace_rules(frame, &found, &[])?;
        for rule in &mut frame.codes {
            rule.untaught = starts.remove(&rule.topic).or(rule.untaught.take());
        }
        frame.codes.extend(conditions);
        frame.labels.clear();
        frame.untaught = None;
        Ok(())
    }

    /// Takes away the found topics of which the codes have most or, to leave just `count` topics, those of which they have
    /// the largest shares. A topic stays if the user has named it or given it to a text.
    pub fn give_way(&self, frame: &mut Frame, count: Option<usize>) -> Result<()> {
        let vectors = self.points.features();
        let unconditional = frame.codes.par_iter().filter(|rule| rule.must.is_empty());
        let taken: Vec<Vec<usize>> =
            unconditional.map(|rule| taken_by(&Scored::new(rule.lead.clone(), vectors))).collect();
        let taken: BTreeSet<usize> = taken.into_iter().flatten().collect();
        let found = self.points.topics(frame);
        let used: BTreeSet<TopicId> = frame.corrections.values().flat_map(|said| said.topics()).collect();
        let mut shares = Vec::new();
        for topic in frame.topics.iter().filter(|topic| !topic.is_chosen && !used.contains(&topic.id)) {
            let points = || (0..found.len()).filter(|&point| found[point] == Some(topic.id));
            let share = points().filter(|point| taken.contains(point)).count() as f64
                / points().count().max(1) as f64;
            if !frame.is_code(topic.id) && (count.is_some() || (share > 0.5 && !topic.general)) {
                shares.push((topic.id, share));
            }
        }
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        let surplus = count.map_or(shares.len(), |count| frame.topics.len().saturating_sub(count));
        for (id, _) in shares.into_iter().take(surplus) {
            frame.withdraw(id);
            frame.forget(id);
        }
        grow_tree(frame)
    }
}
