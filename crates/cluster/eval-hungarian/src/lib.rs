//! Scores a clustering against known classes.
//!
//! With `n(i, j)` rows in class `i` and cluster `j`, the Hungarian method finds the one-to-one matching `m`
//! with the largest `Σ n(i, m(i))`. Accuracy is that sum over `n`, and F1 is the mean over classes of
//! `2 n(i, m(i)) / (|class i| + |cluster m(i)|)`. NMI, AMI and ARI need no matching and follow scikit-learn.
//!
//! For `r` classes and `c ≥ r` clusters the cost is at most `O(n + r² c)` time and `O(r c)` memory.
//!
//! ```
//! let scores = whyclust_eval_hungarian::score(&[0, 0, 1, 1], &[1, 1, 0, 2])?;
//! assert_eq!(scores.accuracy, 0.75);
//! assert_eq!(scores.matching[0], Some(1));
//! # Ok::<(), whyclust_eval_hungarian::Error>(())
//! ```

mod agreement;
mod matching;

/// The most cells (classes times clusters) that a confusion table may have.
pub const MAX_CELLS: usize = 10_000_000;

/// Why two labelings could not be compared.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The labelings differ in length.
    #[error("there are {classes} class labels but {clusters} cluster labels; give one of each for every row")]
    Mismatch {
        /// The length of the first.
        classes: usize,
        /// The length of the second.
        clusters: usize,
    },
    /// There are no rows.
    #[error("there are no labelled rows to score; check the label column")]
    Empty,
    /// The table would pass [`MAX_CELLS`].
    #[error(
        "{classes} classes by {clusters} clusters is too large a table to score (the limit is {MAX_CELLS} \
         cells); check that the labels are classes, not row identifiers"
    )]
    TooLarge {
        /// The table's rows.
        classes: usize,
        /// The table's columns.
        clusters: usize,
    },
}

/// The result of this crate's functions.
pub type Result<T> = std::result::Result<T, Error>;

/// How well clusters agree with classes. Every score is 1 for a perfect match.
#[derive(Debug, Clone, PartialEq)]
pub struct Scores {
    /// The share of rows in the cluster that is matched to their class.
    pub accuracy: f64,
    /// The mean F1 of the classes that have rows; an unmatched class counts as 0.
    pub f1: f64,
    /// Mutual information over the arithmetic mean of the two entropies.
    pub nmi: f64,
    /// NMI adjusted for chance.
    pub ami: f64,
    /// The adjusted Rand index.
    pub ari: f64,
    /// Row counts, as `confusion[class][cluster]`.
    pub confusion: Vec<Vec<usize>>,
    /// Each class's cluster, unless it was left without one that holds any of its rows.
    pub matching: Vec<Option<usize>>,
}

/// Scores `clusters` against `classes`. Both hold one small id a row, used as an index into the table.
///
/// Among matchings of equal accuracy the one with the best F1 is taken, so no score depends on numbering.
pub fn score(classes: &[usize], clusters: &[usize]) -> Result<Scores> {
    evaluate(classes, clusters, id_count(clusters.iter()))
}

/// Like [`score`], with `None` for outliers.
///
/// If there are any, they form one extra last cluster in NMI, AMI, ARI and the confusion table. That cluster
/// is never matched to a class, so every outlier counts as an error in accuracy and F1.
pub fn score_with_outliers(classes: &[usize], clusters: &[Option<usize>]) -> Result<Scores> {
    let outlier_id = id_count(clusters.iter().flatten());
    let clusters: Vec<_> = clusters.iter().map(|cluster| cluster.unwrap_or(outlier_id)).collect();
    evaluate(classes, &clusters, outlier_id)
}

/// The adjusted Rand index of two labelings. It builds no table, so any ids will do.
pub fn ari(a: &[usize], b: &[usize]) -> Result<f64> {
    check_lengths(a, b)?;
    let cells = group_sizes(a.iter().zip(b));
    Ok(agreement::adjusted_rand(&cells, &group_sizes(a.iter()), &group_sizes(b.iter())))
}

/// How often each distinct label occurs.
fn group_sizes<T: Ord>(labels: impl Iterator<Item = T>) -> Vec<usize> {
    let mut labels: Vec<T> = labels.collect();
    labels.sort_unstable();
    labels.chunk_by(T::eq).map(<[T]>::len).collect()
}

fn id_count<'a>(ids: impl Iterator<Item = &'a usize>) -> usize {
    ids.max().map_or(0, |last| last.saturating_add(1))
}

fn check_lengths(classes: &[usize], clusters: &[usize]) -> Result<()> {
    if classes.len() != clusters.len() {
        return Err(Error::Mismatch { classes: classes.len(), clusters: clusters.len() });
    }
    if classes.is_empty() {
        return Err(Error::Empty);
    }
    Ok(())
}

/// A confusion table with its margins.
struct Table {
    cells: Vec<Vec<usize>>,
    class_sizes: Vec<usize>,
    cluster_sizes: Vec<usize>,
}

impl Table {
    fn count(classes: &[usize], clusters: &[usize]) -> Result<Self> {
        check_lengths(classes, clusters)?;
        let rows = id_count(classes.iter());
        let columns = id_count(clusters.iter());
        if rows.saturating_mul(columns) > MAX_CELLS {
            return Err(Error::TooLarge { classes: rows, clusters: columns });
        }
        let cells = vec![vec![0; columns]; rows];
        let mut table = Self { cells, class_sizes: vec![0; rows], cluster_sizes: vec![0; columns] };
        for (&class, &cluster) in classes.iter().zip(clusters) {
            table.cells[class][cluster] += 1;
            table.class_sizes[class] += 1;
            table.cluster_sizes[cluster] += 1;
        }
        Ok(table)
    }

    fn f1(&self, class: usize, cluster: usize) -> f64 {
        let sizes = self.class_sizes[class] + self.cluster_sizes[cluster];
        2.0 * self.cells[class][cluster] as f64 / sizes.max(1) as f64
    }
}

/// Only the first `matchable` clusters may be matched to a class.
fn evaluate(classes: &[usize], clusters: &[usize], matchable: usize) -> Result<Scores> {
    let _span = tracing::info_span!("score", n = classes.len()).entered();
    let table = Table::count(classes, clusters)?;
    let matching = matching::best(&table, matchable);

    let mut rows_right = 0;
    let mut f1_sum = 0.0;
    for (class, &cluster) in matching.iter().enumerate() {
        let Some(cluster) = cluster else { continue };
        rows_right += table.cells[class][cluster];
        f1_sum += table.f1(class, cluster);
    }
    let classes_with_rows = table.class_sizes.iter().filter(|&&size| size > 0).count();

    let cells: Vec<usize> = table.cells.iter().flatten().copied().filter(|&count| count > 0).collect();
    let information = agreement::mutual_information(&cells, &table.class_sizes, &table.cluster_sizes);
    Ok(Scores {
        accuracy: rows_right as f64 / classes.len() as f64,
        f1: f1_sum / classes_with_rows as f64,
        nmi: information.normalized,
        ami: information.adjusted,
        ari: agreement::adjusted_rand(&cells, &table.class_sizes, &table.cluster_sizes),
        confusion: table.cells,
        matching,
    })
}
