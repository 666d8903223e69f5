//! Eigenpairs of a dense symmetric matrix: Householder reduction, then implicit QL steps.
//!
//! The reflections and rotations are recorded, and then played backwards on the wanted eigenvectors alone.

use multiversion::multiversion;
use ndarray::{Array1, Array2};

use crate::{Error, Result};

/// An eigenvalue takes two or three sweeps.
const MAX_SWEEPS: usize = 60;

/// Eigenvalues in falling order, with one eigenvector a column.
pub(crate) struct Eigenpairs {
    pub values: Array1<f64>,
    pub vectors: Array2<f64>,
}

/// A rotation of rows `row` and `row + 1`.
struct Rotation {
    row: usize,
    sin: f64,
    cos: f64,
}

/// Solves the symmetric part of a square `matrix`.
pub(crate) fn eigh(matrix: Array2<f64>) -> Result<Eigenpairs> {
    let count = matrix.nrows();
    top_eigh(matrix, count)
}

/// The `count` largest eigenpairs, or all if there are fewer.
pub(crate) fn top_eigh(matrix: Array2<f64>, count: usize) -> Result<Eigenpairs> {
    if !matrix.iter().all(|value| value.is_finite()) {
        return Err(Error::NotFinite);
    }
    let n = matrix.nrows();
    let scale = matrix.fold(f64::MIN_POSITIVE, |largest, value| largest.max(value.abs()));
    let upper_row = |i: usize| (i..n).map(|j| 0.5 * (matrix[[i, j]] + matrix[[j, i]]) / scale).collect();
    let mut rows: Vec<Vec<f64>> = (0..n).map(upper_row).collect();

    let mut off_diagonal = tridiagonalize(&mut rows);
    let mut diagonal: Vec<f64> = rows.iter().map(|row| row[0]).collect();
    let rotations = diagonalize(&mut diagonal, &mut off_diagonal)?;

    let mut order: Vec<usize> = (0..n).collect();
    order.sort_by(|&a, &b| diagonal[b].total_cmp(&diagonal[a]));
    order.truncate(count);
    // The eigenvectors of a diagonal matrix are columns of the identity.
    let mut vectors = Array2::from_shape_fn((n, order.len()), |(i, j)| f64::from(order[j] == i));
    play_back(&rotations, &rows, vectors.as_slice_mut().expect("a new array"), order.len().max(1));
    Ok(Eigenpairs { values: order.iter().map(|&i| diagonal[i] * scale).collect(), vectors })
}

/// Summed in eight lanes, which compiles to vector instructions.
#[inline(always)]
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let (a_chunks, a_tail) = a.as_chunks::<8>();
    let (b_chunks, b_tail) = b.as_chunks::<8>();
    let mut lanes = [0.0; 8];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        for lane in 0..8 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    lanes.iter().sum::<f64>() + a_tail.iter().zip(b_tail).map(|(a, b)| a * b).sum::<f64>()
}

#[inline(always)]
fn add_scaled(sums: &mut [f64], factor: f64, values: &[f64]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += factor * value;
    }
}

/// Takes the rows of an upper triangle, and returns the off-diagonal. Each row is left with its diagonal entry and
/// then its reflector `v`, scaled so that the reflection is `I - v v'`.
#[multiversion(targets("x86_64+avx2"))]
fn tridiagonalize(rows: &mut [Vec<f64>]) -> Vec<f64> {
    let mut off_diagonal = vec![0.0; rows.len()];
    for (k, entry) in off_diagonal.iter_mut().enumerate() {
        let (pivot_row, later_rows) = rows[k..].split_first_mut().expect("k is a row");
        let v = &mut pivot_row[1..];
        let length = dot(v, v).sqrt();
        if length < 1e-100 {
            v.fill(0.0);
            continue;
        }
        *entry = -length.copysign(v[0]);
        v[0] -= *entry;
        let divisor = (length * v[0].abs()).sqrt();
        for value in v.iter_mut() {
            *value /= divisor;
        }

        // The later rows A become A - v w' - w v', with w = A v - (v' A v / 2) v.
        let mut w = vec![0.0; v.len()];
        for (i, row) in later_rows.iter().enumerate() {
            w[i] += dot(row, &v[i..]);
            add_scaled(&mut w[i + 1..], v[i], &row[1..]);
        }
        let factor = -0.5 * dot(&w, v);
        add_scaled(&mut w, factor, v);
        for (i, row) in later_rows.iter_mut().enumerate() {
            let v_i = v[i];
            let w_i = w[i];
            for (a_ij, (v_j, w_j)) in row.iter_mut().zip(v[i..].iter().zip(&w[i..])) {
                *a_ij -= v_i * w_j + w_i * v_j;
            }
        }
    }
    off_diagonal
}

