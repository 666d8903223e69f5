//! Giving names to the topics that lack them.

use std::collections::BTreeSet;

use ndarray::{Array1, Array2, Axis};
use rayon::prelude::*;
use whyclust_context::Context;
use whyclust_explain::Vector;
use whyclust_features::Features;
use whyclust_glossary::{Author, TopicPosition, name_key};
use whyclust_learn::unit_length;
use whyclust_mentions::{Thing, is_story_word};
use whyclust_model::{Model, Reading, Result};
use whyclust_naming::{Candidate, Offer, choose};
use whyclust_words::stem;

use crate::describer::Subject;
use crate::phrases::plain_name;
use crate::sources::Sources;
use crate::topic::Topic;

/// The phrases of a topic that the embedder reads.
const CANDIDATES: usize = 14;
/// Among clauses, a phrase with less than this share of the commonest one's uses names a corner of the subject.
const RARE: f32 = 0.1;
/// A name should be near its topic, less this much of the corpus's mean and of the nearest topic.
const LESS_MEAN: f32 = 0.4;
const LESS_NEAREST: f32 = 0.2;
/// From the first score of tone to the second, a phrase is more and more of a verdict.
const NO_VERDICT: f64 = 1.5;
const PLAIN_VERDICT: f64 = 4.5;
/// Where phrases have no vectors, each fits this much worse than the one before.
const FIT_BY_RANK: f32 = -0.1;

impl Sources<'_> {
    /// Names each topic whose name is empty. `topics` and `subjects` go by position.
    pub(crate) fn name(
        &self,
        model: &mut Model,
        topics: &[Topic],
        subjects: &[Subject],
        features: &mut Features,
        context: &Context,
    ) -> Result<()> {
        let frame = &model.frame;
        let unnamed: Vec<TopicPosition> = TopicPosition::first(topics.len())
            .filter(|position| frame.topics[position.0].name.is_empty())
            .collect();
        let lists: Vec<Vec<Candidate>> = unnamed
            .par_iter()
            .map(|&position| self.candidates(model, position, &topics[position.0], &subjects[position.0]))
            .collect();
        let phrases: Vec<&str> = lists.iter().flatten().map(|candidate| &*candidate.name).collect();
        let has_vectors = features.recipe.reads_phrases() && !phrases.is_empty();
        let vectors = has_vectors.then(|| features.phrases(&phrases, "naming", context)).transpose()?;

        let centroids = frame.centroids();
        let mut phrase_vectors = (0..).map(|row| vectors.as_ref().map(|vectors| vectors.row(row)));
        let mut offers = Vec::new();
        for (list, &position) in lists.iter().zip(&unnamed) {
            let nearest = subjects[position.0].nearest.and_then(|(id, _)| frame.position(id));
            let aim = aim_of(&centroids, position, nearest);
            let ranked = list.iter().enumerate().zip(&mut phrase_vectors);
            offers.push(
                ranked.map(|((rank, phrase), x)| offer(&model.reading, phrase, rank, x, &aim)).collect(),
            );
        }
        // New names must differ by more than an ending, which is more than the user's must.
        let language = features.recipe.language();
        let stem_of = |name: &str| stem(&name_key(name).replace('-', " "), language);
        let mut taken: BTreeSet<String> = frame.topics.iter().map(|topic| stem_of(&topic.name)).collect();
        let chosen = choose(&offers, taken.clone(), stem_of);
        let names: Vec<Option<&String>> =
            chosen.iter().zip(&lists).map(|(rank, list)| Some(&list[(*rank)?].name)).collect();
        taken.extend(names.iter().flatten().map(|name| stem_of(name)));
        for (position, name) in unnamed.into_iter().zip(names) {
            let topic = &mut model.frame.topics[position.0];
            topic.name = name
                .cloned()
                .unwrap_or_else(|| plain_name(&topics[position.0], |name| taken.insert(stem_of(name))));
            topic.authors.name = Author::Program;
        }
        Ok(())
    }

    fn candidates(
        &self,
        model: &Model,
        position: TopicPosition,
        topic: &Topic,
        subject: &Subject,
    ) -> Vec<Candidate> {
        // Only feedback has a story. Elsewhere a wife or a weekend is a subject like any other.
        let topics = &model.frame.topics;
        let shuns_story = !topics[position.0].is_story && topics.iter().any(|topic| topic.is_story);
        let mut candidates =
            self.describer.candidates(self.verdicts.clauses(), topic, &subject.members, CANDIDATES);
        if model.reading.cutter.by_clause {
            let least = RARE * candidates.iter().map(|candidate| candidate.share).fold(0.0, f32::max);
            candidates.retain(|candidate| !candidate.is_request() && candidate.share >= least);
            let vocabulary = self.verdicts.clauses().vocabulary();
            let is_no_subject = |term: &String| {
                let thing = vocabulary.number(term).and_then(|number| self.describer.things.get(&number));
                matches!(thing, Some(Thing::Brand | Thing::Noun))
                    || (shuns_story && is_story_word(term))
                    || term.contains(['#', '\''])
            };
            let names_subject =
                |candidate: &Candidate| !candidate.is_unit && !candidate.terms.iter().any(is_no_subject);
            if candidates.iter().any(names_subject) {
                candidates.retain(names_subject);
            }
        }
        candidates
    }
}

/// The direction that a topic's name should lie in.
fn aim_of(centroids: &Array2<f32>, topic: TopicPosition, nearest: Option<TopicPosition>) -> Array1<f32> {
    let mean = centroids.mean_axis(Axis(0)).unwrap_or_default();
    let mut aim = &centroids.row(topic.0) - &(&mean * LESS_MEAN);
    if let Some(nearest) = nearest {
        aim.scaled_add(-LESS_NEAREST, &centroids.row(nearest.0));
    }
    unit_length(aim.view())
}

fn offer(
    reading: &Reading,
    candidate: &Candidate,
    rank: usize,
    x: Option<Vector>,
    aim: &Array1<f32>,
) -> Offer {
    let tone = x.as_ref().zip(reading.tone.as_ref()).map_or(0.0, |(x, rule)| rule.score(&candidate.name, x));
    Offer {
        candidate: candidate.clone(),
        must_cover: reading.cutter.by_clause,
        fit: x.map_or(FIT_BY_RANK * rank as f32, |x| x.dot(aim.view()) as f32),
        verdict: ((tone.abs() - NO_VERDICT) / (PLAIN_VERDICT - NO_VERDICT)).clamp(0.0, 1.0) as f32,
    }
}
