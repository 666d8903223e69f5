//! What can go wrong.

/// Why no coordinates could be made.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The graph's matrix is not square.
    #[error("the affinity matrix is {rows} x {columns}; it needs one row and one column for each item")]
    NotSquare {
        /// Its rows.
        rows: usize,
        /// Its columns.
        columns: usize,
    },
    /// The vectors or labels do not match the graph.
    #[error("the graph has {nodes} nodes but {given} {what} were given; give one for each node")]
    Mismatch {
        /// The graph's size.
        nodes: usize,
        /// The other count.
        given: usize,
        /// What was counted.
        what: &'static str,
    },
    /// An edge weight is negative, NaN or infinite.
    #[error("the affinity at row {row}, column {column} is {value}; make it finite and not negative")]
    BadWeight {
        /// Its row.
        row: usize,
        /// Its column.
        column: usize,
        /// The weight.
        value: f64,
    },
    /// Two weights that mirror each other differ.
    #[error(
        "the affinities at row {row}, column {column} and at row {column}, column {row} differ; average the \
         matrix with its transpose"
    )]
    NotSymmetric {
        /// One weight's row.
        row: usize,
        /// Its column.
        column: usize,
    },
    /// An operator's product has the wrong shape, or shows a negative weight.
    #[error(
        "the affinity operator returned {0}; it must multiply by an n x n matrix with no negative weight"
    )]
    BadOperator(&'static str),
    /// `k` is 0 or above the number of nodes.
    #[error(
        "{k} eigenvectors were asked of a graph of {nodes} nodes; ask for at least 1 and at most {nodes}"
    )]
    BadK {
        /// The number asked for.
        k: usize,
        /// The graph's size.
        nodes: usize,
    },
    /// No option has this name.
    #[error("{name:?} is not a known choice; use one of {choices}")]
    UnknownName {
        /// The name given.
        name: String,
        /// The names that exist.
        choices: String,
    },
    /// ARPACK reported a failure.
    #[error("ARPACK failed with code {0}; use the default eigensolver")]
    Arpack(i32),
    /// The numbers hold NaN or infinity, or overflow.
    #[error("the input holds a value that is not finite or is far too large; remove or rescale it")]
    NotFinite,
    /// An eigensolver ran out of iterations.
    #[error("the eigensolver did not converge in {iterations} iterations; try another graph or Laplacian")]
    NotConverged {
        /// The iterations made.
        iterations: usize,
    },
}

/// The result of this crate's functions.
pub type Result<T> = std::result::Result<T, Error>;
