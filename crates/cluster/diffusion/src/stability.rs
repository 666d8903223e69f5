//! Whether a topic comes back when half of the texts are clustered alone.

use std::collections::BTreeMap;

use rayon::prelude::*;
use whyclust_context::Context;
use whyclust_space::{Error, Space};

use crate::config::Config;
use crate::cut::cluster;

const POINTS_A_TOPIC: usize = 25;

/// For each of `count` topics, the Jaccard overlap with its best match when two disjoint halves are each clustered
/// alone, as a mean over the halves that have at least two of its points.
pub fn stability(
    space: &Space,
    topics: &[Option<usize>],
    count: usize,
    config: &Config,
) -> Result<Vec<Option<f64>>, Error> {
    let size = (space.points() / 2).min(config.stability_sample.max(POINTS_A_TOPIC * count));
    if count < 2 || size < 2 * count {
        return Ok(vec![None; count]);
    }
    let quick = Config { trees: 1, judges: false, ..config.clone() };
    // The points are in the order of their hashes, so a range of them is a fair sample.
    let overlaps = [0, size].into_par_iter().map(|start| {
        let points: Vec<usize> = (start..start + size).collect();
        let mut sizes = vec![0usize; count];
        points.iter().filter_map(|&point| topics[point]).for_each(|topic| sizes[topic] += 1);
        let k = sizes.iter().filter(|&&size| size > 0).count().max(1);
        let found = cluster(&space.select(&points), Some(k), &quick, &Context::default())?.labels;
        let (mut shared, mut found_sizes) = (BTreeMap::<(usize, usize), usize>::new(), vec![0; k]);
        for (topic, cluster) in
            topics[start..].iter().zip(found).filter_map(|(topic, cluster)| topic.zip(Some(cluster)))
        {
            *shared.entry((topic, cluster)).or_default() += 1;
            found_sizes[cluster] += 1;
        }
        let mut best = vec![None::<f64>; count];
        for ((topic, cluster), both) in shared.into_iter().filter(|((topic, _), _)| sizes[*topic] > 1) {
            let overlap = both as f64 / (sizes[topic] + found_sizes[cluster] - both) as f64;
            best[topic] = Some(best[topic].map_or(overlap, |so_far| so_far.max(overlap)));
        }
        Ok(best)
    });
    let halves: Vec<Vec<Option<f64>>> = overlaps.collect::<Result<_, Error>>()?;
    let mean = |(a, b): (&Option<f64>, &Option<f64>)| Some(a.or(*b)?.midpoint(b.or(*a)?));
    Ok(halves[0].iter().zip(&halves[1]).map(mean).collect())
}
