//! Which texts to code next.

use ndarray::ArrayView2;
use whyclust_kmeans::{Config, Error, Points, kmeans};

/// Up to `count` rows that are not `done`, each the most typical of a small cluster, the largest clusters first. Clusters
/// that hold a row which is done come last.
pub fn ask(rows: ArrayView2<f32>, done: &[bool], count: usize, seed: u64) -> Result<Vec<usize>, Error> {
    let clusters = (count + done.iter().filter(|&&done| done).count()).min(rows.nrows());
    if clusters == 0 {
        return Ok(Vec::new());
    }
    let found =
        kmeans(Points::Dense(rows), &Config { restarts: 1, iterations: 8, seed, ..Config::new(clusters) })?;
    let (mut typical, mut answered) = (vec![None::<(f32, usize)>; clusters], vec![false; clusters]);
    for (row, &cluster) in found.labels.iter().enumerate() {
        let likeness = rows.row(row).dot(&found.centres.row(cluster));
        answered[cluster] |= done[row];
        if !done[row] && typical[cluster].is_none_or(|(best, _)| likeness > best) {
            typical[cluster] = Some((likeness, row));
        }
    }
    let mut order: Vec<usize> = (0..clusters).collect();
    order.sort_by_key(|&cluster| (answered[cluster], std::cmp::Reverse(found.sizes[cluster])));
    Ok(order.into_iter().filter_map(|cluster| Some(typical[cluster]?.1)).take(count).collect())
}
