//! Which texts to code next.

use std::cmp::Reverse;

use ndarray::ArrayView2;
use whyclust_kmeans::{Config, Error, Points, kmeans};

/// The point of a cluster that is nearest to its centre, of those that are not done.
#[derive(Debug, Clone, Copy)]
struct Typical {
    point: usize,
    similarity: f32,
}

/// Up to `count` points that are not `done`, each the most typical of a small cluster, the largest clusters first. Clusters
/// that hold a point which is done come last.
pub fn ask(vectors: ArrayView2<f32>, done: &[bool], count: usize, seed: u64) -> Result<Vec<usize>, Error> {
    let done_count = done.iter().filter(|&&is_done| is_done).count();
    let cluster_count = (count + done_count).min(vectors.nrows());
    if cluster_count == 0 {
        return Ok(Vec::new());
    }
    let config = Config { restarts: 1, iterations: 8, seed, ..Config::new(cluster_count) };
    let clustering = kmeans(Points::Dense(vectors), &config)?;

    let mut typical: Vec<Option<Typical>> = vec![None; cluster_count];
    let mut is_answered = vec![false; cluster_count];
    for (point, &cluster) in clustering.labels.iter().enumerate() {
        if done[point] {
            is_answered[cluster] = true;
            continue;
        }
        let similarity = vectors.row(point).dot(&clustering.centres.row(cluster));
        if typical[cluster].is_none_or(|best| similarity > best.similarity) {
            typical[cluster] = Some(Typical { point, similarity });
        }
    }
    let mut order: Vec<usize> = (0..cluster_count).collect();
    order.sort_by_key(|&cluster| (is_answered[cluster], Reverse(clustering.sizes[cluster])));
    Ok(order.into_iter().filter_map(|cluster| Some(typical[cluster]?.point)).take(count).collect())
}
