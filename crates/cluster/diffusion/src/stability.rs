//! Whether a topic comes back when half of the texts are clustered alone.

use std::collections::BTreeMap;

use rayon::prelude::*;
use whyclust_context::Context;
use whyclust_space::{Error, Space};

use crate::config::Config;
use crate::cut::cluster;

/// A half may exceed [`Config::stability_sample`] to have this many points for each topic.
const POINTS_PER_TOPIC: usize = 25;

/// For each of `count` topics, the Jaccard overlap with its best match when two disjoint halves are each clustered
/// alone, as a mean over the halves that have at least two of its points.
pub fn stability(
    space: &Space,
    topics: &[Option<usize>],
    count: usize,
    config: &Config,
) -> Result<Vec<Option<f64>>, Error> {
    let half_size = (space.points() / 2).min(config.stability_sample.max(POINTS_PER_TOPIC * count));
    if count < 2 || half_size < 2 * count {
        return Ok(vec![None; count]);
    }
    let quick_config = Config { trees: 1, judges: false, ..config.clone() };
    // The points are in the order of their hashes, so a range of them is a fair sample.
    let halves = [0..half_size, half_size..2 * half_size].into_par_iter().map(|half| {
        let points: Vec<usize> = half.clone().collect();
        best_overlaps(&space.select(&points), &topics[half], count, &quick_config)
    });
    let halves: Vec<Vec<Option<f64>>> = halves.collect::<Result<_, Error>>()?;

    let means = halves[0].iter().zip(&halves[1]).map(|(&first, &second)| match (first, second) {
        (Some(first), Some(second)) => Some(first.midpoint(second)),
        _ => first.or(second),
    });
    Ok(means.collect())
}

/// Clusters one half alone, and gives each topic that has at least two points in it its best Jaccard overlap with a
/// cluster. `topics` has the topic of each of the half's points.
fn best_overlaps(
    half: &Space,
    topics: &[Option<usize>],
    count: usize,
    config: &Config,
) -> Result<Vec<Option<f64>>, Error> {
    let mut topic_sizes = vec![0usize; count];
    for &topic in topics.iter().flatten() {
        topic_sizes[topic] += 1;
    }
    let k = topic_sizes.iter().filter(|&&size| size > 0).count().max(1);
    let clusters = cluster(half, Some(k), config, &Context::default())?.labels;

    let mut shared_points: BTreeMap<(usize, usize), usize> = BTreeMap::new();
    let mut cluster_sizes = vec![0; k];
    for (&topic, cluster) in topics.iter().zip(clusters) {
        let Some(topic) = topic else { continue };
        *shared_points.entry((topic, cluster)).or_default() += 1;
        cluster_sizes[cluster] += 1;
    }

    let mut best: Vec<Option<f64>> = vec![None; count];
    for ((topic, cluster), shared) in shared_points {
        if topic_sizes[topic] > 1 {
            let overlap = shared as f64 / (topic_sizes[topic] + cluster_sizes[cluster] - shared) as f64;
            best[topic] = Some(best[topic].map_or(overlap, |so_far| so_far.max(overlap)));
        }
    }
    Ok(best)
}
