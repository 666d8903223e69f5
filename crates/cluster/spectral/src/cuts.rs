//! How much weight a partition cuts.

use ndarray::Array2;

use crate::affinity::Graph;
use crate::laplacian::CHUNK;
use crate::{Affinity, Error, Result};

/// Sums over clusters of the weight that leaves a cluster, divided by a measure of its size. Lower is better.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Cuts {
    /// Divided by its number of nodes.
    pub rcut: f64,
    /// Divided by its volume, the sum of its degrees. A cluster without edges adds nothing.
    pub ncut: f64,
    /// Divided by its volume plus its number of nodes.
    pub nrcut: f64,
}

/// RCut, NCut and NRCut of the partition that gives node `i` the cluster `labels[i]`.
pub fn cuts(affinity: &Affinity, labels: &[usize]) -> Result<Cuts> {
    let n = labels.len();
    let _span = tracing::info_span!("cuts", n).entered();
    let graph = Graph::new(affinity)?;
    if graph.len() != n {
        return Err(Error::Mismatch { nodes: graph.len(), given: n, what: "labels" });
    }
    let mut clusters = labels.to_vec();
    clusters.sort_unstable();
    clusters.dedup();
    let mut cuts = Cuts::default();
    for clusters in clusters.chunks(CHUNK) {
        let members =
            Array2::from_shape_fn((n, clusters.len()), |(i, j)| f64::from(labels[i] == clusters[j]));
        let links = graph.apply(members.view())?;
        for (members, links) in members.columns().into_iter().zip(links.columns()) {
            let cut = links.dot(&(1.0 - &members)).max(0.0);
            let size = members.sum();
            let volume = members.dot(&graph.degrees);
            cuts.rcut += cut / size;
            cuts.ncut += if volume > 0.0 { cut / volume } else { 0.0 };
            cuts.nrcut += cut / (volume + size);
        }
    }
    Ok(cuts)
}

/// Newman's assortativity: how much of a graph's weight lies inside the clusters, from 0 for what chance would put
/// there to 1 for all of it. The diagonal is ignored. `None` with one cluster, or no edges.
pub fn separation(graph: sprs::CsMatView<f32>, labels: &[usize]) -> Result<Option<f64>> {
    if graph.shape() != (labels.len(), labels.len()) {
        return Err(Error::Mismatch { nodes: graph.rows(), given: labels.len(), what: "labels" });
    }
    let clusters = labels.iter().max().map_or(0, |last| last + 1);
    let mut volumes = vec![0.0; clusters];
    let mut inside = 0.0;
    for (&weight, (from, to)) in graph.iter().filter(|(_, (from, to))| from != to) {
        volumes[labels[from]] += f64::from(weight);
        inside += if labels[from] == labels[to] { f64::from(weight) } else { 0.0 };
    }
    volumes.retain(|&volume| volume > 0.0);
    let total: f64 = volumes.iter().sum();
    let by_chance: f64 = volumes.iter().map(|volume| (volume / total).powi(2)).sum();
    let is_defined = volumes.len() > 1 && total > 0.0;
    Ok(is_defined.then(|| (inside / total - by_chance) / (1.0 - by_chance)))
}
