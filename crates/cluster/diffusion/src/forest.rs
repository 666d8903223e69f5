//! Trees of micro-clusters from several seeds, and the cut that they agree on.

use ndarray::{Array2, ArrayView2};
use rayon::prelude::*;
use sprs::CsMatView;
use whyclust_kmeans::{Config as Kmeans, Merge, Points, Tree, kmeans, refine};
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

/// How a cut lies on the graph.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Shape {
    /// As [`whyclust_spectral::separation`] has it.
    pub separation: f64,
    /// The largest group's share of the points.
    pub largest: f64,
}

impl Grown {
    /// The shape of the cut into each number of groups from 2, in one pass over a graph without loops.
    pub fn shapes(&self, graph: CsMatView<f32>) -> Vec<Shape> {
        let (count, total) =
            (self.tree.leaves(), graph.data().iter().map(|&weight| f64::from(weight)).sum::<f64>());
        let (mut links, mut sizes) = (Array2::<f64>::zeros((count, count)), vec![0; count]);
        for (edges, &leaf) in graph.outer_iterator().zip(&self.leaves) {
            sizes[leaf] += 1;
            edges
                .iter()
                .for_each(|(to, &weight)| links[[leaf, self.leaves[to]]] += f64::from(weight) / total);
        }
        let (mut volumes, mut shapes) = (links.sum_axis(ndarray::Axis(1)), vec![Shape::default(); count + 1]);
        for (k, &Merge { kept, joined, .. }) in (2..=count).rev().zip(self.tree.merges()) {
            let (chance, largest) = (volumes.dot(&volumes), sizes.iter().copied().max().unwrap_or(0));
            let separation = (links.diag().sum() - chance) / (1.0 - chance);
            shapes[k] = Shape { separation, largest: largest as f64 / self.leaves.len() as f64 };
            sizes[kept] += std::mem::take(&mut sizes[joined]);
            volumes[kept] += std::mem::take(&mut volumes[joined]);
            (0..count).for_each(|other| links[[kept, other]] += std::mem::take(&mut links[[joined, other]]));
            (0..count).for_each(|other| links[[other, kept]] += std::mem::take(&mut links[[other, joined]]));
        }
        shapes
    }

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

#[test]
fn the_shapes_are_those_of_each_cut_alone() {
    use rand::{Rng, SeedableRng};
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let z = whyclust_spectral::unit_rows(Array2::from_shape_simple_fn((200, 5), || rng.gen_range(-1.0..1.0)))
        .unwrap();
    let graph = whyclust_similarity::exact(z.view(), 6, &|_, _| true).unwrap().graph();
    let grown = grow(z.view(), 2, 1, 0, &Config::default()).unwrap().remove(0);
    let shapes = grown.shapes(graph.view());
    assert_eq!(shapes.len(), 81);
    for (k, shape) in shapes.into_iter().enumerate().skip(2) {
        let cut = grown.cut(k);
        let largest = (0..k).map(|group| cut.iter().filter(|&&own| own == group).count()).max().unwrap();
        assert!(
            (shape.separation - whyclust_spectral::separation(graph.view(), &cut).unwrap().unwrap()).abs()
                < 1e-9
        );
        assert_eq!(shape.largest, largest as f64 / 200.0);
    }
}
