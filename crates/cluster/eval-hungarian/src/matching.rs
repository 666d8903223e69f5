//! The one-to-one matching of classes to clusters.

use pathfinding::{kuhn_munkres::kuhn_munkres, matrix::Matrix};

use crate::Table;

/// F1 breaks ties in steps of one part in this many.
const F1_STEPS: i128 = 1 << 48;

/// The matching with the most rows right and, among those, the best F1.
pub(crate) fn best(table: &Table, matchable: usize) -> Vec<Option<usize>> {
    let used = |sizes: &[usize]| (0..sizes.len()).filter(|&id| sizes[id] > 0).collect::<Vec<_>>();
    let (classes, clusters) = (used(&table.class_sizes), used(&table.cluster_sizes[..matchable]));
    let mut matching = vec![None; table.class_sizes.len()];
    let (few, many) = (classes.len().min(clusters.len()), classes.len().max(clusters.len()));
    if few == 0 {
        return matching;
    }
    // The solver wants no more rows than columns.
    let pair = |(row, column): (usize, usize)| {
        if classes.len() == few { (classes[row], clusters[column]) } else { (classes[column], clusters[row]) }
    };
    // One more row right outweighs the F1 of all pairs together.
    let row_worth = F1_STEPS * (few as i128 + 1);
    let weights = Matrix::from_fn(few, many, |cell| {
        let (class, cluster) = pair(cell);
        table.cells[class][cluster] as i128 * row_worth + (table.f1(class, cluster) * F1_STEPS as f64) as i128
    });
    for (class, cluster) in kuhn_munkres(&weights).1.into_iter().enumerate().map(pair) {
        matching[class] = (table.cells[class][cluster] > 0).then_some(cluster);
    }
    matching
}
