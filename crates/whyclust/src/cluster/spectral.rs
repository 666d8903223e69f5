//! The paper's method: k-means on the eigenvectors of a graph Laplacian.

use whyclust_kmeans::{Config, Points, kmeans};
use whyclust_similarity::{FullGraph, Rows};
use whyclust_spectral::{self as spectral, Affinity};

use super::{Diagnostics, Partition};
use crate::{Context, Error, Graph, Options, Result, Space, Spectral};

const NEIGHBORS: usize = 10;

pub(super) fn cluster(
    space: &Space,
    config: &Config,
    options: &Options,
    context: &Context,
) -> Result<Partition> {
    let Spectral { laplacian, eigenvectors, graph, negatives, shift, solver, .. } = options.spectral;
    let solve = |affinity: Affinity| {
        let settings = spectral::Config { k: config.k, laplacian, eigenvectors, solver, seed: options.seed };
        let found = context
            .stage("finding eigenvectors", || Ok::<_, Error>(spectral::embed(&affinity, &settings)?))?;
        context.stage("clustering", || {
            let labels = kmeans(Points::Dense(found.coordinates.view()), config)?.labels;
            let cuts = spectral::cuts(&affinity, &labels)?;
            let (rcut, ncut, nrcut) = (Some(cuts.rcut), Some(cuts.ncut), Some(cuts.nrcut));
            let diagnostics =
                Diagnostics { eigenvalues: found.eigenvalues, rcut, ncut, nrcut, ..Diagnostics::default() };
            Ok(Partition { diagnostics, ..Partition::new(labels, Some(found.coordinates)) })
        })
    };
    if graph == Graph::Knn {
        return solve(Affinity::Sparse(
            space.neighbors(options.neighbors.unwrap_or(NEIGHBORS), context)?.graph().view(),
        ));
    }
    let rows = match space.rows() {
        Points::Dense(dense) => Rows::Dense(dense),
        Points::Sparse(sparse) => Rows::Sparse(sparse),
    };
    let full =
        context.stage("building the graph", || Ok::<_, Error>(FullGraph::new(rows, negatives, shift)?))?;
    if full.constant() != shift {
        context.note(format!(
            "Raised c to {:.3}, the least that leaves no negative similarity.",
            full.constant()
        ));
    }
    solve(Affinity::Operator { n: full.len(), apply: &|block| full.apply(block) })
}
