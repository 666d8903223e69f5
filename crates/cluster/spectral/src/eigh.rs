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
    top_eigh(matrix, usize::MAX)
}

/// The `count` largest eigenpairs, or all if there are fewer.
pub(crate) fn top_eigh(matrix: Array2<f64>, count: usize) -> Result<Eigenpairs> {
    if !matrix.iter().all(|value| value.is_finite()) {
        return Err(Error::NotFinite);
    }
    let (n, scale) = (matrix.nrows(), matrix.fold(f64::MIN_POSITIVE, |most, value| most.max(value.abs())));
    let upper = |i: usize| (i..n).map(|j| 0.5 * (matrix[[i, j]] + matrix[[j, i]]) / scale).collect();
    let mut rows: Vec<Vec<f64>> = (0..n).map(upper).collect();
    let mut off = tridiagonalize(&mut rows);
    let mut diagonal: Vec<f64> = rows.iter().map(|row| row[0]).collect();
    let rotations = diagonalize(&mut diagonal, &mut off)?;
    let mut order: Vec<usize> = (0..n).collect();
    order.sort_by(|&a, &b| diagonal[b].total_cmp(&diagonal[a]));
    order.truncate(count);
    let mut vectors = Array2::from_shape_fn((n, order.len()), |(i, j)| f64::from(order[j] == i));
    play_back(&rotations, &rows, vectors.as_slice_mut().expect("a new array"), order.len().max(1));
    Ok(Eigenpairs { values: order.iter().map(|&i| diagonal[i] * scale).collect(), vectors })
}

#[inline(always)]
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_tail), (b, b_tail)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut lanes = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        (0..8).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    lanes.iter().sum::<f64>() + a_tail.iter().zip(b_tail).map(|(a, b)| a * b).sum::<f64>()
}

#[inline(always)]
fn add(sum: &mut [f64], factor: f64, values: &[f64]) {
    sum.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

/// Takes the rows of an upper triangle, and returns the off-diagonal. Each row is left with its diagonal entry and
/// then its reflector `v`, scaled so that the reflection is `I - v v'`.
#[multiversion(targets("x86_64+avx2"))]
fn tridiagonalize(rows: &mut [Vec<f64>]) -> Vec<f64> {
    let mut off = vec![0.0; rows.len()];
    for (k, off) in off.iter_mut().enumerate() {
        let (own, rest) = rows[k..].split_first_mut().expect("k is a row");
        let v = &mut own[1..];
        let length = dot(v, v).sqrt();
        if length < 1e-100 {
            v.fill(0.0);
            continue;
        }
        *off = -length.copysign(v[0]);
        v[0] -= *off;
        let divisor = (length * v[0].abs()).sqrt();
        v.iter_mut().for_each(|value| *value /= divisor);
        let mut w = vec![0.0; v.len()];
        for (i, row) in rest.iter().enumerate() {
            w[i] += dot(row, &v[i..]);
            add(&mut w[i + 1..], v[i], &row[1..]);
        }
        let half = -0.5 * dot(&w, v);
        add(&mut w, half, v);
        for (i, row) in rest.iter_mut().enumerate() {
            let (vi, wi) = (v[i], w[i]);
            for (a, (v, w)) in row.iter_mut().zip(v[i..].iter().zip(&w[i..])) {
                *a -= vi * w + wi * v;
            }
        }
    }
    off
}

/// Rotates the off-diagonal `e` away, leaving eigenvalues in `d`.
fn diagonalize(d: &mut [f64], e: &mut [f64]) -> Result<Vec<Rotation>> {
    let (n, mut rotations) = (d.len(), Vec::new());
    let negligible =
        f64::EPSILON * d.iter().zip(&*e).fold(0.0_f64, |most, (d, e)| most.max(d.abs() + e.abs()));
    for first in 0..n {
        for sweep in 0.. {
            let last = (first..n - 1).find(|&i| e[i].abs() <= negligible).unwrap_or(n - 1);
            if last == first {
                break;
            }
            if sweep == MAX_SWEEPS {
                return Err(Error::NotConverged { iterations: sweep });
            }
            // Wilkinson's shift, then a chase of the bulge from `last` up to `first`.
            let half_gap = (d[first + 1] - d[first]) / (2.0 * e[first]);
            let mut g = d[last] - d[first] + e[first] / (half_gap + half_gap.hypot(1.0).copysign(half_gap));
            let (mut sin, mut cos, mut moved) = (1.0, 1.0, 0.0);
            for i in (first..last).rev() {
                let (f, b) = (sin * e[i], cos * e[i]);
                let square = f * f + g * g;
                let radius = if square > 1e-200 { square.sqrt() } else { f.hypot(g) };
                e[i + 1] = radius;
                (sin, cos) = if radius > 0.0 { (f / radius, g / radius) } else { (0.0, 1.0) };
                g = d[i + 1] - moved;
                let r = (d[i] - g) * sin + 2.0 * cos * b;
                moved = sin * r;
                d[i + 1] = g + moved;
                g = cos * r - b;
                rotations.push(Rotation { row: i, sin, cos });
            }
            d[first] -= moved;
            (e[first], e[last]) = (g, 0.0);
        }
    }
    Ok(rotations)
}

/// Undoes the rotations and then the reflections on `vectors`, which has rows of `width` values.
#[multiversion(targets("x86_64+avx2"))]
fn play_back(rotations: &[Rotation], reflectors: &[Vec<f64>], vectors: &mut [f64], width: usize) {
    for &Rotation { row, sin, cos } in rotations.iter().rev() {
        let (upper, lower) = vectors[row * width..][..2 * width].split_at_mut(width);
        for (p, q) in upper.iter_mut().zip(lower) {
            (*p, *q) = (cos * *p + sin * *q, cos * *q - sin * *p);
        }
    }
    for (k, reflector) in reflectors.iter().enumerate().rev() {
        let (rows, mut along) = (&mut vectors[(k + 1) * width..], vec![0.0; width]);
        for (row, &v) in rows.chunks(width).zip(&reflector[1..]) {
            add(&mut along, v, row);
        }
        for (row, &v) in rows.chunks_mut(width).zip(&reflector[1..]) {
            add(row, -v, &along);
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
            let two = ndarray::s![.., ..values.len().min(2)];
            assert_eq!(top_eigh(matrix, 2).unwrap().vectors, vectors.slice(two));
        }
    }
}
