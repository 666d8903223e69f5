//! Dense building blocks. Work is cut into fixed blocks and summed in order, whatever the thread count.

use ndarray::{Array1, Array2, ArrayView2, Axis, LinalgScalar, linalg::general_mat_mul};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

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

/// An orthonormal basis of the columns of `block`, without the directions that only rounding spans.
pub(crate) fn orthonormal(block: ArrayView2<f64>) -> Result<Array2<f64>> {
    let gram = inner(block, block);
    let scale = gram.diag().mapv(|square| if square > 0.0 { square.sqrt().recip() } else { 0.0 });
    let scale = scale.insert_axis(Axis(1));
    let Eigenpairs { values, vectors } = eigh(gram * &scale * scale.t())?;
    let rank = values.iter().take_while(|&&value| value > 1e-12 * values[0]).count();
    let rotation = Array2::from_shape_fn((block.ncols(), rank), |(i, j)| {
        scale[[i, 0]] * vectors[[i, j]] / values[j].sqrt()
    });
    Ok(product(block, rotation.view()))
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
