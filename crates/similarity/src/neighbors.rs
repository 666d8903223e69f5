//! Neighbour lists and the graph that they span.

use ndarray::{Array2, s};
use sprs::{CsMat, TriMat};

/// Each row's nearest other rows: `n` x `min(k, n - 1)`, best first, ties by index.
#[derive(Debug, Clone, PartialEq)]
pub struct Neighbors {
    /// The neighbours' row numbers.
    pub indices: Array2<u32>,
    /// Their cosines with the row.
    pub cosines: Array2<f32>,
}

impl Neighbors {
    pub(crate) fn none(n: usize) -> Self {
        Self { indices: Array2::zeros((n, 0)), cosines: Array2::zeros((n, 0)) }
    }

    /// Keeps at most the best `k` of each list.
    pub fn truncated(&self, k: usize) -> Self {
        let best = s![.., ..k.min(self.indices.ncols())];
        Self { indices: self.indices.slice(best).to_owned(), cosines: self.cosines.slice(best).to_owned() }
    }

    /// The symmetric graph, stored by rows: weight 1 between mutual neighbours, and 1/2 where only one
    /// lists the other.
    pub fn graph(&self) -> CsMat<f32> {
        let n = self.indices.nrows();
        let mut edges = TriMat::with_capacity((n, n), 2 * self.indices.len());
        for ((row, _), &other) in self.indices.indexed_iter() {
            edges.add_triplet(row, other as usize, 0.5);
            edges.add_triplet(other as usize, row, 0.5);
        }
        edges.to_csr()
    }
}
