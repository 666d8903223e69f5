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
    let (n, min_size) = (points.nrows(), config.min_cluster_size);
    let _span = tracing::info_span!("hdbscan", n, min_size).entered();
    let min_samples = config.min_samples.unwrap_or(min_size);
    check_setting(min_size >= 2, "the minimum cluster size", min_size as f64, "at least 2")?;
    check_setting(min_samples >= 1, "the minimum number of samples", min_samples as f64, "at least 1")?;
    check_finite(points)?;
    if n / 2 < min_size {
        return Ok(vec![None; n]);
    }
    let (clusters, homes) = condense(&spanning_tree(points, min_samples.min(n - 1)), min_size);
    let chosen = choose(&clusters);
    Ok(renumber(homes.iter().map(|&home| chosen[home]).collect(), clusters.len()))
}

/// A branch of at least the minimum size. The first is the root, and each comes after its parent.
struct Cluster {
    parent: usize,
    /// The density, one over the distance, at which it split off.
    birth: f64,
    /// The sum over its points of how far above `birth` they stayed in it.
    stability: f64,
}

/// The tree of clusters, and the last cluster that each point was in.
fn condense(edges: &[Edge], min_size: usize) -> (Vec<Cluster>, Vec<usize>) {
    let n = edges.len() + 1;
    // Single linkage: nodes below n are points, and node n + i is made by edge i.
    let (mut sets, mut sizes, mut merges) = (Sets::new(2 * n - 1), vec![1; n], Vec::with_capacity(n));
    for edge in edges {
        let sides = edge.ends.map(|end| sets.root(end));
        sides.iter().for_each(|&side| sets.attach(side, sizes.len()));
        sizes.push(sizes[sides[0]] + sizes[sides[1]]);
        merges.push(sides);
    }
    let mut clusters = vec![Cluster { parent: 0, birth: 0.0, stability: 0.0 }];
    let (mut homes, mut fallen) = (vec![0; 2 * n - 1], vec![false; 2 * n - 1]);
    for (step, (sides, edge)) in merges.iter().zip(edges).enumerate().rev() {
        let (home, gone) = (homes[n + step], fallen[n + step]);
        let density = edge.reach.sqrt().recip().min(DENSEST);
        // Equal points leave together: they are never split into two clusters.
        let lasts = |side: usize| !gone && edge.reach > 0.0 && sizes[side] >= min_size;
        let splits = lasts(sides[0]) && lasts(sides[1]);
        for &side in sides {
            (homes[side], fallen[side]) = (home, !lasts(side));
            if splits || (fallen[side] && !gone) {
                clusters[home].stability += (density - clusters[home].birth) * sizes[side] as f64;
            }
            if splits {
                homes[side] = clusters.len();
                clusters.push(Cluster { parent: home, birth: density, stability: 0.0 });
            }
        }
    }
    homes.truncate(n);
    (clusters, homes)
}

/// For each cluster, the chosen one that holds it. The chosen are disjoint and have the most stability.
fn choose(clusters: &[Cluster]) -> Vec<Option<usize>> {
    let mut below = vec![0.0; clusters.len()];
    for (id, cluster) in clusters.iter().enumerate().skip(1).rev() {
        below[cluster.parent] += cluster.stability.max(below[id]);
    }
    let mut chosen = vec![None; clusters.len()];
    for (id, cluster) in clusters.iter().enumerate().skip(1) {
        chosen[id] = chosen[cluster.parent].or((cluster.stability >= below[id]).then_some(id));
    }
    chosen
}

fn renumber(labels: Vec<Option<usize>>, ids: usize) -> Vec<Option<usize>> {
    let (mut sizes, mut order) = (vec![0_usize; ids], Vec::new());
    for &id in labels.iter().flatten() {
        order.extend((sizes[id] == 0).then_some(id));
        sizes[id] += 1;
    }
    order.sort_by_key(|&id| Reverse(sizes[id]));
    let mut ranks = vec![0; ids];
    order.iter().enumerate().for_each(|(rank, &id)| ranks[id] = rank);
    labels.into_iter().map(|label| label.map(|id| ranks[id])).collect()
}
