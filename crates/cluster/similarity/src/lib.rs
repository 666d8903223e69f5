//! Vectors to neighbour lists, graphs and similarity operators.
//!
//! For unit rows `X`, the cosines are `X X'`. [`nearest`] keeps the `k` largest of each row without holding
//! that matrix: from all pairs in `O(n² d)` time up to [`EXACT_ROWS`] rows, and approximately in `O(n^1.5 d)` above.
//! [`FullGraph`] multiplies by all of them, shifted as `S = X X' + c 1 1' - (1 + c) I`, in `O(nd)` a column.
//!
//! ```
//! let x = ndarray::array![[1.0, 0.0], [0.8, 0.6], [0.0, 1.0]];
//! let neighbors = whyclust_similarity::nearest(x.view(), 1, 0, &|_, _| true)?;
//! assert_eq!(neighbors.indices, ndarray::array![[1], [0], [1]]);
//! assert_eq!(neighbors.graph().get(1, 2), Some(&0.5));
//! # Ok::<(), whyclust_similarity::Error>(())
//! ```

mod approximate;
mod error;
mod exact;
mod full;
mod gram;
mod lists;
mod negatives;
mod neighbors;
#[cfg(target_arch = "x86_64")]
mod panels;
mod rank;
#[cfg(target_arch = "x86_64")]
mod screened;
mod sparse;

pub use approximate::approximate;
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

/// Up to this many rows, [`nearest`] compares all pairs.
pub const EXACT_ROWS: usize = 30_000;

/// Finds the `k` nearest other rows of each unit row of `x`: from all pairs up to [`EXACT_ROWS`] rows, and by
/// [`approximate`] with `seed` above.
///
/// With AVX2 the pairs are first screened at one byte a value. That differs from [`exact`] only where rounding
/// errs by four standard deviations at the very end of a list.
pub fn nearest(x: ArrayView2<f32>, k: usize, seed: u64, progress: Progress) -> Result<Neighbors> {
    if x.nrows() > EXACT_ROWS {
        return approximate(x, k, seed, progress);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(neighbors) = screened::screened(x, k, progress)? {
        return Ok(neighbors);
    }
    exact(x, k, progress)
}
