//! Dense building blocks. Work is cut into fixed blocks and summed in order, whatever the thread count.

use ndarray::{Array1, Array2, ArrayView2, ArrayViewMut2, Axis, LinalgScalar, linalg::general_mat_mul};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use sprs::CsMat;

use crate::Result;
use crate::eigh::{Eigenpairs, eigh};

/// Rows a task.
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
    let ((a0, a1), (b0, b1)) = (a.split_at(Axis(0), half), b.split_at(Axis(0), half));
    let (first, second) = rayon::join(|| inner(a0, b0), || inner(a1, b1));
    first + second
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
    let Eigenpairs { values, vectors } = eigh(gram * &scale * scale.t())?;
    let least = floor * values.fold(1.0_f64, |largest, &value| largest.max(value));
    rotate(block, &(vectors * &scale / values.mapv(|value| value.max(least).sqrt())));
    Ok(())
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

/// Seeded noise between -1 and 1.
pub(crate) fn noise(rows: usize, columns: usize, seed: u64) -> Array2<f64> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    Array2::from_shape_simple_fn((rows, columns), || rng.gen_range(-1.0..1.0))
}

/// Turns each column so that its entry of largest size is positive.
pub(crate) fn fix_signs(vectors: &mut Array2<f64>) {
    let mut largest = Array1::<f64>::zeros(vectors.ncols());
    for row in vectors.rows() {
        largest
            .zip_mut_with(&row, |best, &value| *best = if value.abs() > best.abs() { value } else { *best });
    }
    *vectors *= &largest.mapv(f64::signum);
}
