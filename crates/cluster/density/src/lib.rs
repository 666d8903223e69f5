//! The two middle stages of BERTopic, UMAP and HDBSCAN, with the same bits on any number of threads.
//!
//! [`umap`] turns neighbour lists into edge weights `exp(-(distance - ρ) / σ)`, and moves points until
//! `1 / (1 + a·distance^2b)` in the layout resembles them. It costs `O(epochs · n · neighbours)`.
//!
//! [`hdbscan`] spans the points with a minimum tree under `max(core(i), core(j), distance(i, j))`, and keeps the
//! branches that last longest as that distance shrinks. In few dimensions it costs about `O(n log n)`.
//!
//! ```
//! use whyclust_density::{Hdbscan, hdbscan};
//!
//! let points = ndarray::array![[0.0], [0.1], [0.2], [0.3], [5.0], [5.1], [5.2], [40.0]];
//! let labels = hdbscan(points.view(), &Hdbscan { min_cluster_size: 3, min_samples: Some(2) })?;
//! assert_eq!(labels, [Some(0), Some(0), Some(0), Some(0), Some(1), Some(1), Some(1), None]);
//! # Ok::<(), whyclust_density::Error>(())
//! ```

mod forces;
mod fuzzy;
mod hdbscan;
mod kdtree;
mod spanning;
mod umap;

pub use hdbscan::{Hdbscan, hdbscan};
pub use umap::{MAX_DIMENSIONS, Umap, umap};

/// Hears `(done, total)` as work proceeds, and cancels it by returning `false`.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) -> bool + Sync);

/// Why no layout or clusters could be made.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of range.
    #[error("{name} is {value}; it must be {range}")]
    BadSetting {
        /// The setting.
        name: &'static str,
        /// Its value.
        value: f64,
        /// What it may be.
        range: &'static str,
    },
    /// The arrays do not describe the same points.
    #[error(
        "the neighbours, their cosines and the starting layout differ in shape; make all from the same vectors"
    )]
    Mismatch,
    /// A list names its own row, a row twice, or a row that does not exist.
    #[error("the neighbour list of point {row} must name other points, each once")]
    BadNeighbors {
        /// The list's row.
        row: usize,
    },
    /// The input holds NaN or infinity.
    #[error("point {row} holds a value that is not finite; remove it")]
    NotFinite {
        /// The first such row.
        row: usize,
    },
    /// The progress callback returned `false`.
    #[error("the layout was cancelled")]
    Cancelled,
}

/// The result of this crate's functions.
pub type Result<T> = std::result::Result<T, Error>;

fn check_finite(values: ndarray::ArrayView2<f32>) -> Result<()> {
    for (row, values) in values.outer_iter().enumerate() {
        if values.iter().any(|value| !value.is_finite()) {
            return Err(Error::NotFinite { row });
        }
    }
    Ok(())
}

fn check_setting(valid: bool, name: &'static str, value: f64, range: &'static str) -> Result<()> {
    if valid { Ok(()) } else { Err(Error::BadSetting { name, value, range }) }
}
