//! Dense building blocks. Work is cut into fixed blocks and summed in order, whatever the thread count.

use ndarray::{
    Array1, Array2, ArrayView1, ArrayView2, ArrayViewMut2, Axis, LinalgScalar, linalg::general_mat_mul, s,
};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use sprs::CsMat;

use crate::Result;
use crate::eigh::{Eigenpairs, eigh};

/// The rows that one parallel task takes.
pub(crate) const BLOCK: usize = 1024;

/// `a b` for a tall `a`.
pub(crate) fn product<T: LinalgScalar + Send + Sync>(a: ArrayView2<T>, b: ArrayView2<T>) -> Array2<T> {
    let mut out = Array2::zeros((a.nrows(), b.ncols()));
    let blocks = out.axis_chunks_iter_mut(Axis(0), BLOCK).into_par_iter();
    blocks.zip(a.axis_chunks_iter(Axis(0), BLOCK)).for_each(|(mut out, a)| {
        general_mat_mul(T::one(), &a, &b, T::zero(), &mut out);
    });
    out
}

/// `a' b` for tall `a` and `b`, summed over blocks in `f64`.
pub(crate) fn inner<T>(a: ArrayView2<T>, b: ArrayView2<T>) -> Array2<f64>
where
    T: LinalgScalar + Send + Sync + Into<f64>,
{
    if a.nrows() <= BLOCK {
        return a.t().dot(&b).mapv(Into::into);
    }
    let half = a.nrows().div_ceil(2 * BLOCK) * BLOCK;
    let (a_top, a_bottom) = a.split_at(Axis(0), half);
    let (b_top, b_bottom) = b.split_at(Axis(0), half);
    let (top, bottom) = rayon::join(|| inner(a_top, b_top), || inner(a_bottom, b_bottom));
    top + bottom
}

/// `a' a` for a tall `a`, of which only the upper part is computed.
pub(crate) fn square(a: ArrayView2<f32>) -> Array2<f64> {
    const BAND: usize = 128;
    let n = a.ncols();
    // A band has some rows of the result, from its first row's diagonal entry rightwards.
    let band = |first: usize| inner(a.slice(s![.., first..n.min(first + BAND)]), a.slice(s![.., first..]));
    let bands: Vec<_> = (0..n).into_par_iter().step_by(BAND).map(band).collect();
    Array2::from_shape_fn((n, n), |(i, j)| {
        let row = i.min(j);
        let column = i.max(j);
        let first = row / BAND * BAND;
        bands[row / BAND][[row - first, column - first]]
    })
}

/// Replaces a tall `block` with `block rotation`, for a square `rotation`.
pub(crate) fn rotate(mut block: ArrayViewMut2<f64>, rotation: &Array2<f64>) {
    block.axis_chunks_iter_mut(Axis(0), BLOCK).into_par_iter().for_each(|mut rows| {
        let rotated = rows.dot(rotation);
        rows.assign(&rotated);
    });
}

/// Removes from `block` its part in the span of the orthonormal columns of `basis`.
pub(crate) fn deflate(mut block: ArrayViewMut2<f64>, basis: ArrayView2<f64>) {
    let overlap = inner(basis, block.view());
    let chunks = block.axis_chunks_iter_mut(Axis(0), BLOCK).into_par_iter();
    chunks.zip(basis.axis_chunks_iter(Axis(0), BLOCK)).for_each(|(mut rows, basis)| {
        general_mat_mul(-1.0, &basis, &overlap, 1.0, &mut rows);
    });
}

/// Makes the columns of `block` orthonormal, up to rounding times their squared condition number.
///
/// Directions with under `floor` of the largest squared length are not scaled up in full.
pub(crate) fn orthonormalize(block: ArrayViewMut2<f64>, floor: f64) -> Result<()> {
    let gram = inner(block.view(), block.view());
    let scale = gram.diag().mapv(|square| if square > 0.0 { square.sqrt().recip() } else { 0.0 });
    let scale = scale.insert_axis(Axis(1));
    let gram = gram * &scale * scale.t();
    if let Some(inverse) = inverse_cholesky(&gram) {
        rotate(block, &(inverse.reversed_axes() * &scale));
        return Ok(());
    }
    let Eigenpairs { values, vectors } = eigh(gram)?;
    let least = floor * values.fold(1.0_f64, |largest, &value| largest.max(value));
    rotate(block, &(vectors * &scale / values.mapv(|value| value.max(least).sqrt())));
    Ok(())
}

