//! Vectors to neighbour lists, graphs and similarity operators.

mod error;
mod exact;
mod full;
mod gram;
mod lists;
mod negatives;
mod neighbors;
mod sparse;

pub use error::{Error, Result};
pub use exact::exact;
pub use full::{FullGraph, MAX_CONSTANT, MAX_PAIR_ROWS};
pub use gram::Rows;
pub use negatives::Negatives;
pub use neighbors::Neighbors;
pub use sparse::nearest_sparse;

use ndarray::ArrayView2;

/// Hears `(done, total)` from any thread as work proceeds, and cancels it by returning `false`.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) -> bool + Sync);

/// Finds the `k` nearest other rows of each unit row of `x`.
pub fn nearest(x: ArrayView2<f32>, k: usize, _seed: u64, progress: Progress) -> Result<Neighbors> {
    exact(x, k, progress)
}
