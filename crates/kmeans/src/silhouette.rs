//! The silhouette of every cut of a tree, from one pass over the pairs of points.

use ndarray::{ArrayView1, ArrayView2};
use rayon::prelude::*;

use crate::points::{Centres, Points, Space};
use crate::{Error, Tree};

/// The mean Euclidean silhouette of each cut: element `k` is for `k` groups, and elements 0 and 1 are zero.
///
/// `leaves[i]` is the tree's leaf that holds point `i`. A point alone in its group scores zero. The cost is
/// O(n^2 d + n m^2) for m leaves, so pass a sample of a few thousand points.
pub fn silhouettes(points: ArrayView2<f32>, leaves: &[usize], tree: &Tree) -> Result<Vec<f64>, Error> {
    let _span = tracing::info_span!("silhouettes").entered();
    if leaves.len() != points.nrows() || leaves.iter().any(|&leaf| leaf >= tree.leaves()) {
        return Err(Error::Shape("there must be one leaf of the tree for each point"));
    }
    let space = Space::new(Points::Dense(points), false, 1)?;
    let all = Centres::new(points);
    let by_point: Vec<Vec<f32>> = (space.blocks().into_par_iter())
        .flat_map_iter(|rows| {
            let squares = space.distances(rows.clone(), &all);
            rows.zip(squares.outer_iter()).map(|(row, d)| of_point(row, d, leaves, tree)).collect::<Vec<_>>()
        })
        .collect();
    let mean =
        |k: usize| by_point.iter().map(|scores| f64::from(scores[k])).sum::<f64>() / leaves.len() as f64;
    Ok((0..=tree.leaves()).map(mean).collect())
}

fn of_point(point: usize, squares: ArrayView1<f32>, leaves: &[usize], tree: &Tree) -> Vec<f32> {
    let (mut sums, mut counts) = (vec![0.0f32; tree.leaves()], vec![0.0f32; tree.leaves()]);
    for (_, (square, &leaf)) in squares.iter().zip(leaves).enumerate().filter(|(other, _)| *other != point) {
        sums[leaf] += square.sqrt();
        counts[leaf] += 1.0;
    }
    let mut own = leaves[point];
    let mean = |sum: f32, count: f32| if count > 0.0 { sum / count } else { f32::INFINITY };
    let mut means: Vec<f32> = sums.iter().zip(&counts).map(|(&sum, &count)| mean(sum, count)).collect();
    let mut scores = vec![0.0; tree.leaves() + 1];
    for (merge, k) in tree.merges().iter().zip((2..=tree.leaves()).rev()) {
        let inside = mean(sums[own], counts[own]);
        means[own] = f32::INFINITY;
        let outside = means.iter().fold(f32::INFINITY, |least, &m| if m < least { m } else { least });
        let score = (outside - inside) / outside.max(inside);
        scores[k] = if score.is_finite() { score } else { 0.0 };
        sums[merge.kept] += sums[merge.joined];
        counts[merge.kept] += counts[merge.joined];
        means[merge.kept] = mean(sums[merge.kept], counts[merge.kept]);
        means[merge.joined] = f32::INFINITY;
        if own == merge.joined {
            own = merge.kept;
        }
    }
    scores
}