/// `L⁻¹` for `gram = L L'` with a unit diagonal, unless a column is close to the span of those before it.
fn inverse_cholesky(gram: &Array2<f64>) -> Option<Array2<f64>> {
    let mut inverse = Array2::<f64>::eye(gram.nrows());
    for j in 0..gram.nrows() {
        let (earlier_rows, mut row) = inverse.multi_slice_mut((s![..j, ..j], s![j, ..=j]));
        // Row j of L, left of its diagonal.
        let overlaps = earlier_rows.dot(&gram.slice(s![j, ..j]));
        for (earlier_row, &overlap) in earlier_rows.outer_iter().zip(&overlaps) {
            row.slice_mut(s![..j]).scaled_add(-overlap, &earlier_row);
        }
        let remaining_square = gram[[j, j]] - overlaps.dot(&overlaps);
        if remaining_square <= 1e-4 || remaining_square.is_nan() {
            return None;
        }
        row /= remaining_square.sqrt();
    }
    Some(inverse)
}

/// `matrix block`, for a matrix stored by rows.
pub(crate) fn sparse_product(matrix: &CsMat<f32>, block: ArrayView2<f64>) -> Array2<f64> {
    let width = block.ncols();
    let block = block.as_standard_layout();
    let block = block.as_slice().expect("standard layout");
    let mut out = Array2::zeros((matrix.rows(), width));
    let rows = out.as_slice_mut().expect("a new array").par_chunks_mut(width.max(1));
    rows.enumerate().with_min_len(BLOCK).for_each(|(row, out)| {
        let edges = matrix.indptr().outer_inds_sz(row);
        for (&column, &weight) in matrix.indices()[edges.clone()].iter().zip(&matrix.data()[edges]) {
            for (sum, value) in out.iter_mut().zip(&block[column * width..][..width]) {
                *sum += f64::from(weight) * value;
            }
        }
    });
    out
}

/// Columns that [`sparse_gram`] takes together, in registers.
const STRIP: usize = 16;

/// `matrix' (matrix block)` for a matrix stored by rows, without the tall product in between.
pub(crate) fn sparse_gram(matrix: &CsMat<f32>, block: ArrayView2<f64>) -> Array2<f64> {
    let mut out = block.to_owned();
    out.axis_chunks_iter_mut(Axis(1), STRIP).into_par_iter().for_each(|mut strip| {
        let packed: Vec<[f64; STRIP]> = strip.outer_iter().map(padded).collect();
        let products = strip_gram(matrix, &packed);
        for (row, product) in strip.outer_iter_mut().zip(products) {
            for (slot, value) in row.into_iter().zip(product) {
                *slot = value;
            }
        }
    });
    out
}

/// A row of a strip, with zeros after it if the strip is a narrow last one.
fn padded(row: ArrayView1<f64>) -> [f64; STRIP] {
    std::array::from_fn(|lane| row.get(lane).copied().unwrap_or(0.0))
}

#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn strip_gram(matrix: &CsMat<f32>, strip: &[[f64; STRIP]]) -> Vec<[f64; STRIP]> {
    let mut out = vec![[0.0; STRIP]; strip.len()];
    for row in matrix.outer_iterator() {
        let mut sums = [0.0; STRIP];
        for (column, &weight) in row.iter() {
            for (sum, value) in sums.iter_mut().zip(&strip[column]) {
                *sum += f64::from(weight) * value;
            }
        }
        for (column, &weight) in row.iter() {
            for (out, sum) in out[column].iter_mut().zip(&sums) {
                *out += f64::from(weight) * sum;
            }
        }
    }
    out
}

/// Seeded noise between -1 and 1.
pub(crate) fn noise(rows: usize, columns: usize, seed: u64) -> Array2<f64> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    Array2::from_shape_simple_fn((rows, columns), || rng.gen_range(-1.0..1.0))
}

/// Turns each column so that its entry of largest size is positive.
pub(crate) fn fix_signs(vectors: &mut Array2<f64>) {
    let mut largest = Array1::<f64>::zeros(vectors.ncols());
    for row in vectors.rows() {
        largest.zip_mut_with(&row, |largest, &value| {
            *largest = if value.abs() > largest.abs() { value } else { *largest };
        });
    }
    *vectors *= &largest.mapv(f64::signum);
}
