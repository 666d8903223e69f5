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
        if !distances.is_standard_layout() {
            distances.swap_axes(0, 1);
        }
        distances.par_mapv_inplace(f32::sqrt);
        distances.diag_mut().fill(0.0);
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
        let mut sizes = vec![0.0; groups];
        labels.iter().for_each(|&label| sizes[label] += 1.0);
        let points = (0..labels.len()).into_par_iter();
        let by_point: Vec<Vec<f32>> =
            points.map(|point| self.of_point(point, labels, &sizes, merges)).collect();
        let sum = |step: usize| by_point.iter().map(|scores| f64::from(scores[step])).sum::<f64>();
        Ok((0..=merges.len()).map(|step| sum(step) / labels.len() as f64).collect())
    }

    fn of_point(&self, point: usize, labels: &[usize], sizes: &[f32], merges: &[Merge]) -> Vec<f32> {
        let (mut sums, mut counts) = (vec![0.0f32; sizes.len()], sizes.to_vec());
        counts[labels[point]] -= 1.0;
        let distances = self.0.row(point).to_slice().expect("stored by rows");
        distances.iter().zip(labels).for_each(|(distance, &label)| sums[label] += distance);
        let mean = |sum: f32, count: f32| if count > 0.0 { sum / count } else { f32::INFINITY };
        let mut means: Vec<f32> = sums.iter().zip(&counts).map(|(&sum, &count)| mean(sum, count)).collect();
        let (mut own, mut scores) = (labels[point], Vec::with_capacity(merges.len() + 1));
        means[own] = f32::INFINITY;
        let least = |means: &[f32]| means.iter().fold(f32::INFINITY, |least, &mean| least.min(mean));
        let mut outside = least(&means);
        for merge in std::iter::once(None).chain(merges.iter().map(Some)) {
            if let Some(&Merge { kept, joined, .. }) = merge {
                // A joined group is no nearer than the nearer of its halves.
                let had_nearest = means[kept].min(means[joined]) <= outside && outside.is_finite();
                (sums[kept], counts[kept]) = (sums[kept] + sums[joined], counts[kept] + counts[joined]);
                (means[kept], means[joined]) = (mean(sums[kept], counts[kept]), f32::INFINITY);
                own = if own == joined { kept } else { own };
                means[own] = f32::INFINITY;
                outside = if had_nearest { least(&means) } else { outside };
            }
            let inside = mean(sums[own], counts[own]);

            let score = (outside - inside) / outside.max(inside);
            scores.push(if score.is_finite() { score } else { 0.0 });
        }
        scores
    }
}
