//! The graph of all pairs, as an operator.

use ndarray::{Array2, ArrayView2, Axis, linalg::general_mat_mul, s};
use rayon::prelude::*;

use crate::gram::Gram;
use crate::{Error, Negatives, Result, Rows};

/// The most rows of a [`FullGraph`] that holds every pair. At this size the pairs take 0.8 GB.
pub const MAX_PAIR_ROWS: usize = 20_000;
/// The largest size of the constant `c`. Far below it, the constant already drowns the cosines.
pub const MAX_CONSTANT: f64 = 100.0;

/// The rows in one band of the upper triangle.
const BAND: usize = 256;

/// The symmetric matrix `S` of transformed cosines, with a zero diagonal.
///
/// The two shifts, and clipping of rows without negative values, are `S = a (X X' + c 1 1')` less its
/// diagonal, so a product costs `O(nd)` a column and `S` is never formed. The other transformations hold
/// every pair once in `f32`, for at most [`MAX_PAIR_ROWS`] rows.
///
/// No weight is ever negative: where `c` is too small for that, it is raised to the least value that is
/// enough, and never left below 0. Finding that value takes one pass over all pairs, so above
/// [`MAX_PAIR_ROWS`] it is taken as 1, which is always enough. [`FullGraph::constant`] gives the `c` in use.
pub struct FullGraph<'a> {
    n: usize,
    c: f64,
    weights: Weights<'a>,
}

enum Weights<'a> {
    /// `scale (X X' + shift 1 1')` less its diagonal.
    Linear { gram: Box<Gram<'a>>, diagonal: Vec<f64>, shift: f64, scale: f64 },
    /// Band `b` holds rows `b * BAND..` from column `b * BAND` on.
    Pairs(Vec<Array2<f32>>),
}

impl<'a> FullGraph<'a> {
    /// Prepares the graph of `rows`. `c` is ignored by the transformations that have no constant.
    pub fn new(rows: Rows<'a>, negatives: Negatives, c: f64) -> Result<Self> {
        let _span = tracing::info_span!("full_graph", %negatives).entered();
        if !(-MAX_CONSTANT..=MAX_CONSTANT).contains(&c) {
            return Err(Error::BadConstant { c });
        }
        let gram = Box::new(Gram::new(rows)?);
        let diagonal = gram.diagonal();
        let n = diagonal.len();
        let bands =
            || (0..n).into_par_iter().step_by(BAND).map(|first| gram.band(first..n.min(first + BAND)));
        let has_negative_value = gram.has_negative_value();
        match negatives {
            Negatives::Clip if !has_negative_value => {
                Ok(Self { n, c, weights: Weights::Linear { gram, diagonal, shift: 0.0, scale: 1.0 } })
            }
            Negatives::Shift | Negatives::ScaledShift => {
                let least = if !has_negative_value {
                    0.0
                } else if c >= 1.0 || n > MAX_PAIR_ROWS {
                    -1.0
                } else {
                    bands().map(|band| least_cosine(&band)).reduce(|| 1.0, f64::min)
                };
                let c = negatives.safe_constant(c, least);
                let scale = if negatives == Negatives::Shift { 1.0 } else { 1.0 / (1.0 + c) };
                Ok(Self { n, c, weights: Weights::Linear { gram, diagonal, shift: c, scale } })
            }
            _ if n > MAX_PAIR_ROWS => Err(Error::TooManyPairs { rows: n, negatives }),
            _ => Ok(Self::of_pairs(n, bands().collect(), negatives, c)),
        }
    }

    /// Turns bands of cosines into bands of weights.
    fn of_pairs(n: usize, mut bands: Vec<Array2<f32>>, negatives: Negatives, c: f64) -> Self {
        let least = bands.par_iter().map(least_cosine).reduce(|| 1.0, f64::min);
        let c = negatives.safe_constant(c, least);
        let widest = least.acos();
        bands.par_iter_mut().for_each(|band| {
            band.mapv_inplace(|cosine| negatives.weight(cosine.into(), c, widest) as f32);
            band.diag_mut().fill(0.0);
        });
        Self { n, c, weights: Weights::Pairs(bands) }
    }

    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.n
    }

    /// Whether there are no nodes.
    pub fn is_empty(&self) -> bool {
        self.n == 0
    }

    /// The constant in use, which is above the one given if that would have left a weight negative.
    pub fn constant(&self) -> f64 {
        self.c
    }

    /// `S block`.
    ///
    /// # Panics
    /// Like any matrix product, if `block` does not have [`len`](Self::len) rows.
    pub fn apply(&self, block: ArrayView2<f64>) -> Array2<f64> {
        assert_eq!(block.nrows(), self.n, "the block needs one row for each node");
        match &self.weights {
            Weights::Linear { gram, diagonal, shift, scale } => {
                let mut out = gram.apply(block);
                let sums = block.sum_axis(Axis(0));
                for ((out, row), square) in out.rows_mut().into_iter().zip(block.rows()).zip(diagonal) {
                    // Each row's link to itself is taken out of both terms.
                    ndarray::Zip::from(out).and(row).and(&sums).for_each(|out, value, sum| {
                        *out = scale * (*out - square * value + shift * (sum - value));
                    });
                }
                out
            }
            Weights::Pairs(bands) => apply_pairs(bands, block),
        }
    }
}

/// The least cosine of two different rows in a band.
fn least_cosine(band: &Array2<f32>) -> f64 {
    let of_row = |row| band.slice(s![row, row + 1..]).fold(1.0_f32, |least, &cosine| least.min(cosine));
    f64::from((0..band.nrows()).map(of_row).fold(1.0, f32::min)).max(-1.0)
}

/// `S block`, by square tiles. Tile `(a, b)` below the diagonal is the transpose of the stored `(b, a)`.
fn apply_pairs(bands: &[Array2<f32>], block: ArrayView2<f64>) -> Array2<f64> {
    let mut out = Array2::zeros(block.dim());
    out.axis_chunks_iter_mut(Axis(0), BAND).into_par_iter().enumerate().for_each(|(a, mut out)| {
        for (b, block) in block.axis_chunks_iter(Axis(0), BAND).enumerate() {
            let band = &bands[a.min(b)];
            let first = a.abs_diff(b) * BAND;
            let stored = band.slice(s![.., first..band.ncols().min(first + BAND)]);
            let mut tile = Array2::zeros(stored.dim());
            tile.zip_mut_with(&stored, |wide, &weight| *wide = f64::from(weight));
            let tile = if a <= b { tile.view() } else { tile.t() };
            general_mat_mul(1.0, &tile, &block, 1.0, &mut out);
        }
    });
    out
}
