//! BERTopic's pipeline: UMAP, then HDBSCAN.

use whyclust_density::{Hdbscan, Umap, hdbscan};
use whyclust_explain::Centroids;
use whyclust_kmeans::Tree;

use whyclust_context::{Context, Note, NoteKind, Setting};
use whyclust_space::Space;

use crate::error::{Error, Result};
use crate::map::{NEIGHBORS, Reduction, reduce};
use crate::options::{Clustering, Density};
use crate::partition::Partition;

pub(crate) fn cluster(
    space: &Space,
    k: Option<usize>,
    options: &Clustering,
    context: &Context,
) -> Result<Partition> {
    let Density { min_cluster_size, min_samples, dimensions, assign_outliers } = options.density;
    let reduction = Reduction {
        neighbors: options.neighbors.unwrap_or(NEIGHBORS),
        umap: Umap { dimensions, min_dist: 0.0, epochs: None, seed: space.seed },
        stage: "reducing",
        file: &space.file(&format!("layout-{dimensions}")),
        search_context: context,
    };
    let layout = reduce(space, &reduction, context)?;

    let config = Hdbscan { min_cluster_size, min_samples };
    let labels = context.stage("clustering", || hdbscan(layout.view(), &config).map_err(Error::from))?;
    let mut partition = Partition { labels, coordinates: Some(layout), ..Partition::default() };

    let clusters = partition.clusters();
    if clusters == 0 {
        let text = format!(
            "Found no dense group of {min_cluster_size} among the distinct texts ({}). The default method gives \
             every text a topic.",
            space.points()
        );
        context.note(
            Note::new(NoteKind::Choice, text).remedy(Setting::MinClusterSize, "Use that, or lower {}."),
        );
        partition.labels.fill(assign_outliers.then_some(0));
    } else if let Some(k) = k
        && k < clusters
    {
        // HDBSCAN takes no k, so its closest clusters are merged until k are left.
        let centroids = Centroids::fit(&space.vectors, &partition.labels, clusters);
        let merged_label = Tree::ward(centroids.means.view(), &vec![1; clusters])?.cut(k);
        for label in partition.labels.iter_mut().flatten() {
            *label = merged_label[*label];
        }
    }
    Ok(partition)
}
