//! Telling a vector that belongs to no class: it is far from its class's mean, and the rule is weak on it.

use std::collections::BTreeSet;

use crate::centroids::FALSE_ALARMS;
use crate::{Centroids, Discriminant, Error, Rule, Vectors};

/// With fewer vectors than this there are too few to hold out.
const LEAST_ROWS: usize = 500;
/// The line is set on at most so many vectors.
const MOST_ROWS: usize = 10_000;
/// One in so many vectors is held out.
const HOLD_OUT_EVERY: usize = 4;
/// A class's spread is drawn toward the usual one as if by so many further vectors.
const PRIOR_ROWS: f64 = 10.0;

/// A mean and a standard deviation.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The standard deviation.
    pub deviation: f64,
}

impl Spread {
    fn of(values: &[f64]) -> Self {
        let count = values.len().max(1) as f64;
        let mean = values.iter().sum::<f64>() / count;
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count;
        Self { mean, deviation: variance.sqrt() }
    }

    fn standard_score(self, value: f64) -> f64 {
        (value - self.mean) / self.deviation.max(1e-3)
    }
}

impl Centroids {
    /// For each class, how its vectors' cosines with its mean are spread.
    pub fn spreads(&self, labels: &[Option<usize>]) -> Vec<Spread> {
        let mut class_cosines = vec![Vec::new(); self.sizes.len()];
        for (&label, &cosine) in labels.iter().zip(&self.cosines) {
            if let (Some(class), Some(cosine)) = (label, cosine) {
                class_cosines[class].push(cosine);
            }
        }
        let overall_mean = Spread::of(&class_cosines.concat()).mean;
        let sum_of_squares =
            |cosines: &Vec<f64>| cosines.len() as f64 * Spread::of(cosines).deviation.powi(2);
        let pooled_variance =
            class_cosines.iter().map(sum_of_squares).sum::<f64>() / labels.len().max(1) as f64;

        let shrunk_spread = |cosines: &Vec<f64>| {
            let rows = cosines.len() as f64;
            let mean = (rows * Spread::of(cosines).mean + overall_mean) / (rows + 1.0);
            let variance = (sum_of_squares(cosines) + PRIOR_ROWS * pooled_variance) / (rows + PRIOR_ROWS);
            Spread { mean, deviation: variance.sqrt() }
        };
        class_cosines.iter().map(shrunk_spread).collect()
    }
}

/// A vector that has a class.
#[derive(Clone, Copy)]
struct Labelled {
    row: usize,
    class: usize,
}

/// The line between vectors that belong and outliers.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Outliers {
    /// How [`Rule::strength`] is spread over vectors that the rule was not fitted to.
    pub strength: Spread,
    /// An outlier's two standard scores add up to less than this.
    pub below: f64,
}

impl Outliers {
    /// Sets the line so that few unseen vectors like these fall below it. `None` if there are too few to tell.
    pub fn calibrate(
        vectors: &Vectors,
        labels: &[Option<usize>],
        centroids: &Centroids,
    ) -> Result<Option<Self>, Error> {
        let labelled: Vec<Labelled> = labels
            .iter()
            .enumerate()
            .filter_map(|(row, &label)| Some(Labelled { row, class: label? }))
            .take(MOST_ROWS)
            .collect();
        if labelled.len() < LEAST_ROWS {
            return Ok(None);
        }
        let (held_out, training): (Vec<Labelled>, Vec<Labelled>) =
            labelled.into_iter().partition(|vector| vector.row % HOLD_OUT_EVERY == 0);
        let Some(rule) = fit_rule(vectors, &training)? else { return Ok(None) };

        let strengths: Vec<f64> =
            held_out.iter().map(|vector| rule.strength(&vectors.row(vector.row))).collect();
        let strength_spread = Spread::of(&strengths);
        let cosine_spreads = centroids.spreads(labels);
        let mut scores = Vec::new();
        for (vector, &strength) in held_out.iter().zip(&strengths) {
            if let Some(cosine) = centroids.cosines[vector.row] {
                let cosine_score = cosine_spreads[vector.class].standard_score(cosine);
                scores.push(cosine_score + strength_spread.standard_score(strength));
            }
        }
        scores.sort_by(f64::total_cmp);
        let quantile = scores.get((FALSE_ALARMS * scores.len() as f64) as usize);
        Ok(quantile.map(|&below| Self { strength: strength_spread, below }))
    }

    /// Whether a vector is an outlier, given its cosine with its class's mean, that class's spread and the rule's strength.
    pub fn includes(&self, cosine: f64, usual: Spread, strength: f64) -> bool {
        usual.standard_score(cosine) + self.strength.standard_score(strength) < self.below
    }
}

/// A rule for the classes that the training vectors have, numbered anew from 0. `None` if they have fewer than two.
fn fit_rule(vectors: &Vectors, training: &[Labelled]) -> Result<Option<Rule>, Error> {
    let classes: BTreeSet<usize> = training.iter().map(|vector| vector.class).collect();
    if classes.len() < 2 {
        return Ok(None);
    }
    let classes: Vec<usize> = classes.into_iter().collect();
    let renumbered = |class: usize| classes.partition_point(|&other| other < class);
    let rows: Vec<usize> = training.iter().map(|vector| vector.row).collect();
    let labels: Vec<usize> = training.iter().map(|vector| renumbered(vector.class)).collect();
    let discriminant = Discriminant { nearest_mean: false, guides: labels.len() };
    Rule::fit(&vectors.select(&rows), &labels, &discriminant).map(Some)
}
