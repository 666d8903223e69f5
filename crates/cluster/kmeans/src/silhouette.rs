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
pub struct Silhouettes {
    distances: Array2<f32>,
}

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
        Ok(Self { distances })
    }

    /// The mean silhouette of one partition.
    pub fn of_labels(&self, labels: &[usize]) -> Result<f64, Error> {
        let groups = labels.iter().max().map_or(0, |last| last + 1);
        let scores = self.means(labels, groups, &[])?;
        Ok(scores[0])
    }

    /// The mean silhouette of each cut of a tree: element `k` is for `k` groups, and elements 0 and 1 are zero.
    /// `leaves[i]` is the leaf that holds point `i`.
    pub fn of_cuts(&self, leaves: &[usize], tree: &Tree) -> Result<Vec<f64>, Error> {
        // These run from all the leaves down to one group.
        let mut scores = self.means(leaves, tree.leaves(), tree.merges())?;
        scores.push(0.0);
        scores.reverse();
        Ok(scores)
    }

    /// The mean silhouette before the merges, and after each.
    fn means(&self, labels: &[usize], groups: usize, merges: &[Merge]) -> Result<Vec<f64>, Error> {
        if labels.len() != self.distances.nrows() || labels.iter().any(|&label| label >= groups) {
            return Err(Error::Shape("there must be one group for each point"));
        }
        let mut sizes = vec![0.0; groups];
        for &label in labels {
            sizes[label] += 1.0;
        }
        let points = (0..labels.len()).into_par_iter();
        let by_point: Vec<Vec<f32>> =
            points.map(|point| self.of_point(point, labels, &sizes, merges)).collect();
        let sum = |step: usize| by_point.iter().map(|scores| f64::from(scores[step])).sum::<f64>();
        Ok((0..=merges.len()).map(|step| sum(step) / labels.len() as f64).collect())
    }

    /// One point's silhouette before the merges, and after each.
    fn of_point(&self, point: usize, labels: &[usize], sizes: &[f32], merges: &[Merge]) -> Vec<f32> {
        let distances = self.distances.row(point).to_slice().expect("stored by rows");
        let mut groups = GroupDistances::new(distances, labels, sizes, labels[point]);
        let mut scores = Vec::with_capacity(merges.len() + 1);
        scores.push(groups.silhouette());
        for merge in merges {
            groups.merge(merge);
            scores.push(groups.silhouette());
        }
        scores
    }
}

/// How far one point is from each group, kept up to date as the groups merge.
struct GroupDistances {
    /// The group that the point is in.
    home: usize,
    /// The sum of its distances to each group's points.
    sums: Vec<f32>,
    /// The points of each group, without this one.
    counts: Vec<f32>,
    /// Its mean distance to each group. That is infinite for its own group and for those that are empty or gone, so
    /// that a plain minimum skips them.
    means: Vec<f32>,
    /// The least of the means.
    nearest: f32,
}

impl GroupDistances {
    fn new(distances: &[f32], labels: &[usize], sizes: &[f32], home: usize) -> Self {
        let mut counts = sizes.to_vec();
        counts[home] -= 1.0;
        let mut sums = vec![0.0; sizes.len()];
        for (distance, &label) in distances.iter().zip(labels) {
            sums[label] += distance;
        }
        let mut means: Vec<f32> = sums.iter().zip(&counts).map(|(&sum, &count)| mean(sum, count)).collect();
        means[home] = f32::INFINITY;
        let nearest = least(&means);
        Self { home, sums, counts, means, nearest }
    }

    fn merge(&mut self, merge: &Merge) {
        let Merge { kept, joined, .. } = *merge;
        // A joined group is no nearer than the nearer of its halves, so only a merge of the nearest can change that.
        let had_nearest =
            self.means[kept].min(self.means[joined]) <= self.nearest && self.nearest.is_finite();
        self.sums[kept] += self.sums[joined];
        self.counts[kept] += self.counts[joined];
        self.means[kept] = mean(self.sums[kept], self.counts[kept]);
        self.means[joined] = f32::INFINITY;
        if self.home == joined {
            self.home = kept;
        }
        self.means[self.home] = f32::INFINITY;
        if had_nearest {
            self.nearest = least(&self.means);
        }
    }

    fn silhouette(&self) -> f32 {
        let inside = mean(self.sums[self.home], self.counts[self.home]);
        let score = (self.nearest - inside) / self.nearest.max(inside);
        if score.is_finite() { score } else { 0.0 }
    }
}

fn mean(sum: f32, count: f32) -> f32 {
    if count > 0.0 { sum / count } else { f32::INFINITY }
}

fn least(values: &[f32]) -> f32 {
    values.iter().fold(f32::INFINITY, |least, &value| least.min(value))
}
