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

/// `a' a` for a tall `a`, of which only the upper part is computed.
pub(crate) fn square(a: ArrayView2<f32>) -> Array2<f64> {
    const BAND: usize = 128;
    let n = a.ncols();
    let band = |first: usize| inner(a.slice(s![.., first..n.min(first + BAND)]), a.slice(s![.., first..]));
    let bands: Vec<_> = (0..n).into_par_iter().step_by(BAND).map(band).collect();
    let upper = |i: usize, j: usize| bands[i / BAND][[i % BAND, j - i / BAND * BAND]];
    Array2::from_shape_fn((n, n), |(i, j)| upper(i.min(j), i.max(j)))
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
        let (done, mut row) = inverse.multi_slice_mut((s![..j, ..j], s![j, ..=j]));
        let along = done.dot(&gram.slice(s![j, ..j]));
        done.outer_iter()
            .zip(&along)
            .for_each(|(done, &along)| row.slice_mut(s![..j]).scaled_add(-along, &done));
        row /= Some(gram[[j, j]] - along.dot(&along)).filter(|&left| left > 1e-4)?.sqrt();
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
        let pack = |row: ArrayView1<f64>| std::array::from_fn(|at| row.get(at).copied().unwrap_or(0.0));
        let sums = strip_gram(matrix, &strip.outer_iter().map(pack).collect::<Vec<_>>());
        for (row, sums) in strip.outer_iter_mut().zip(sums) {
            row.into_iter().zip(sums).for_each(|(to, from)| *to = from);
        }
    });
    out
}

#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn strip_gram(matrix: &CsMat<f32>, strip: &[[f64; STRIP]]) -> Vec<[f64; STRIP]> {
    let mut out = vec![[0.0; STRIP]; strip.len()];
    for row in matrix.outer_iterator() {
        let mut sums = [0.0; STRIP];
        for (column, &weight) in row.iter() {
            (0..STRIP).for_each(|at| sums[at] += f64::from(weight) * strip[column][at]);
        }
        for (column, &weight) in row.iter() {
            out[column].iter_mut().zip(sums).for_each(|(out, sum)| *out += f64::from(weight) * sum);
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
        largest
            .zip_mut_with(&row, |best, &value| *best = if value.abs() > best.abs() { value } else { *best });
    }
    *vectors *= &largest.mapv(f64::signum);
}
