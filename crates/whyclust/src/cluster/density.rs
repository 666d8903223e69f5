//! BERTopic's pipeline: UMAP, then HDBSCAN.

use whyclust_density::{Hdbscan, Umap, hdbscan};
use whyclust_explain::Centroids;
use whyclust_kmeans::Tree;

use super::Partition;
use crate::{Context, Density, Error, Options, Result, Space, map};

pub(super) fn cluster(
    space: &Space,
    k: Option<usize>,
    options: &Options,
    context: &Context,
) -> Result<Partition> {
    let Density { min_cluster_size, min_samples, dimensions, assign_outliers } = options.density;
    let umap = Umap { dimensions, min_dist: 0.0, epochs: None, seed: options.seed };
    let points = map::reduce(space, options.neighbors.unwrap_or(map::NEIGHBORS), &umap, "reducing", context)?;
    let config = Hdbscan { min_cluster_size, min_samples };
    let labels = context.stage("clustering", || Ok::<_, Error>(hdbscan(points.view(), &config)?))?;
    let mut found = Partition { labels, coordinates: Some(points), ..Partition::default() };
    let count = found.clusters();
    if count == 0 {
        context.note(format!(
            "Found no dense group of {min_cluster_size} among the distinct texts ({}). Lower --min-cluster-size, or \
             leave out --method density to give every text a topic.",
            space.points()
        ));
        found.labels.fill(assign_outliers.then_some(0));
    } else if let Some(k) = k.filter(|&k| k < count) {
        let centroids = Centroids::fit(&space.vectors, &found.labels, count);
        let groups = Tree::ward(centroids.means.view(), &vec![1; count])?.cut(k);
        found.labels.iter_mut().flatten().for_each(|label| *label = groups[*label]);
    }
    Ok(found)
}
