//! The matrix of all cosines, `X X'`, reached through `X` alone.

use ndarray::{Array2, ArrayView2, Axis, linalg::general_mat_mul, s};
use rayon::prelude::*;
use sprs::{CsMat, CsMatView};

use crate::Result;
use crate::error::{check_dense, check_sparse};

/// The most rows that one parallel task takes.
const TASK: usize = 1024;
/// Rows widened to `f64` at a time, few enough to stay in cache.
const WIDENED: usize = 64;

/// Unit vectors, one a row. Zero rows are allowed.
#[derive(Debug, Clone, Copy)]
pub enum Rows<'a> {
    /// Such as sentence embeddings.
    Dense(ArrayView2<'a, f32>),
    /// Such as tf-idf.
    Sparse(CsMatView<'a, f32>),
}

pub(crate) enum Gram<'a> {
    Dense(ArrayView2<'a, f32>),
    /// The matrix and its transpose, both stored by rows.
    Sparse {
        x: CsMat<f32>,
        transposed: CsMat<f32>,
    },
}

impl<'a> Gram<'a> {
    pub fn new(rows: Rows<'a>) -> Result<Self> {
        match rows {
            Rows::Dense(x) => {
                check_dense(x)?;
                Ok(Self::Dense(x))
            }
            Rows::Sparse(x) => {
                let by_rows = x.to_csr();
                check_sparse(by_rows.view())?;
                Ok(Self::Sparse { x: by_rows, transposed: x.transpose_view().to_csr() })
            }
        }
    }

    /// Each row's product with itself.
    pub fn diagonal(&self) -> Vec<f64> {
        let square = |&value: &f32| f64::from(value).powi(2);
        match self {
            Self::Dense(x) => x.outer_iter().map(|row| row.iter().map(square).sum()).collect(),
            Self::Sparse { x, .. } => {
                x.outer_iterator().map(|row| row.data().iter().map(square).sum()).collect()
            }
        }
    }

    /// Without a negative value there is no negative cosine.
    pub fn has_negative_value(&self) -> bool {
        match self {
            Self::Dense(x) => x.iter().any(|&value| value < 0.0),
            Self::Sparse { x, .. } => x.data().iter().any(|&value| value < 0.0),
        }
    }

    /// The cosines of `rows` with every row from `rows.start` on.
    pub fn band(&self, rows: std::ops::Range<usize>) -> Array2<f32> {
        let first = rows.start;
        match self {
            Self::Dense(x) => x.slice(s![rows, ..]).dot(&x.slice(s![first.., ..]).t()),
            Self::Sparse { x, transposed } => {
                let mut band = Array2::zeros((rows.len(), x.rows() - first));
                let mut cosines = vec![0.0; x.rows()];
                for (row, mut out) in x.slice_outer(rows).outer_iterator().zip(band.rows_mut()) {
                    crate::sparse::row_products(row, transposed, &mut cosines);
                    out.assign(&ndarray::aview1(&cosines[first..]));
                }
                band
            }
        }
    }

    /// `X (X' block)`.
    pub fn apply(&self, block: ArrayView2<f64>) -> Array2<f64> {
        match self {
            Self::Dense(x) => expand(*x, contract(*x, block).view()),
            Self::Sparse { x, transposed } => sparse_product(x, sparse_product(transposed, block).view()),
        }
    }
}

/// `block' x`, summed in an order that only the shape decides.
fn contract(x: ArrayView2<f32>, block: ArrayView2<f64>) -> Array2<f64> {
    if x.nrows() > TASK {
        let half = x.nrows() / 2;
        let (x_top, x_bottom) = x.split_at(Axis(0), half);
        let (block_top, block_bottom) = block.split_at(Axis(0), half);
        let (top, bottom) = rayon::join(|| contract(x_top, block_top), || contract(x_bottom, block_bottom));
        return top + bottom;
    }
    let mut sum = Array2::zeros((block.ncols(), x.ncols()));
    for (x, block) in x.axis_chunks_iter(Axis(0), WIDENED).zip(block.axis_chunks_iter(Axis(0), WIDENED)) {
        let x = x.mapv(f64::from);
        // A matrix product would spend nearly all its time on packing for a single column.
        if block.ncols() == 1 {
            for (&weight, row) in block.iter().zip(x.rows()) {
                sum.row_mut(0).scaled_add(weight, &row);
            }
        } else {
            general_mat_mul(1.0, &block.t(), &x, 1.0, &mut sum);
        }
    }
    sum
}

/// `x small'`.
fn expand(x: ArrayView2<f32>, small: ArrayView2<f64>) -> Array2<f64> {
    let mut out = Array2::zeros((x.nrows(), small.nrows()));
    let chunks = out.axis_chunks_iter_mut(Axis(0), WIDENED).into_par_iter();
    chunks.zip(x.axis_chunks_iter(Axis(0), WIDENED)).for_each(|(mut out, x)| {
        let x = x.mapv(f64::from);
        if small.nrows() == 1 {
            out.column_mut(0).assign(&x.dot(&small.row(0)));
        } else {
            general_mat_mul(1.0, &x, &small.t(), 0.0, &mut out);
        }
    });
    out
}

fn sparse_product(matrix: &CsMat<f32>, block: ArrayView2<f64>) -> Array2<f64> {
    let mut out = Array2::zeros((matrix.rows(), block.ncols()));
    let rows: Vec<_> = matrix.outer_iterator().collect();
    out.outer_iter_mut().into_par_iter().zip(rows).for_each(|(mut out, row)| {
        for (column, &value) in row.iter() {
            out.scaled_add(value.into(), &block.row(column));
        }
    });
    out
}
