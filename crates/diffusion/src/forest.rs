//! Trees of micro-clusters from several seeds, and the cut that they agree on.

use ndarray::{Array2, ArrayView2};
use rayon::prelude::*;
use whyclust_kmeans::{Config as Kmeans, Points, Tree, kmeans, refine};
use whyclust_space::Error;

use crate::config::Config;

/// There are as many trees as get through so many points together.
const POINTS_IN_ALL: usize = 24_000;
const STEPS: usize = 5;
const CONSENSUS_STARTS: usize = 4;

/// A tree, and the leaf of each point.
pub(crate) struct Grown {
    pub leaves: Vec<usize>,
    pub tree: Tree,
}

impl Grown {
    pub fn cut(&self, k: usize) -> Vec<usize> {
        let groups = self.tree.cut(k);
        self.leaves.iter().map(|&leaf| groups[leaf]).collect()
    }
}

/// Up to `most` trees with at least `k` leaves.
pub(crate) fn grow(
    z: ArrayView2<f32>,
    k: usize,
    most: usize,
    seed: u64,
    config: &Config,
) -> Result<Vec<Grown>, Error> {
    let n = z.nrows();
    let count = (n / 6).max(n.min(80)).min(config.micro_clusters).max(k);
    let grow = |tree: usize| {
        let seed = seed.wrapping_mul(1000).wrapping_add(tree as u64);
        let micro =
            kmeans(Points::Dense(z), &Kmeans { restarts: 1, iterations: STEPS, seed, ..Kmeans::new(count) })?;
        Ok(Grown {
            tree: Tree::balanced(micro.centres.view(), &micro.sizes, config.balance)?,
            leaves: micro.labels,
        })
    };
    (0..(POINTS_IN_ALL / n).min(most).min(config.trees).max(1)).into_par_iter().map(grow).collect()
}

/// The `k` clusters that the trees agree on most: k-means on the points' lists of clusters.
pub(crate) fn consensus(z: ArrayView2<f32>, forest: &[Grown], k: usize) -> Result<Vec<usize>, Error> {
    let cuts = forest.par_iter().map(|grown| Ok(refine(Points::Dense(z), &grown.cut(k), STEPS)?.labels));
    let mut cuts = cuts.collect::<Result<Vec<Vec<usize>>, Error>>()?;
    if cuts.len() < 3 {
        return Ok(cuts.swap_remove(0));
    }
    let step = |labels: &[usize]| {
        let (mut shares, mut sizes) =
            (Array2::<f32>::zeros((cuts.len() * k, k)), ndarray::Array1::<f32>::zeros(k));
        for (point, &label) in labels.iter().enumerate() {
            sizes[label] += 1.0;
            cuts.iter().enumerate().for_each(|(tree, cut)| shares[[tree * k + cut[point], label]] += 1.0);
        }
        shares /= &sizes;
        let offsets = shares.mapv(|share| -0.5 * share * share).sum_axis(ndarray::Axis(0));
        let best = |point: usize| {
            let scores = cuts
                .iter()
                .enumerate()
                .fold(offsets.clone(), |sum, (tree, cut)| sum + shares.row(tree * k + cut[point]));
            scores.into_iter().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
        };
        let (labels, scores): (Vec<usize>, Vec<f32>) = (0..labels.len()).map(best).unzip();
        let is_whole = std::collections::BTreeSet::from_iter(&labels).len() == k;
        is_whole.then(|| (scores.iter().sum::<f32>(), labels))
    };
    let settle = |start: &Vec<usize>| {
        (1..STEPS).fold((f32::MIN, start.clone()), |found, _| step(&found.1).unwrap_or(found))
    };
    let settled: Vec<(f32, Vec<usize>)> = cuts.par_iter().take(CONSENSUS_STARTS).map(settle).collect();
    Ok(settled.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are cuts").1)
}
