//! Telling a vector that belongs to no class: it is far from its class's mean, and the rule is weak on it.

use crate::centroids::FALSE_ALARMS;
use crate::{Centroids, Discriminant, Error, Rule, Vectors};

/// With fewer vectors than this there are too few to hold out.
const LEAST_ROWS: usize = 500;
const MOST_ROWS: usize = 10_000;
/// One in so many vectors is held out.
const HELD: usize = 4;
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
        let mean = values.iter().sum::<f64>() / values.len().max(1) as f64;
        Self {
            mean,
            deviation: (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>()
                / values.len().max(1) as f64)
                .sqrt(),
        }
    }

    fn score(self, value: f64) -> f64 {
        (value - self.mean) / self.deviation.max(1e-3)
    }
}

impl Centroids {
    /// For each class, how its vectors' cosines with its mean are spread.
    pub fn spreads(&self, labels: &[Option<usize>]) -> Vec<Spread> {
        let mut classes = vec![Vec::new(); self.sizes.len()];
        labels
            .iter()
            .zip(&self.cosines)
            .filter_map(|(label, cosine)| label.zip(*cosine))
            .for_each(|(label, cosine)| classes[label].push(cosine));
        let (all, own) = (
            Spread::of(&classes.concat()),
            Vec::from_iter(classes.iter().map(|cosines| (Spread::of(cosines), cosines.len() as f64))),
        );
        let within = own.iter().map(|(spread, rows)| rows * spread.deviation.powi(2)).sum::<f64>()
            / labels.len().max(1) as f64;
        let drawn = |&(Spread { mean, deviation }, rows): &(Spread, f64)| Spread {
            mean: (rows * mean + all.mean) / (rows + 1.0),
            deviation: ((rows * deviation.powi(2) + PRIOR_ROWS * within) / (rows + PRIOR_ROWS)).sqrt(),
        };
        own.iter().map(drawn).collect()
    }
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
        let rows: Vec<(usize, usize)> = labels
            .iter()
            .enumerate()
            .filter_map(|(row, label)| Some((row, (*label)?)))
            .take(MOST_ROWS)
            .collect();
        let (held, taught): (Vec<(usize, usize)>, Vec<_>) = rows.iter().partition(|(row, _)| row % HELD == 0);
        let classes =
            Vec::from_iter(std::collections::BTreeSet::from_iter(taught.iter().map(|&(_, label)| label)));
        if rows.len() < LEAST_ROWS || classes.len() < 2 {
            return Ok(None);
        }
        let (taught, own): (Vec<usize>, Vec<usize>) = taught
            .into_iter()
            .map(|(row, label)| (row, classes.partition_point(|&class| class < label)))
            .unzip();
        let rule = Rule::fit(
            &vectors.select(&taught),
            &own,
            &Discriminant { nearest_mean: false, guides: own.len() },
        )?;
        let strengths: Vec<f64> = held.iter().map(|&(row, _)| rule.strength(&vectors.row(row))).collect();
        let (strength, spreads) = (Spread::of(&strengths), centroids.spreads(labels));
        let score = |(&(row, label), &own): (&(usize, usize), &f64)| {
            Some(spreads[label].score(centroids.cosines[row]?) + strength.score(own))
        };
        let mut scores: Vec<f64> = held.iter().zip(&strengths).filter_map(score).collect();
        scores.sort_by(f64::total_cmp);
        Ok(scores.get((FALSE_ALARMS * scores.len() as f64) as usize).map(|&below| Self { strength, below }))
    }

    /// Whether a vector is an outlier, given its cosine with its class's mean, that class's spread and the rule's strength.
    pub fn includes(&self, cosine: f64, usual: Spread, strength: f64) -> bool {
        usual.score(cosine) + self.strength.score(strength) < self.below
    }
}
