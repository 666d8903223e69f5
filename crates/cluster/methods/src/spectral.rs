//! The paper's method: k-means on the eigenvectors of a graph Laplacian.

use whyclust_kmeans::{Config, Points, kmeans};
use whyclust_similarity::{FullGraph, Rows};
use whyclust_spectral::{self as spectral, Affinity};

use whyclust_context::{Context, Note, NoteKind};
use whyclust_space::Space;

use crate::error::{Error, Result};
use crate::options::{Clustering, Graph, Spectral};
use crate::partition::{Cuts, Diagnostics, Partition};

/// The default size of a neighbourhood in [`Graph::Knn`].
const NEIGHBORS: usize = 10;

pub(crate) fn cluster(
    space: &Space,
    config: &Config,
    options: &Clustering,
    context: &Context,
) -> Result<Partition> {
    let settings = &options.spectral;
    match settings.graph {
        Graph::Knn => {
            let graph = space.neighbors(options.neighbors.unwrap_or(NEIGHBORS), context)?.graph();
            cut_graph(&Affinity::Sparse(graph.view()), space.seed, config, settings, context)
        }
        Graph::Full => {
            let graph = full_graph(space, settings, context)?;
            let affinity = Affinity::Operator { n: graph.len(), apply: &|block| graph.apply(block) };
            cut_graph(&affinity, space.seed, config, settings, context)
        }
    }
}

/// The graph of all pairs of points, with a note if its constant had to be raised.
fn full_graph<'a>(space: &'a Space, settings: &Spectral, context: &Context) -> Result<FullGraph<'a>> {
    let rows = match space.rows() {
        Points::Dense(dense) => Rows::Dense(dense),
        Points::Sparse(sparse) => Rows::Sparse(sparse),
    };
    let graph = context.stage("building the graph", || {
        FullGraph::new(rows, settings.negatives, settings.shift).map_err(Error::from)
    })?;
    if graph.constant() != settings.shift {
        let text =
            format!("Raised c to {:.3}, the least that leaves no negative similarity.", graph.constant());
        context.note(Note::new(NoteKind::Choice, text));
    }
    Ok(graph)
}

/// Embeds the nodes of a graph, and runs k-means with `config` on their coordinates.
fn cut_graph(
    affinity: &Affinity,
    seed: u64,
    config: &Config,
    settings: &Spectral,
    context: &Context,
) -> Result<Partition> {
    let Spectral { laplacian, eigenvectors, solver, .. } = *settings;
    let embedding_config = spectral::Config { k: config.k, laplacian, eigenvectors, solver, seed };
    let embedding = context.stage("finding eigenvectors", || {
        spectral::embed(affinity, &embedding_config).map_err(Error::from)
    })?;
    context.stage("clustering", || {
        let labels = kmeans(Points::Dense(embedding.coordinates.view()), config)?.labels;
        let spectral::Cuts { rcut, ncut, nrcut } = spectral::cuts(affinity, &labels)?;
        let diagnostics = Diagnostics {
            eigenvalues: embedding.eigenvalues,
            cuts: Some(Cuts { rcut, ncut, nrcut }),
            ..Diagnostics::default()
        };
        Ok(Partition { diagnostics, ..Partition::new(labels, Some(embedding.coordinates)) })
    })
}
