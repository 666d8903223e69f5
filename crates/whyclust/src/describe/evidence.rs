//! What a text's words say for its topic against all other topics, and against the nearest one.

use whyclust_explain::{Direction, Parts, Vector};

use crate::Model;

/// A weight for each word of one text.
#[derive(Debug, Clone, Default)]
pub(crate) struct Evidence {
    pub against_others: Vec<f32>,
    pub against_nearest: Vec<f32>,
}

/// The two directions of each topic, by its place in the model.
pub(crate) struct Lenses(Vec<(Direction, Option<Direction>)>);

/// For each topic, the place of the topic with the closest centroid, and their cosine.
pub(super) fn nearest(model: &Model) -> Vec<Option<(usize, f64)>> {
    let centroids = model.centroids();
    let closest = |(place, centroid): (usize, ndarray::ArrayView1<f32>)| {
        let cosines = centroids.dot(&centroid).into_iter().map(f64::from).enumerate();
        cosines.filter(|&(other, _)| other != place).max_by(|a, b| a.1.total_cmp(&b.1))
    };
    centroids.outer_iter().enumerate().map(closest).collect()
}

impl Lenses {
    pub fn new(model: &Model) -> Self {
        let Some(rule) = &model.rule else { return Self(Vec::new()) };
        let lenses = model.topics.iter().zip(nearest(model)).map(|(topic, nearest)| {
            let centroid = model.centroid(topic);
            let contest = nearest
                .and_then(|(other, _)| rule.contest(&centroid, Some(topic.id), Some(model.topics[other].id)));
            // A lone topic has nothing to stand against, so its words are weighed along its centroid.
            let others = rule.against_others(topic.id, &centroid).filter(|_| model.topics.len() > 1);
            (
                others.unwrap_or_else(|| Direction::along(topic.centroid.view())),
                contest.map(|contest| contest.direction),
            )
        });
        Self(lenses.collect())
    }

    pub fn look(&self, place: usize, parts: &Parts, x: &Vector) -> Evidence {
        let weigh = |direction: &Direction| {
            let scores = parts.attribute(x, direction);
            scores[..scores.len() - 1].iter().map(|&score| score as f32).collect()
        };
        let (others, nearest) = &self.0[place];
        Evidence {
            against_others: weigh(others),
            against_nearest: nearest.as_ref().map(weigh).unwrap_or_default(),
        }
    }
}
