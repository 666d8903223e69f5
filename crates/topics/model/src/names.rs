//! Giving names to the topics and themes that lack them.

use std::collections::BTreeSet;

use ndarray::Axis;
use rayon::prelude::*;
use whyclust_context::Context;
use whyclust_describe::{Candidate, Offer, Subject, Topic, choose, group, name_key, plain_name, theme_name};
use whyclust_features::Features;

use crate::error::Result;
use crate::frame::Frame;
use crate::model::Model;
use crate::topics::Sources;

/// The phrases of a topic that the embedder reads.
const CANDIDATES: usize = 14;
/// Among clauses, a phrase with less than this share of the commonest one's uses names a corner of the subject.
const RARE: f32 = 0.1;
/// A name should be near its topic, less this much of the corpus's mean and of the nearest topic.
const LESS_MEAN: f32 = 0.4;
const LESS_NEAREST: f32 = 0.2;
/// A phrase with a score of tone between these is more and more of a verdict.
const VERDICT: (f64, f64) = (1.5, 4.5);
/// With fewer topics than this, the list is its own overview.
const LEAST_FOR_THEMES: usize = 6;
const GENERAL_THEME: &str = "General";

impl Sources<'_> {
    pub(crate) fn name(
        &self,
        model: &mut Model,
        topics: &[Topic],
        subjects: &[Subject],
        features: &mut Features,
        context: &Context,
    ) -> Result<()> {
        let (frame, units, language) =
            (&model.frame, self.verdicts.passages.units(), features.recipe.language());
        let unnamed: Vec<usize> = (0..topics.len()).filter(|&at| frame.topics[at].name.is_empty()).collect();
        let list = |&at: &usize| {
            let mut all = self.describer.candidates(units, &topics[at], &subjects[at].members, CANDIDATES);
            let least = RARE * all.iter().map(|candidate| candidate.share).fold(0.0, f32::max);
            all.retain(|candidate| {
                !model.reading.cutter.clauses || (!candidate.is_request() && candidate.share >= least)
            });
            all
        };
        let lists: Vec<Vec<Candidate>> = unnamed.par_iter().map(list).collect();
        let phrases: Vec<&str> = lists.iter().flatten().map(|candidate| &*candidate.name).collect();
        let vectors = (features.recipe.reads_phrases() && !phrases.is_empty())
            .then(|| features.phrases(&phrases, "naming", context))
            .transpose()?;

        let (centroids, mut rows) = (frame.centroids(), 0..);
        let mean = centroids.mean_axis(Axis(0)).unwrap_or_default();
        let offers = |(list, &at): (&Vec<Candidate>, &usize)| {
            let mut aim = &centroids.row(at) - &(&mean * LESS_MEAN);
            subjects[at]
                .nearest
                .and_then(|(id, _)| frame.position(id))
                .into_iter()
                .for_each(|other| aim.scaled_add(-LESS_NEAREST, &centroids.row(other)));
            aim /= aim.dot(&aim).sqrt().max(1e-9);
            let offer = |((rank, candidate), row): ((usize, &Candidate), usize)| {
                let x = vectors.as_ref().map(|vectors| vectors.row(row));
                let tone =
                    x.as_ref().zip(model.reading.tone.as_ref()).map_or(0.0, |(x, rule)| rule.side.score(x));
                let verdict = ((tone.abs() - VERDICT.0) / (VERDICT.1 - VERDICT.0)).clamp(0.0, 1.0) as f32;
                Offer {
                    candidate: candidate.clone(),
                    fit: x.map_or(-0.1 * rank as f32, |x| x.dot(aim.view()) as f32),
                    verdict,
                }
            };
            list.iter().enumerate().zip(&mut rows).map(offer).collect()
        };
        let offers: Vec<Vec<Offer>> = lists.iter().zip(&unnamed).map(offers).collect();
        let key = |name: &str| name_key(name, language);
        let mut taken: BTreeSet<String> = frame.topics.iter().map(|topic| key(&topic.name)).collect();
        let chosen = choose(&offers, taken.clone(), key);
        let names: Vec<Option<&String>> =
            chosen.iter().zip(&lists).map(|(at, list)| Some(&list[(*at)?].name)).collect();
        taken.extend(names.iter().flatten().map(|name| key(name)));
        for (at, name) in unnamed.into_iter().zip(names) {
            model.frame.topics[at].name =
                name.cloned().unwrap_or_else(|| plain_name(&topics[at], |name| taken.insert(key(name))));
        }
        Ok(())
    }
}

impl Frame {
    /// Gives each topic that lacks a theme that of its nearest topic. Where none has one, cuts the tree into `count`.
    pub(crate) fn fill_themes(&mut self, count: Option<usize>) {
        let has_themes = self.topics.iter().any(|topic| !topic.theme.is_empty());
        let subjects = self.topics.iter().filter(|topic| !topic.general).count();
        if !has_themes && subjects >= LEAST_FOR_THEMES {
            let (ids, steps) = (
                Vec::from_iter(self.topics.iter().map(|topic| topic.id)),
                self.tree.iter().map(|step| (step.kept, step.joined)),
            );
            for own in group(&ids, |id| !self.is_general(id), steps, count.unwrap_or(subjects.isqrt().max(3)))
            {
                let mut places: Vec<usize> = own.into_iter().filter_map(|id| self.position(id)).collect();
                places.sort_by_key(|&at| std::cmp::Reverse(self.topics[at].mentioned));
                let names: Vec<&str> = places.iter().map(|&at| &*self.topics[at].name).collect();
                let name = Some(theme_name(&names))
                    .filter(|name| self.topics.iter().all(|topic| topic.theme != *name))
                    .unwrap_or_else(|| names[0].into());
                places.into_iter().for_each(|at| self.topics[at].theme.clone_from(&name));
            }
        }
        let themed: Vec<usize> = (0..self.topics.len())
            .filter(|&at| !self.topics[at].theme.is_empty() && !self.topics[at].general)
            .collect();
        for at in (0..self.topics.len()).filter(|_| !themed.is_empty()) {
            let cosine = |other: &&usize| self.topics[at].centroid.dot(&self.topics[**other].centroid);
            if self.topics[at].theme.is_empty() {
                let nearest = themed
                    .iter()
                    .max_by(|a, b| cosine(a).total_cmp(&cosine(b)))
                    .filter(|_| !self.topics[at].general);
                self.topics[at].theme =
                    nearest.map_or(GENERAL_THEME.into(), |&other| self.topics[other].theme.clone());
            }
        }
    }
}
