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
    /// Whether an edge of this reach and length would come before this one.
    fn is_after(&self, reach: f64, length: f64) -> bool {
        (reach, length) < (self.reach, self.length)
    }
}

/// Disjoint sets, each named by its root.
pub(crate) struct Sets {
    parents: Vec<usize>,
}

impl Sets {
    pub fn new(n: usize) -> Self {
        Self { parents: (0..n).collect() }
    }

    pub fn root(&mut self, mut item: usize) -> usize {
        while self.parents[item] != item {
            // Skipping a generation on the way keeps the paths short.
            self.parents[item] = self.parents[self.parents[item]];
            item = self.parents[item];
        }
        item
    }

    pub fn attach(&mut self, root: usize, parent: usize) {
        self.parents[root] = parent;
    }
}

/// The tree's `n - 1` edges between rows, shortest first. A point's core distance is that to its
/// `min_samples`-th nearest other point, of which there must be enough.
pub(crate) fn spanning_tree(points: ArrayView2<f32>, min_samples: usize) -> Vec<Edge> {
    let n = points.nrows();
    let tree = Tree::new(points);
    let cores: Vec<f64> =
        (0..n).into_par_iter().map(|point| core_distance(&tree, point, min_samples)).collect();
    let least_cores = summarize(&tree, |point| cores[point], f64::min);

    let mut members: Vec<Member> =
        cores.iter().enumerate().map(|(point, &bound)| Member { point, bound }).collect();
    let mut sets = Sets::new(n);
    let mut edges = Vec::with_capacity(n);
    // In each round, every component takes the shortest edge that leaves it.
    while edges.len() + 1 < n {
        let components: Vec<usize> = (0..n).map(|point| sets.root(point)).collect();
        let owners = summarize(&tree, |point| Some(components[point]), |a, b| if a == b { a } else { None });
        let round =
            Round { cores: &cores, least_cores: &least_cores, components: &components, owners: &owners };
        members.par_sort_by(|a, b| {
            components[a.point].cmp(&components[b.point]).then(a.bound.total_cmp(&b.bound))
        });
        let by_component = members.par_chunk_by_mut(|a, b| components[a.point] == components[b.point]);
        let exits: Vec<Edge> = by_component.map(|members| round.shortest_exit(&tree, members)).collect();
        for edge in exits {
            let [a, b] = edge.ends.map(|end| sets.root(end));
            if a != b {
                sets.attach(a, b);
                edges.push(edge);
            }
        }
    }
    edges.sort_by(|a, b| a.reach.total_cmp(&b.reach).then(a.length.total_cmp(&b.length)));
    // So far the ends are places in the tree.
    for edge in &mut edges {
        edge.ends = edge.ends.map(|end| tree.rows[end]);
    }
    edges
}

/// The squared distance from a point to its `min_samples`-th nearest other one.
fn core_distance(tree: &Tree, point: usize, min_samples: usize) -> f64 {
    // The point meets itself too.
    let mut nearest = Nearest { distances: vec![f64::INFINITY; min_samples + 1] };
    tree.search(point, &mut nearest);
    nearest.distances[min_samples]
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
struct Nearest {
    distances: Vec<f64>,
}

impl Search for Nearest {
    fn enters(&self, _: usize, distance: f64) -> bool {
        distance < self.distances[self.distances.len() - 1]
    }

    fn meet(&mut self, point: usize, distance: f64) {
        if self.enters(point, distance) {
            self.distances.pop();
            let position = self.distances.partition_point(|&nearer| nearer <= distance);
            self.distances.insert(position, distance);
        }
    }
}

/// A point of a component.
struct Member {
    point: usize,
    /// It has no edge out of its component with a lower reach. This only rises from round to round.
    bound: f64,
}

/// What the searches of one round of Borůvka's method share.
struct Round<'a> {
    /// The core distance of each point.
    cores: &'a [f64],
    /// The least core distance in each node.
    least_cores: &'a [f64],
    /// The component of each point.
    components: &'a [usize],
    /// The component of each node whose points all share one.
    owners: &'a [Option<usize>],
}

impl Round<'_> {
    /// The shortest edge out of the component of `members`. It raises the bounds of those that it searches from.
    fn shortest_exit(&self, tree: &Tree, members: &mut [Member]) -> Edge {
        let endless = Edge { ends: [0, 0], reach: f64::INFINITY, length: 0.0 };
        let mut exit = Exit { round: self, from: 0, best: endless };
        for Member { point, bound } in members {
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
        if owners[node] == Some(components[self.from]) {
            return false;
        }
        let least_reach = distance.max(cores[self.from]).max(least_cores[node]);
        self.best.is_after(least_reach, distance)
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

    /// The reaches of the edges that Prim's method takes, in rising order.
    fn reaches_by_prim(points: &Array2<f32>, min_samples: usize) -> Vec<f64> {
        let n = points.nrows();
        let distances =
            Array2::from_shape_fn((n, n), |(i, j)| (&points.row(i) - &points.row(j)).pow2().sum());
        let mut cores = Vec::new();
        for row in distances.rows() {
            let mut sorted = row.to_vec();
            sorted.sort_by(f32::total_cmp);
            cores.push(sorted[min_samples]);
        }

        let mut reach_from_tree = vec![f32::INFINITY; n];
        let mut outside: Vec<usize> = (1..n).collect();
        let mut newest = 0;
        let mut reaches = Vec::new();
        while !outside.is_empty() {
            for &point in &outside {
                let reach = distances[[newest, point]].max(cores[newest]).max(cores[point]);
                reach_from_tree[point] = reach_from_tree[point].min(reach);
            }
            outside.sort_by(|&a, &b| reach_from_tree[b].total_cmp(&reach_from_tree[a]));
            newest = outside.pop().unwrap();
            reaches.push(f64::from(reach_from_tree[newest]));
        }
        reaches.sort_by(f64::total_cmp);
        reaches
    }

    #[test]
    fn the_tree_weighs_the_same_as_prims() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
        let cases = [(2, 1, 1, 9), (200, 2, 3, 6), (400, 5, 10, 1000), (150, 3, 149, 50)];
        for (n, dimensions, min_samples, grid) in cases {
            let points = Array2::from_shape_simple_fn((n, dimensions), || rng.gen_range(0..grid) as f32);
            let edges = spanning_tree(points.view(), min_samples);
            let reaches: Vec<f64> = edges.iter().map(|edge| edge.reach).collect();
            assert_eq!(reaches, reaches_by_prim(&points, min_samples));
        }
    }
}
