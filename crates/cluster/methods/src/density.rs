//! BERTopic's pipeline: UMAP, then HDBSCAN.

use whyclust_density::{Hdbscan, Umap, hdbscan};
use whyclust_explain::Centroids;
use whyclust_kmeans::Tree;

use whyclust_context::{Context, Note, NoteKind, Setting};
use whyclust_space::Space;

use crate::error::{Error, Result};
use crate::map;
use crate::options::{Clustering, Density};
use crate::partition::Partition;

pub(crate) fn cluster(
    space: &Space,
    k: Option<usize>,
    options: &Clustering,
    context: &Context,
) -> Result<Partition> {
    let Density { min_cluster_size, min_samples, dimensions, assign_outliers } = options.density;
    let umap = Umap { dimensions, min_dist: 0.0, epochs: None, seed: space.seed };
    let points = map::reduce(space, options.neighbors.unwrap_or(map::NEIGHBORS), &umap, "reducing", context)?;
    let config = Hdbscan { min_cluster_size, min_samples };
    let labels = context.stage("clustering", || Ok::<_, Error>(hdbscan(points.view(), &config)?))?;
    let mut found = Partition { labels, coordinates: Some(points), ..Partition::default() };
    let count = found.clusters();
    if count == 0 {
        let text = format!(
            "Found no dense group of {min_cluster_size} among the distinct texts ({}). The default method gives \
             every text a topic.",
            space.points()
        );
        context.note(
            Note::new(NoteKind::Choice, text).remedy(Setting::MinClusterSize, "Use that, or lower {}."),
        );
        found.labels.fill(assign_outliers.then_some(0));
    } else if let Some(k) = k.filter(|&k| k < count) {
        let centroids = Centroids::fit(&space.vectors, &found.labels, count);
        let groups = Tree::ward(centroids.means.view(), &vec![1; count])?.cut(k);
        found.labels.iter_mut().flatten().for_each(|label| *label = groups[*label]);
    }
    Ok(found)
}
