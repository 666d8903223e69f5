//! Class centroids, and the cosine below which a vector fits no class.

use ndarray::{Array2, Axis};

use crate::Vectors;

/// The share of unseen texts like the fitted ones that may be called outliers.
pub(crate) const FALSE_ALARMS: f64 = 0.02;
/// A text is never an outlier when its cosine is within this of the typical one.
const LEAST_GAP: f64 = 0.05;
/// The threshold when no class has two vectors to calibrate on.
const UNCALIBRATED: f64 = 0.25;

/// The mean vector of each class.
#[derive(Debug, Clone)]
pub struct Centroids {
    /// One row a class; zero for an empty class.
    pub means: Array2<f32>,
    /// Vectors in each class.
    pub sizes: Vec<usize>,
    /// For each vector, its cosine with the mean of the other vectors of its class, if it has one.
    pub cosines: Vec<Option<f64>>,
    /// A vector whose cosine with its class's mean is below this is an outlier.
    pub threshold: f64,
}

impl Centroids {
    /// The means of classes `0..k`, leaving out vectors with no class. The threshold is a low quantile of each vector's
    /// cosine with the mean of the *other* vectors of its class, which is what an unseen vector would get.
    pub fn fit(vectors: &Vectors, labels: &[Option<usize>], k: usize) -> Self {
        // The vectors with no class go to an extra class, which is then dropped.
        let classes: Vec<usize> = labels.iter().map(|label| label.unwrap_or(k)).collect();
        let (mut means, mut sizes) = vectors.means(&classes, k + 1);
        means.remove_index(Axis(0), k);
        sizes.pop();

        let mean_squares: Vec<f64> = means.outer_iter().map(|mean| f64::from(mean.dot(&mean))).collect();
        // With `s` the sum of a class's vectors, the cosine is `x.(s - x) / |s - x|`.
        let held_out_cosine = |row: usize, class: usize| {
            let x = vectors.row(row);
            let size = sizes[class] as f64;
            let square = x.square();
            let dot_with_sum = size * x.dot(means.row(class));
            let others_length = (size * size * mean_squares[class] - 2.0 * dot_with_sum + square).sqrt();
            let is_defined = size > 1.0 && others_length > 1e-3 && square > 0.0;
            is_defined.then(|| (dot_with_sum - square) / others_length)
        };
        let cosines: Vec<Option<f64>> =
            labels.iter().enumerate().map(|(row, &label)| held_out_cosine(row, label?)).collect();
        let threshold = threshold(&cosines);
        Self { means, sizes, cosines, threshold }
    }
}

fn threshold(cosines: &[Option<f64>]) -> f64 {
    let mut cosines: Vec<f64> = cosines.iter().flatten().copied().collect();
    if cosines.is_empty() {
        return UNCALIBRATED;
    }
    cosines.sort_by(f64::total_cmp);
    let quantile = |share: f64| cosines[(share * cosines.len() as f64) as usize];
    quantile(FALSE_ALARMS).min(quantile(0.5) - LEAST_GAP)
}
