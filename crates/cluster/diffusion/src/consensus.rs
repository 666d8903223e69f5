//! The cut that several trees agree on.
//!
//! Each point is described by the cluster that each tree puts it in, as a vector of zeros and ones. The consensus is
//! k-means on those vectors, which are never formed.

use std::collections::BTreeSet;

use ndarray::{Array1, Array2, ArrayView2, Axis};
use rayon::prelude::*;
use whyclust_kmeans::{Points, refine};
use whyclust_space::Error;

use crate::forest::{LLOYD_STEPS, MicroTree};

/// The cuts of this many trees each serve as a start of k-means.
const STARTS: usize = 4;

/// A cluster for each point, and how well that fits the trees' cuts.
struct Candidate {
    labels: Vec<usize>,
    /// Higher is better. It is `f32::MIN` for a start from which no step could be taken, so that any other wins.
    score: f32,
}

/// The `k` clusters that the trees agree on most.
pub(crate) fn consensus(
    coordinates: ArrayView2<f32>,
    forest: &[MicroTree],
    k: usize,
) -> Result<Vec<usize>, Error> {
    let refined_cut =
        |tree: &MicroTree| Ok(refine(Points::Dense(coordinates), &tree.cut(k), LLOYD_STEPS)?.labels);
    let mut cuts: Vec<Vec<usize>> = forest.par_iter().map(refined_cut).collect::<Result<_, Error>>()?;
    // Fewer than three cuts cannot outvote each other.
    if cuts.len() < 3 {
        return Ok(cuts.swap_remove(0));
    }
    let candidates: Vec<Candidate> =
        cuts.par_iter().take(STARTS).map(|start| descend(start, &cuts, k)).collect();
    let best = candidates.into_iter().max_by(|a, b| a.score.total_cmp(&b.score)).expect("there are cuts");
    Ok(best.labels)
}

/// A few of Lloyd's steps from `start`, as long as they leave no cluster empty.
fn descend(start: &[usize], cuts: &[Vec<usize>], k: usize) -> Candidate {
    let mut candidate = Candidate { labels: start.to_vec(), score: f32::MIN };
    for _ in 1..LLOYD_STEPS {
        let Some(next) = lloyd_step(&candidate.labels, cuts, k) else { break };
        candidate = next;
    }
    candidate
}

/// Moves each point to the cluster with the nearest centre. `None` if that would leave a cluster empty.
fn lloyd_step(labels: &[usize], cuts: &[Vec<usize>], k: usize) -> Option<Candidate> {
    // One centre a column: the share of the cluster's points that each tree puts in each of its own clusters.
    let mut centres = Array2::<f32>::zeros((cuts.len() * k, k));
    let mut sizes = Array1::<f32>::zeros(k);
    for (point, &label) in labels.iter().enumerate() {
        sizes[label] += 1.0;
        for (tree, cut) in cuts.iter().enumerate() {
            centres[[tree * k + cut[point], label]] += 1.0;
        }
    }
    centres /= &sizes;

    // The centre c that is nearest to x has the highest score x · c - |c|² / 2.
    let offsets = centres.mapv(|share| -0.5 * share * share).sum_axis(Axis(0));
    let mut next = Candidate { labels: Vec::with_capacity(labels.len()), score: 0.0 };
    for point in 0..labels.len() {
        let mut scores = offsets.clone();
        for (tree, cut) in cuts.iter().enumerate() {
            scores += &centres.row(tree * k + cut[point]);
        }
        let (label, score) =
            scores.into_iter().enumerate().max_by(|(_, a), (_, b)| a.total_cmp(b)).unwrap_or_default();
        next.labels.push(label);
        next.score += score;
    }

    let used_labels: BTreeSet<&usize> = next.labels.iter().collect();
    (used_labels.len() == k).then_some(next)
}
