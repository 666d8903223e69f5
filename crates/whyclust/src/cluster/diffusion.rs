//! The default method: smooth the vectors over their neighbour graph, then cut a Ward tree of micro-clusters.

use ndarray::s;
use whyclust_kmeans::{Config, Points, Tree, kmeans, refine, silhouettes};
use whyclust_spectral::{Diffusion, diffuse};

use super::Partition;
use crate::{Context, Options, Result, Space};

const MOST_MICRO_CLUSTERS: usize = 400;
const SILHOUETTE_SAMPLE: usize = 2000;

pub(super) fn cluster(
    space: &Space,
    k: Option<usize>,
    options: &Options,
    context: &Context,
) -> Result<Partition> {
    let n = space.points();
    if n < 3 || k == Some(1) {
        return Ok(Partition::new((0..n).map(|point| point % k.unwrap_or(1)).collect(), None));
    }
    let neighbors = options.neighbors.unwrap_or((n / 20).clamp(2, 10));
    let graph = space.neighbors(neighbors, context)?.graph();
    let steps = (n / 30).min(8);
    let z = context.stage("diffusing", || {
        Ok::<_, crate::Error>(diffuse(graph.view(), space.dense()?, &Diffusion { steps, dimensions: 128 })?)
    })?;
    context.stage("clustering", || {
        let points = Points::Dense(z.view());
        let count = (n / 8).clamp(n.min(40), MOST_MICRO_CLUSTERS).max(k.unwrap_or(0));
        let micro = kmeans(
            points,
            &Config { restarts: 1, iterations: 15, seed: options.seed, ..Config::new(count) },
        )?;
        let tree = Tree::ward(micro.centres.view(), &micro.sizes)?;
        let k = match k {
            Some(k) => k,
            None => {
                let sample = n.min(SILHOUETTE_SAMPLE);
                let scores = silhouettes(z.slice(s![..sample, ..]), &micro.labels[..sample], &tree)?;
                (2..scores.len()).rev().max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(1)
            }
        };
        let cut = tree.cut(k);
        let labels: Vec<usize> = micro.labels.iter().map(|&leaf| cut[leaf]).collect();
        let labels = refine(points, &labels, 20)?.labels;
        Ok(Partition::new(labels, Some(z)))
    })
}
