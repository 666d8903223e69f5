//! The exact minimum spanning tree under mutual reachability, by Borůvka's method on a k-d tree.

use ndarray::ArrayView2;
use rayon::prelude::*;

use crate::kdtree::{Search, Tree};

/// Joins two points at a squared mutual reachability.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub ends: [usize; 2],
    pub reach: f64,
    /// The squared distance. Edges often tie at one point's core distance, and then the shorter comes first:
    /// the point goes with the nearer side, whatever the order of the rows.
    length: f64,
}

impl Edge {
    fn is_after(&self, reach: f64, length: f64) -> bool {
        (reach, length) < (self.reach, self.length)
    }
}

/// Disjoint sets, each named by its root.
pub(crate) struct Sets(Vec<usize>);

impl Sets {
    pub fn new(n: usize) -> Self {
        Self((0..n).collect())
    }

    pub fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    pub fn attach(&mut self, root: usize, parent: usize) {
        self.0[root] = parent;
    }
}

/// The tree's `n - 1` edges between rows, shortest first. A point's core distance is that to its
/// `min_samples`-th nearest other point, of which there must be enough.
pub(crate) fn spanning_tree(points: ArrayView2<f32>, min_samples: usize) -> Vec<Edge> {
    let (n, tree) = (points.nrows(), Tree::new(points));
    let core_of = |point| {
        let mut nearest = Nearest(vec![f64::INFINITY; min_samples + 1]);
        tree.search(point, &mut nearest);
        nearest.0[min_samples]
    };
    let cores: Vec<f64> = (0..n).into_par_iter().map(core_of).collect();
    let least_cores = summarize(&tree, |point| cores[point], f64::min);
    // Each point, with a bound below which it has no edge out of its component. The bound only rises.
    let mut members: Vec<(usize, f64)> = cores.iter().copied().enumerate().collect();
    let (mut sets, mut edges) = (Sets::new(n), Vec::with_capacity(n));
    while edges.len() + 1 < n {
        let components: Vec<usize> = (0..n).map(|point| sets.root(point)).collect();
        let owners = summarize(&tree, |point| Some(components[point]), |a, b| a.filter(|_| a == b));
        let round =
            Round { cores: &cores, least_cores: &least_cores, components: &components, owners: &owners };
        members.par_sort_by(|a, b| components[a.0].cmp(&components[b.0]).then(a.1.total_cmp(&b.1)));
        let groups = members.par_chunk_by_mut(|a, b| components[a.0] == components[b.0]);
        let exits: Vec<Edge> = groups.map(|members| round.shortest_exit(&tree, members)).collect();
        for edge in exits {
            let [a, b] = edge.ends.map(|end| sets.root(end));
            if a != b {
                sets.attach(a, b);
                edges.push(edge);
            }
        }
    }
    edges.sort_by(|a, b| a.reach.total_cmp(&b.reach).then(a.length.total_cmp(&b.length)));
    edges.iter().map(|edge| Edge { ends: edge.ends.map(|end| tree.rows[end]), ..*edge }).collect()
}

/// For each node, the values of its points combined by `merge`.
fn summarize<T: Copy>(tree: &Tree, value: impl Fn(usize) -> T, merge: impl Fn(T, T) -> T) -> Vec<T> {
    let mut summary: Vec<T> = tree.nodes.iter().map(|node| value(node.points.start)).collect();
    for (index, node) in tree.nodes.iter().enumerate().rev() {
        summary[index] = match node.children {
            Some([a, b]) => merge(summary[a], summary[b]),
            None => node.points.clone().map(&value).fold(summary[index], &merge),
        };
    }
    summary
}

/// The least distances met, in rising order.
struct Nearest(Vec<f64>);

impl Search for Nearest {
    fn enters(&self, _: usize, distance: f64) -> bool {
        distance < self.0[self.0.len() - 1]
    }

    fn meet(&mut self, point: usize, distance: f64) {
        if self.enters(point, distance) {
            self.0.pop();
            self.0.insert(self.0.partition_point(|&nearer| nearer <= distance), distance);
        }
    }
}

struct Round<'a> {
    cores: &'a [f64],
    least_cores: &'a [f64],
    components: &'a [usize],
    /// The component of each node whose points all share one.
    owners: &'a [Option<usize>],
}

impl Round<'_> {
    fn shortest_exit(&self, tree: &Tree, members: &mut [(usize, f64)]) -> Edge {
        let mut exit =
            Exit { round: self, from: 0, best: Edge { ends: [0, 0], reach: f64::INFINITY, length: 0.0 } };
        for (point, bound) in members {
            if exit.best.is_after(*bound, 0.0) {
                exit.from = *point;
                tree.search(*point, &mut exit);
                *bound = exit.best.reach;
            }
        }
        exit.best
    }
}

/// Looks for an edge from one point to another component that is shorter than the best so far.
struct Exit<'a> {
    round: &'a Round<'a>,
    from: usize,
    best: Edge,
}

impl Search for Exit<'_> {
    fn enters(&self, node: usize, distance: f64) -> bool {
        let Round { cores, least_cores, components, owners } = self.round;
        owners[node] != Some(components[self.from])
            && self.best.is_after(distance.max(cores[self.from]).max(least_cores[node]), distance)
    }

    fn meet(&mut self, point: usize, distance: f64) {
        let Round { cores, components, .. } = self.round;
        let reach = distance.max(cores[self.from]).max(cores[point]);
        if self.best.is_after(reach, distance) && components[point] != components[self.from] {
            self.best = Edge { ends: [self.from, point], reach, length: distance };
        }
    }
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn the_tree_weighs_the_same_as_prims() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
        for (n, d, min_samples, grid) in [(2, 1, 1, 9), (200, 2, 3, 6), (400, 5, 10, 1000), (150, 3, 149, 50)]
        {
            let points = Array2::from_shape_simple_fn((n, d), || rng.gen_range(0..grid) as f32);
            let apart =
                Array2::from_shape_fn((n, n), |(i, j)| (&points.row(i) - &points.row(j)).pow2().sum());
            let core = |i| *apart.row(i).to_vec().select_nth_unstable_by(min_samples, f32::total_cmp).1;
            let cores: Vec<f32> = (0..n).map(core).collect();
            let (mut last, mut outside, mut expected) =
                (0, Vec::from_iter((1..n).map(|i| (f32::MAX, i))), vec![]);
            while !outside.is_empty() {
                outside
                    .iter_mut()
                    .for_each(|(r, i)| *r = r.min(apart[[last, *i]].max(cores[last]).max(cores[*i])));
                outside.sort_by(|a, b| b.0.total_cmp(&a.0));
                let (reach, point) = outside.pop().unwrap();
                last = point;
                expected.push(f64::from(reach));
            }
            expected.sort_by(f64::total_cmp);
            let found: Vec<f64> =
                spanning_tree(points.view(), min_samples).iter().map(|edge| edge.reach).collect();
            assert_eq!(found, expected);
        }
    }
}