/// Rotates the off-diagonal `e` of a tridiagonal matrix away, leaving the eigenvalues in its diagonal `d`.
fn diagonalize(d: &mut [f64], e: &mut [f64]) -> Result<Vec<Rotation>> {
    let n = d.len();
    let norm = d.iter().zip(&*e).fold(0.0_f64, |largest, (d, e)| largest.max(d.abs() + e.abs()));
    let negligible = f64::EPSILON * norm;
    let mut rotations = Vec::new();
    for first in 0..n {
        for sweep in 0.. {
            // The block that starts at `first` ends where the off-diagonal has vanished.
            let last = (first..n - 1).find(|&i| e[i].abs() <= negligible).unwrap_or(n - 1);
            if last == first {
                break;
            }
            if sweep == MAX_SWEEPS {
                return Err(Error::NotConverged { iterations: sweep });
            }
            ql_sweep(d, e, first, last, &mut rotations);
        }
    }
    Ok(rotations)
}

/// One implicit QL step on rows `first..=last`: Wilkinson's shift, then a chase of the bulge from `last` up to `first`.
/// The letters `b`, `f`, `g` and `r` are those of EISPACK's `imtql2`.
fn ql_sweep(d: &mut [f64], e: &mut [f64], first: usize, last: usize, rotations: &mut Vec<Rotation>) {
    let half_gap = (d[first + 1] - d[first]) / (2.0 * e[first]);
    let mut g = d[last] - d[first] + e[first] / (half_gap + half_gap.hypot(1.0).copysign(half_gap));
    let mut sin = 1.0;
    let mut cos = 1.0;
    let mut moved = 0.0;
    for i in (first..last).rev() {
        let f = sin * e[i];
        let b = cos * e[i];
        // `hypot` is slow, and needed only where the square underflows.
        let square = f * f + g * g;
        let radius = if square > 1e-200 { square.sqrt() } else { f.hypot(g) };
        e[i + 1] = radius;
        if radius > 0.0 {
            sin = f / radius;
            cos = g / radius;
        } else {
            sin = 0.0;
            cos = 1.0;
        }
        g = d[i + 1] - moved;
        let r = (d[i] - g) * sin + 2.0 * cos * b;
        moved = sin * r;
        d[i + 1] = g + moved;
        g = cos * r - b;
        rotations.push(Rotation { row: i, sin, cos });
    }
    d[first] -= moved;
    e[first] = g;
    e[last] = 0.0;
}

/// Undoes the rotations and then the reflections on `vectors`, which has rows of `width` values.
#[multiversion(targets("x86_64+avx2"))]
fn play_back(rotations: &[Rotation], reflectors: &[Vec<f64>], vectors: &mut [f64], width: usize) {
    for &Rotation { row, sin, cos } in rotations.iter().rev() {
        let (upper_row, lower_row) = vectors[row * width..][..2 * width].split_at_mut(width);
        for (upper, lower) in upper_row.iter_mut().zip(lower_row) {
            let rotated_upper = cos * *upper + sin * *lower;
            let rotated_lower = cos * *lower - sin * *upper;
            *upper = rotated_upper;
            *lower = rotated_lower;
        }
    }
    for (k, reflector) in reflectors.iter().enumerate().rev() {
        let rows = &mut vectors[(k + 1) * width..];
        // Each vector's product with the reflector.
        let mut overlaps = vec![0.0; width];
        for (row, &v) in rows.chunks(width).zip(&reflector[1..]) {
            add_scaled(&mut overlaps, v, row);
        }
        for (row, &v) in rows.chunks_mut(width).zip(&reflector[1..]) {
            add_scaled(row, -v, &overlaps);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::linalg::noise;

    #[test]
    fn eigenpairs_rebuild_the_matrix() {
        let mut cases = vec![Array2::zeros((3, 3)), Array2::eye(4), Array2::ones((70, 70))];
        cases.push(ndarray::array![[1.0, 1e-12], [1e-12, 2.0]]);
        for (n, rank) in [(0, 0), (1, 1), (2, 2), (5, 2), (40, 40), (90, 3)] {
            let factor = noise(n, rank, n as u64);
            cases.extend([factor.dot(&factor.t()), Array2::eye(n) - 1e-9 * factor.dot(&factor.t())]);
        }
        for matrix in cases {
            let Eigenpairs { values, vectors } = eigh(matrix.clone()).unwrap();
            let rebuilt = (&vectors * &values).dot(&vectors.t());
            let identity = vectors.t().dot(&vectors) - Array2::<f64>::eye(values.len());
            assert!((rebuilt - &matrix).iter().chain(&identity).all(|error| error.abs() < 1e-12));
            assert!(values.iter().is_sorted_by(|a, b| a >= b));
            let first_two = ndarray::s![.., ..values.len().min(2)];
            assert_eq!(top_eigh(matrix, 2).unwrap().vectors, vectors.slice(first_two));
        }
    }
}
