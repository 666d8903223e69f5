//! Silhouettes of many partitions of the same points, from one pass over their pairs.

use ndarray::{Array2, ArrayView2};
use rayon::prelude::*;

use crate::points::{Centres, Points, Space};
use crate::{Error, Merge, Tree};

/// The Euclidean distances of all pairs of points, so pass a sample of a few thousand.
///
/// A point's silhouette is `(b - a) / max(a, b)`, for its mean distance `a` to its own group and `b` to the nearest
/// other. A point alone in its group scores zero.
#[derive(Debug)]
pub struct Silhouettes(Array2<f32>);

impl Silhouettes {
    /// Measures all pairs.
    pub fn new(points: ArrayView2<f32>) -> Result<Self, Error> {
        let _span = tracing::info_span!("silhouettes").entered();
        let space = Space::new(Points::Dense(points), false, 1)?;
        let mut distances = space.distances(0..space.len(), &Centres::new(points));
        distances.par_mapv_inplace(f32::sqrt);
        Ok(Self(distances))
    }

    /// The mean silhouette of one partition.
    pub fn of_labels(&self, labels: &[usize]) -> Result<f64, Error> {
        Ok(self.means(labels, labels.iter().max().map_or(0, |last| last + 1), &[])?[0])
    }

    /// The mean silhouette of each cut of a tree: element `k` is for `k` groups, and elements 0 and 1 are zero.
    /// `leaves[i]` is the leaf that holds point `i`.
    pub fn of_cuts(&self, leaves: &[usize], tree: &Tree) -> Result<Vec<f64>, Error> {
        Ok(self.means(leaves, tree.leaves(), tree.merges())?.into_iter().chain([0.0]).rev().collect())
    }

    /// The mean silhouette before the merges, and after each.
    fn means(&self, labels: &[usize], groups: usize, merges: &[Merge]) -> Result<Vec<f64>, Error> {
        if labels.len() != self.0.nrows() || labels.iter().any(|&label| label >= groups) {
            return Err(Error::Shape("there must be one group for each point"));
        }
        let points = (0..labels.len()).into_par_iter();
        let by_point: Vec<Vec<f32>> =
            points.map(|point| self.of_point(point, labels, groups, merges)).collect();
        let sum = |step: usize| by_point.iter().map(|scores| f64::from(scores[step])).sum::<f64>();
        Ok((0..=merges.len()).map(|step| sum(step) / labels.len() as f64).collect())
    }

    fn of_point(&self, point: usize, labels: &[usize], groups: usize, merges: &[Merge]) -> Vec<f32> {
        let (mut sums, mut counts) = (vec![0.0f32; groups], vec![0.0f32; groups]);
        for (_, (distance, &label)) in
            self.0.row(point).iter().zip(labels).enumerate().filter(|(at, _)| *at != point)
        {
            sums[label] += distance;
            counts[label] += 1.0;
        }
        let mean = |sum: f32, count: f32| if count > 0.0 { sum / count } else { f32::INFINITY };
        let mut means: Vec<f32> = sums.iter().zip(&counts).map(|(&sum, &count)| mean(sum, count)).collect();
        let (mut own, mut scores) = (labels[point], Vec::with_capacity(merges.len() + 1));
        for merge in std::iter::once(None).chain(merges.iter().map(Some)) {
            if let Some(&Merge { kept, joined, .. }) = merge {
                (sums[kept], counts[kept]) = (sums[kept] + sums[joined], counts[kept] + counts[joined]);
                (means[kept], means[joined]) = (mean(sums[kept], counts[kept]), f32::INFINITY);
                own = if own == joined { kept } else { own };
            }
            means[own] = f32::INFINITY;
            let inside = mean(sums[own], counts[own]);
            let outside = means.iter().fold(f32::INFINITY, |least, &m| if m < least { m } else { least });
            let score = (outside - inside) / outside.max(inside);
            scores.push(if score.is_finite() { score } else { 0.0 });
        }
        scores
    }
}
