//! Products and inverses.

use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, Axis, NdFloat, s};
use rayon::prelude::*;

/// The rows that one thread multiplies at a time.
const BLOCK: usize = 256;

/// `a b`, in parallel over fixed blocks of rows, so that the result does not depend on the threads.
pub fn product<T: NdFloat>(a: ArrayView2<T>, b: ArrayView2<T>) -> Array2<T> {
    let mut out = Array2::zeros((a.nrows(), b.ncols()));
    let blocks =
        out.axis_chunks_iter_mut(Axis(0), BLOCK).into_par_iter().zip(a.axis_chunks_iter(Axis(0), BLOCK));
    blocks.for_each(|(mut out, a)| general_mat_mul(T::one(), &a, &b, T::zero(), &mut out));
    out
}

/// The inverse of a symmetric positive definite matrix, such as a Gram matrix with a ridge.
pub fn inverse<T: NdFloat>(matrix: ArrayView2<T>) -> Array2<T> {
    // With the Cholesky factor L, the inverse is L⁻ᵀ L⁻¹.
    let factor = inverse_factor(matrix);
    product(factor.t(), factor.view())
}

/// The inverse of a matrix's lower Cholesky factor, by recursion on its four quarters.
fn inverse_factor<T: NdFloat>(matrix: ArrayView2<T>) -> Array2<T> {
    let half = matrix.nrows() / 2;
    if half == 0 {
        return matrix.mapv(|value| value.max(T::epsilon()).sqrt().recip());
    }
    // For the factor [[A, 0], [B, C]], the inverse is [[A⁻¹, 0], [-C⁻¹ B A⁻¹, C⁻¹]].
    let a_inverse = inverse_factor(matrix.slice(s![..half, ..half]));
    let b = product(matrix.slice(s![half.., ..half]), a_inverse.t());
    let schur_complement = &matrix.slice(s![half.., half..]) - &product(b.view(), b.t());
    let c_inverse = inverse_factor(schur_complement.view());
    let lower_left = -product(c_inverse.view(), product(b.view(), a_inverse.view()).view());

    let mut inverse = Array2::zeros(matrix.raw_dim());
    inverse.slice_mut(s![..half, ..half]).assign(&a_inverse);
    inverse.slice_mut(s![half.., ..half]).assign(&lower_left);
    inverse.slice_mut(s![half.., half..]).assign(&c_inverse);
    inverse
}
