//! Trees of micro-clusters from several seeds.

use std::mem::take;

use ndarray::{Array2, ArrayView2, Axis};
use rayon::prelude::*;
use sprs::CsMatView;
use whyclust_kmeans::{Config as Kmeans, Merge, Points, Tree, kmeans};
use whyclust_space::Error;

use crate::config::Config;

/// The number of trees times the number of points stays within this, unless there is only one tree.
const POINT_BUDGET: usize = 24_000;
/// The most steps of each k-means.
pub(crate) const LLOYD_STEPS: usize = 5;

/// A tree whose leaves are micro-clusters of the points.
pub(crate) struct MicroTree {
    /// The leaf of each point.
    pub leaves: Vec<usize>,
    pub tree: Tree,
}

/// How a cut lies on the graph.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Shape {
    /// As [`whyclust_spectral::separation`] has it.
    pub separation: f64,
    /// The largest cluster's share of the points.
    pub largest_share: f64,
}

impl MicroTree {
    /// The shape of every cut, from one pass over a graph without loops. Element `k` is for `k` clusters, from 2.
    pub fn shapes(&self, graph: CsMatView<f32>) -> Vec<Shape> {
        let leaf_count = self.tree.leaves();
        let total_weight: f64 = graph.data().iter().map(|&weight| f64::from(weight)).sum();

        // The share of the graph's weight that goes from each cluster to each other. At first they are the leaves.
        let mut links = Array2::<f64>::zeros((leaf_count, leaf_count));
        let mut sizes = vec![0; leaf_count];
        for (edges, &leaf) in graph.outer_iterator().zip(&self.leaves) {
            sizes[leaf] += 1;
            for (neighbor, &weight) in edges.iter() {
                links[[leaf, self.leaves[neighbor]]] += f64::from(weight) / total_weight;
            }
        }
        let mut volumes = links.sum_axis(Axis(1));

        let mut shapes = vec![Shape::default(); leaf_count + 1];
        for (k, &Merge { kept, joined, .. }) in (2..=leaf_count).rev().zip(self.tree.merges()) {
            let inside = links.diag().sum();
            let by_chance = volumes.dot(&volumes);
            let largest = sizes.iter().copied().max().unwrap_or(0);
            shapes[k] = Shape {
                separation: (inside - by_chance) / (1.0 - by_chance),
                largest_share: largest as f64 / self.leaves.len() as f64,
            };

            sizes[kept] += take(&mut sizes[joined]);
            volumes[kept] += take(&mut volumes[joined]);
            for other in 0..leaf_count {
                links[[kept, other]] += take(&mut links[[joined, other]]);
            }
            for other in 0..leaf_count {
                links[[other, kept]] += take(&mut links[[other, joined]]);
            }
        }
        shapes
    }

    /// The cluster of each point when the tree is cut into `k`.
    pub fn cut(&self, k: usize) -> Vec<usize> {
        let cluster_of_leaf = self.tree.cut(k);
        self.leaves.iter().map(|&leaf| cluster_of_leaf[leaf]).collect()
    }
}

/// Up to `most_trees` trees, each from a seed of its own.
pub(crate) fn grow(
    coordinates: ArrayView2<f32>,
    least_leaves: usize,
    most_trees: usize,
    seed: u64,
    config: &Config,
) -> Result<Vec<MicroTree>, Error> {
    let points = coordinates.nrows();
    let leaf_count = (points / 6).max(points.min(80)).min(config.micro_clusters).max(least_leaves);
    let tree_count = (POINT_BUDGET / points).min(most_trees).min(config.trees).max(1);
    let grow_one = |number: usize| {
        let seed = seed.wrapping_mul(1000).wrapping_add(number as u64);
        let settings = Kmeans { restarts: 1, iterations: LLOYD_STEPS, seed, ..Kmeans::new(leaf_count) };
        let micro_clusters = kmeans(Points::Dense(coordinates), &settings)?;
        let tree = Tree::balanced(micro_clusters.centres.view(), &micro_clusters.sizes, config.balance)?;
        Ok(MicroTree { leaves: micro_clusters.labels, tree })
    };
    (0..tree_count).into_par_iter().map(grow_one).collect()
}

#[test]
fn the_shapes_are_those_of_each_cut_alone() {
    use rand::{Rng, SeedableRng};
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let noise = Array2::from_shape_simple_fn((200, 5), || rng.gen_range(-1.0..1.0));
    let coordinates = whyclust_spectral::unit_rows(noise).unwrap();
    let graph = whyclust_similarity::exact(coordinates.view(), 6, &|_, _| true).unwrap().graph();
    let tree = grow(coordinates.view(), 2, 1, 0, &Config::default()).unwrap().remove(0);

    let shapes = tree.shapes(graph.view());
    assert_eq!(shapes.len(), 81);
    for (k, shape) in shapes.into_iter().enumerate().skip(2) {
        let labels = tree.cut(k);
        let separation = whyclust_spectral::separation(graph.view(), &labels).unwrap().unwrap();
        assert!((shape.separation - separation).abs() < 1e-9);

        let size_of = |cluster| labels.iter().filter(|&&label| label == cluster).count();
        let largest = (0..k).map(size_of).max().unwrap();
        assert_eq!(shape.largest_share, largest as f64 / 200.0);
    }
}
