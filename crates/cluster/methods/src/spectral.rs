//! The paper's method: k-means on the eigenvectors of a graph Laplacian.

use whyclust_kmeans::{Config, Points, kmeans};
use whyclust_similarity::{FullGraph, Rows};
use whyclust_spectral::{self as spectral, Affinity};

use whyclust_context::{Context, Note, NoteKind};
use whyclust_space::Space;

use crate::error::{Error, Result};
use crate::options::{Clustering, Graph, Spectral};
use crate::partition::{Cuts, Diagnostics, Partition};

const NEIGHBORS: usize = 10;

pub(crate) fn cluster(
    space: &Space,
    config: &Config,
    options: &Clustering,
    context: &Context,
) -> Result<Partition> {
    let Spectral { laplacian, eigenvectors, graph, negatives, shift, solver, .. } = options.spectral;
    let solve = |affinity: Affinity| {
        let settings = spectral::Config { k: config.k, laplacian, eigenvectors, solver, seed: space.seed };
        let found = context
            .stage("finding eigenvectors", || Ok::<_, Error>(spectral::embed(&affinity, &settings)?))?;
        context.stage("clustering", || {
            let labels = kmeans(Points::Dense(found.coordinates.view()), config)?.labels;
            let cuts = spectral::cuts(&affinity, &labels)?;
            let cuts = Some(Cuts { rcut: cuts.rcut, ncut: cuts.ncut, nrcut: cuts.nrcut });
            let diagnostics = Diagnostics { eigenvalues: found.eigenvalues, cuts, ..Diagnostics::default() };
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
        let text =
            format!("Raised c to {:.3}, the least that leaves no negative similarity.", full.constant());
        context.note(Note::new(NoteKind::Choice, text));
    }
    solve(Affinity::Operator { n: full.len(), apply: &|block| full.apply(block) })
}
