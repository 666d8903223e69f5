//! What can go wrong, and the checks that find it.

use std::sync::Mutex;

use ndarray::ArrayView2;
use sprs::CsMatView;

use crate::{MAX_CONSTANT, MAX_PAIR_ROWS, Negatives, Progress};

/// Why no neighbours or graph could be made.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A vector holds NaN or infinity, or is so long that its products would.
    #[error("vector {row} holds a value that is not finite or is far too large; remove or rescale it")]
    NotFinite {
        /// The first such row.
        row: usize,
    },
    /// Row numbers would not fit in 32 bits.
    #[error("{rows} vectors are too many for a neighbour search; use a sample")]
    TooManyRows {
        /// The rows given.
        rows: usize,
    },
    /// The transformation needs every pair, and there are more than [`MAX_PAIR_ROWS`] rows.
    #[error(
        "the transformation \"{negatives}\" holds every pair, so it takes at most {MAX_PAIR_ROWS} vectors and \
         there are {rows}; use \"shift\", the neighbour graph or a sample"
    )]
    TooManyPairs {
        /// The rows given.
        rows: usize,
        /// The transformation asked for.
        negatives: Negatives,
    },
    /// The constant is NaN or larger in size than [`MAX_CONSTANT`].
    #[error("the constant c is {c}; give a number of size at most {MAX_CONSTANT}, usually 1")]
    BadConstant {
        /// The constant given.
        c: f64,
    },
    /// No transformation has this name.
    #[error("{name:?} is not a transformation; use one of {}", Negatives::ALL.map(Negatives::name).join(", "))]
    UnknownNegatives {
        /// The name given.
        name: String,
    },
    /// The progress callback returned `false`.
    #[error("the neighbour search was cancelled")]
    Cancelled,
}

/// The result of this crate's functions.
pub type Result<T> = std::result::Result<T, Error>;

/// A finite squared length for every row makes every product of two rows finite.
fn check_squared_lengths(mut lengths: impl ExactSizeIterator<Item = f32>) -> Result<()> {
    let rows = lengths.len();
    if u32::try_from(rows).is_err() {
        return Err(Error::TooManyRows { rows });
    }
    match lengths.position(|length| !(2.0 * length).is_finite()) {
        Some(row) => Err(Error::NotFinite { row }),
        None => Ok(()),
    }
}

pub(crate) fn check_dense(x: ArrayView2<f32>) -> Result<()> {
    check_squared_lengths(x.outer_iter().map(|row| row.dot(&row)))
}

/// `x` must be stored by rows.
pub(crate) fn check_sparse(x: CsMatView<f32>) -> Result<()> {
    check_squared_lengths(x.outer_iterator().map(|row| row.squared_l2_norm()))
}

/// Counts finished steps of work and reports them in rising order.
pub(crate) struct Meter<'a> {
    progress: Progress<'a>,
    done: Mutex<u64>,
    total: u64,
}

impl<'a> Meter<'a> {
    pub fn new(progress: Progress<'a>, total: usize) -> Self {
        Self { progress, done: Mutex::new(0), total: total as u64 }
    }

    pub fn advance(&self, steps: usize) -> Result<()> {
        let mut done = crate::lists::lock(&self.done);
        *done += steps as u64;
        if (self.progress)(*done, self.total) { Ok(()) } else { Err(Error::Cancelled) }
    }
}
