//! The one-to-one matching of classes to clusters.

use pathfinding::{kuhn_munkres::kuhn_munkres, matrix::Matrix};

use crate::Table;

/// F1 breaks ties in steps of one part in this many.
const F1_STEPS: i128 = 1 << 48;

/// The ids whose size is not zero.
fn used_ids(sizes: &[usize]) -> Vec<usize> {
    (0..sizes.len()).filter(|&id| sizes[id] > 0).collect()
}

/// Each class's cluster among the first `matchable`, in the matching with the most rows right and, among those, the
/// best F1.
pub(crate) fn best(table: &Table, matchable: usize) -> Vec<Option<usize>> {
    let classes = used_ids(&table.class_sizes);
    let clusters = used_ids(&table.cluster_sizes[..matchable]);
    let mut matching = vec![None; table.class_sizes.len()];
    if classes.is_empty() || clusters.is_empty() {
        return matching;
    }

    // The solver wants no more rows than columns, so its rows are the classes or the clusters, whichever are fewer.
    let height = classes.len().min(clusters.len());
    let width = classes.len().max(clusters.len());
    let class_and_cluster = |row: usize, column: usize| {
        if classes.len() == height {
            (classes[row], clusters[column])
        } else {
            (classes[column], clusters[row])
        }
    };

    // One more row right outweighs the F1 of all pairs together.
    let row_worth = F1_STEPS * (height as i128 + 1);
    let weights = Matrix::from_fn(height, width, |(row, column)| {
        let (class, cluster) = class_and_cluster(row, column);
        let tie_break = (table.f1(class, cluster) * F1_STEPS as f64) as i128;
        table.cells[class][cluster] as i128 * row_worth + tie_break
    });

    let (_, column_of_row) = kuhn_munkres(&weights);
    for (row, column) in column_of_row.into_iter().enumerate() {
        let (class, cluster) = class_and_cluster(row, column);
        if table.cells[class][cluster] > 0 {
            matching[class] = Some(cluster);
        }
    }
    matching
}
