//! The crate against stored SciPy and scikit-learn results, and against identities.

mod input;
mod reference;
mod solvers;

use ndarray::Array2;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sprs::CsMat;
use whyclust_spectral::{Affinity, Laplacian, Solver};

/// The symmetric matrix with `weight(i, j)` for `i < j`, rounded to `f32`.
fn graph(n: usize, mut weight: impl FnMut(usize, usize) -> f64) -> Array2<f64> {
    let upper =
        Array2::from_shape_fn((n, n), |(i, j)| if i < j { f64::from(weight(i, j) as f32) } else { 0.0 });
    &upper + &upper.t()
}

/// Two triangles of weight 100, joined by one edge of weight 1.
fn triangles() -> Array2<f64> {
    graph(6, |i, j| if i / 3 == j / 3 { 100.0 } else { f64::from((i, j) == (2, 3)) })
}

fn random(rows: usize, columns: usize) -> Array2<f32> {
    let mut rng = ChaCha8Rng::seed_from_u64(rows as u64);
    Array2::from_shape_simple_fn((rows, columns), || rng.gen_range(-1.0..1.0))
}

fn sparse(s: &Array2<f64>) -> CsMat<f32> {
    CsMat::csr_from_dense(s.mapv(|weight| weight as f32).view(), 0.0)
}

fn every_laplacian_and_solver() -> Vec<(Laplacian, Solver)> {
    let mut choices = Vec::new();
    for &laplacian in Laplacian::ALL {
        for &solver in Solver::ALL {
            choices.push((laplacian, solver));
        }
    }
    choices
}

/// Calls `check` with `s`, whose diagonal is zero, in each of the three forms.
fn in_every_form(s: &Array2<f64>, check: impl Fn(&Affinity)) {
    check(&Affinity::Dense(s.view()));
    check(&Affinity::Sparse(sparse(s).view()));
    check(&Affinity::Operator { n: s.nrows(), apply: &|block| s.dot(&block) });
}
