//! What a text's words say for its topic against all other topics, and against the nearest one.

use whyclust_explain::{Direction, Parts, Vector};

use crate::frame::{Frame, TopicInfo};
use crate::model::Model;

/// A weight for each word of one text.
#[derive(Debug, Clone, Default)]
pub(crate) struct Evidence {
    pub against_others: Box<[f32]>,
    pub against_nearest: Box<[f32]>,
}

/// The two directions of a topic.
#[derive(Debug, PartialEq)]
pub(crate) struct Lens(Direction, Option<Direction>);

/// For each topic, the id of the topic with the closest centroid, and their cosine.
pub(crate) fn nearest(frame: &Frame) -> Vec<Option<(usize, f64)>> {
    let centroids = frame.centroids();
    let closest = |(place, centroid): (usize, ndarray::ArrayView1<f32>)| {
        let cosines = centroids.dot(&centroid).into_iter().map(f64::from).enumerate();
        let (other, cosine) =
            cosines.filter(|&(other, _)| other != place).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((frame.topics[other].id, cosine))
    };
    centroids.outer_iter().enumerate().map(closest).collect()
}

/// The lens of each topic, by its place.
pub(crate) fn lenses(model: &Model) -> Vec<Lens> {
    let (Some(rule), topics) = (&model.frame.rule, &model.frame.topics) else { return Vec::new() };
    let lens = |(topic, nearest): (&TopicInfo, Option<(usize, f64)>)| {
        let centroid = Vector::from_row(topic.centroid.view(), model.reading.dense_width());
        let contest = nearest.and_then(|(other, _)| rule.contest(&centroid, Some(topic.id), Some(other)));
        // A lone topic has nothing to stand against, so its words are weighed along its centroid.
        let others = rule.against_others(topic.id, &centroid).filter(|_| topics.len() > 1);
        Lens(
            others.unwrap_or_else(|| Direction::along(topic.centroid.view())),
            contest.map(|contest| contest.direction),
        )
    };
    topics.iter().zip(nearest(&model.frame)).map(lens).collect()
}

impl Lens {
    /// Puts the weights of some of a passage's words into its evidence.
    pub fn look(&self, parts: &Parts, x: &Vector, words: std::ops::Range<usize>, evidence: &mut Evidence) {
        for (direction, weights) in
            [(Some(&self.0), &mut evidence.against_others), (self.1.as_ref(), &mut evidence.against_nearest)]
        {
            let Some(scores) = direction.map(|direction| parts.attribute(x, direction)) else { continue };
            if weights.is_empty() {
                *weights = vec![0.0; scores.len() - 1].into();
            }
            words.clone().for_each(|word| weights[word] = scores[word] as f32);
        }
    }
}
