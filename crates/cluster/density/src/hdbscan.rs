//! HDBSCAN's clusters: the most lasting branches of the spanning tree.

use std::cmp::Reverse;

use ndarray::ArrayView2;

use crate::spanning::{Edge, Sets, spanning_tree};
use crate::{Result, check_finite, check_setting};

/// The density at distance zero: above that of any two different `f32` points, and safe to add up.
const DENSEST: f64 = 1e100;

/// Settings of [`hdbscan`]. The defaults are BERTopic's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hdbscan {
    /// The fewest points of a cluster, at least 2.
    pub min_cluster_size: usize,
    /// A point's density is judged by its distance to this many other points; `None` is `min_cluster_size`.
    /// That is how the Python `hdbscan` package counts. scikit-learn includes the point, so it needs one more.
    pub min_samples: Option<usize>,
}

impl Default for Hdbscan {
    fn default() -> Self {
        Self { min_cluster_size: 10, min_samples: None }
    }
}

/// Finds the dense regions of `points` by Euclidean distance and excess of mass, with `None` for outliers.
///
/// Clusters are numbered by falling size, then by their first row. The whole set never counts as a cluster,
/// so points that do not split in two are all outliers.
pub fn hdbscan(points: ArrayView2<f32>, config: &Hdbscan) -> Result<Vec<Option<usize>>> {
    let n = points.nrows();
    let min_size = config.min_cluster_size;
    let _span = tracing::info_span!("hdbscan", n, min_size).entered();
    let min_samples = config.min_samples.unwrap_or(min_size);
    check_setting(min_size >= 2, "the minimum cluster size", min_size as f64, "at least 2")?;
    check_setting(min_samples >= 1, "the minimum number of samples", min_samples as f64, "at least 1")?;
    check_finite(points)?;
    if n / 2 < min_size {
        return Ok(vec![None; n]);
    }
    let edges = spanning_tree(points, min_samples.min(n - 1));
    let CondensedTree { clusters, homes } = condense(&edges, min_size);
    let chosen = choose(&clusters);
    let labels = homes.iter().map(|&home| chosen[home]).collect();
    Ok(renumber(labels, clusters.len()))
}

/// A branch of at least the minimum size. The first is the root, and each comes after its parent.
struct Cluster {
    parent: usize,
    /// The density, one over the distance, at which it split off.
    birth: f64,
    /// The sum over its points of how far above `birth` they stayed in it.
    stability: f64,
}

/// The single-linkage tree of `n` points. Nodes below `n` are the points, and node `n + i` is made by edge `i`.
struct Linkage {
    /// The two nodes that each edge joins.
    children: Vec<[usize; 2]>,
    /// The points under each node.
    sizes: Vec<usize>,
}

impl Linkage {
    /// Takes the edges of a spanning tree, shortest first.
    fn new(edges: &[Edge]) -> Self {
        let n = edges.len() + 1;
        let mut sets = Sets::new(2 * n - 1);
        let mut sizes = vec![1; n];
        let mut children = Vec::with_capacity(n);
        for edge in edges {
            let [left, right] = edge.ends.map(|end| sets.root(end));
            let node = sizes.len();
            sets.attach(left, node);
            sets.attach(right, node);
            sizes.push(sizes[left] + sizes[right]);
            children.push([left, right]);
        }
        Self { children, sizes }
    }
}

/// The single-linkage tree without its branches of less than the minimum size.
struct CondensedTree {
    clusters: Vec<Cluster>,
    /// The last cluster that each point was in.
    homes: Vec<usize>,
}

/// Cuts the edges from the longest down. A cut with two large sides makes two clusters; a small side only falls out.
fn condense(edges: &[Edge], min_size: usize) -> CondensedTree {
    let n = edges.len() + 1;
    let Linkage { children, sizes } = Linkage::new(edges);
    let mut clusters = vec![Cluster { parent: 0, birth: 0.0, stability: 0.0 }];
    // For each node, the last cluster that it was in, and whether it has fallen out of that.
    let mut homes = vec![0; 2 * n - 1];
    let mut has_fallen = vec![false; 2 * n - 1];
    for (step, (sides, edge)) in children.iter().zip(edges).enumerate().rev() {
        let home = homes[n + step];
        let had_fallen = has_fallen[n + step];
        let density = edge.reach.sqrt().recip().min(DENSEST);
        // Equal points leave together: they are never split into two clusters.
        let lasts = |side: usize| !had_fallen && edge.reach > 0.0 && sizes[side] >= min_size;
        let splits = lasts(sides[0]) && lasts(sides[1]);
        for &side in sides {
            homes[side] = home;
            has_fallen[side] = !lasts(side);
            let falls_now = has_fallen[side] && !had_fallen;
            if splits || falls_now {
                clusters[home].stability += (density - clusters[home].birth) * sizes[side] as f64;
            }
            if splits {
                homes[side] = clusters.len();
                clusters.push(Cluster { parent: home, birth: density, stability: 0.0 });
            }
        }
    }
    homes.truncate(n);
    CondensedTree { clusters, homes }
}

/// For each cluster, the chosen one that holds it. The chosen are disjoint and have the most stability.
fn choose(clusters: &[Cluster]) -> Vec<Option<usize>> {
    // The most stability that the descendants of each cluster can have together.
    let mut best_below = vec![0.0; clusters.len()];
    for (id, cluster) in clusters.iter().enumerate().skip(1).rev() {
        best_below[cluster.parent] += cluster.stability.max(best_below[id]);
    }
    let mut chosen = vec![None; clusters.len()];
    for (id, cluster) in clusters.iter().enumerate().skip(1) {
        chosen[id] = match chosen[cluster.parent] {
            Some(ancestor) => Some(ancestor),
            None if cluster.stability >= best_below[id] => Some(id),
            None => None,
        };
    }
    chosen
}

/// Numbers the clusters, whose ids are below `id_count`, from 0 by falling size, then by their first row.
fn renumber(labels: Vec<Option<usize>>, id_count: usize) -> Vec<Option<usize>> {
    let mut sizes = vec![0_usize; id_count];
    let mut order = Vec::new();
    for &id in labels.iter().flatten() {
        if sizes[id] == 0 {
            order.push(id);
        }
        sizes[id] += 1;
    }
    order.sort_by_key(|&id| Reverse(sizes[id]));
    let mut ranks = vec![0; id_count];
    for (rank, &id) in order.iter().enumerate() {
        ranks[id] = rank;
    }
    labels.into_iter().map(|label| label.map(|id| ranks[id])).collect()
}
