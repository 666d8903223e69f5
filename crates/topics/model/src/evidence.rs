//! What a clause's words say for its topic against all other topics, and against the nearest one.

use std::ops::Range;

use whyclust_explain::{Direction, Parts, Vector};
use whyclust_glossary::TopicId;

use crate::frame::Frame;
use crate::model::Model;
use crate::verdict::ClauseVerdict;

/// The two directions that a topic's words are weighed along.
#[derive(Debug, PartialEq)]
pub struct Lens {
    against_others: Direction,
    against_nearest: Option<Direction>,
}

impl Frame {
    /// For each topic, the topic with the closest centroid, and their cosine.
    pub fn nearest_topics(&self) -> Vec<Option<(TopicId, f64)>> {
        let centroids = self.centroids();
        let mut nearest = Vec::new();
        for (id, centroid) in self.ids().zip(centroids.outer_iter()) {
            let cosines = self.ids().zip(centroids.dot(&centroid).into_iter().map(f64::from));
            nearest.push(cosines.filter(|&(other, _)| other != id).max_by(|a, b| a.1.total_cmp(&b.1)));
        }
        nearest
    }
}

impl Model {
    /// The lens of each topic, by its position.
    pub fn lenses(&self) -> Vec<Lens> {
        let Some(rule) = &self.frame.rule else { return Vec::new() };
        let mut lenses = Vec::new();
        for (topic, nearest) in self.frame.topics.iter().zip(self.frame.nearest_topics()) {
            let centroid = Vector::from_row(topic.centroid.view(), self.reading.dense_width());
            let contest =
                nearest.and_then(|(other, _)| rule.contest(&centroid, Some(topic.id.0), Some(other.0)));
            // A lone topic has nothing to stand against, so its words are weighed along its centroid.
            let against_others = nearest.and_then(|_| rule.against_others(topic.id.0, &centroid));
            lenses.push(Lens {
                against_others: against_others.unwrap_or_else(|| Direction::along(topic.centroid.view())),
                against_nearest: contest.map(|contest| contest.direction),
            });
        }
        lenses
    }
}

impl Lens {
    /// Puts the weights of some of a clause's words into its verdict.
    pub(crate) fn weigh(&self, parts: &Parts, x: &Vector, words: &Range<usize>, verdict: &mut ClauseVerdict) {
        let fill = |direction: &Direction, weights: &mut Box<[f32]>| {
            let scores = parts.attribute(x, direction);
            if weights.is_empty() {
                *weights = vec![0.0; scores.len() - 1].into();
            }
            for word in words.clone() {
                weights[word] = scores[word] as f32;
            }
        };
        fill(&self.against_others, &mut verdict.against_others);
        if let Some(direction) = &self.against_nearest {
            fill(direction, &mut verdict.against_nearest);
        }
    }
}
