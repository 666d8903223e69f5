//! All eigenpairs of a dense symmetric matrix: Householder reduction, then implicit QL steps.

use ndarray::{Array1, Array2, Axis, s};

use crate::{Error, Result};

/// An eigenvalue takes two or three sweeps.
const MAX_SWEEPS: usize = 60;

/// Eigenvalues in falling order, with one eigenvector a column.
pub(crate) struct Eigenpairs {
    pub values: Array1<f64>,
    pub vectors: Array2<f64>,
}

/// Solves the symmetric part of a square `matrix`.
pub(crate) fn eigh(matrix: Array2<f64>) -> Result<Eigenpairs> {
    if !matrix.iter().all(|value| value.is_finite()) {
        return Err(Error::NotFinite);
    }
    let scale = matrix.fold(f64::MIN_POSITIVE, |largest, value| largest.max(value.abs()));
    let scaled =
        Array2::from_shape_fn(matrix.dim(), |(i, j)| 0.5 * (matrix[[i, j]] + matrix[[j, i]]) / scale);
    let (mut diagonal, mut off, mut basis) = tridiagonalize(scaled);
    diagonalize(&mut diagonal, &mut off, &mut basis)?;
    let mut order: Vec<usize> = (0..diagonal.len()).collect();
    order.sort_by(|&a, &b| diagonal[b].total_cmp(&diagonal[a]));
    Ok(Eigenpairs {
        values: order.iter().map(|&i| diagonal[i] * scale).collect(),
        vectors: Array2::from_shape_fn(basis.dim(), |(i, j)| basis[[order[j], i]]),
    })
}

/// Returns the diagonal and off-diagonal of `B a B'`, and the orthogonal `B`.
fn tridiagonalize(mut a: Array2<f64>) -> (Vec<f64>, Vec<f64>, Array2<f64>) {
    let n = a.nrows();
    let mut off = vec![0.0; n];
    // Row k is overwritten with its reflector v, scaled so that the reflection is I - v v'.
    for (k, off) in off.iter_mut().enumerate().take(n.saturating_sub(1)) {
        let (mut v, mut rest) = a.multi_slice_mut((s![k, k + 1..], s![k + 1.., k + 1..]));
        let length = v.dot(&v).sqrt();
        if length < 1e-100 {
            v.fill(0.0);
            continue;
        }
        *off = -length.copysign(v[0]);
        v[0] -= *off;
        v /= (length * v[0].abs()).sqrt();
        let mut w: Array1<f64> = rest.rows().into_iter().map(|row| row.dot(&v)).collect();
        w.scaled_add(-0.5 * w.dot(&v), &v);
        for (i, mut row) in rest.rows_mut().into_iter().enumerate() {
            let (vi, wi) = (v[i], w[i]);
            ndarray::Zip::from(&mut row).and(&v).and(&w).for_each(|a, v, w| *a -= vi * w + wi * v);
        }
    }
    let mut basis = Array2::eye(n);
    for k in (0..n.saturating_sub(1)).rev() {
        let v = a.slice(s![k, k + 1..]);
        for mut row in basis.slice_mut(s![k + 1.., k + 1..]).rows_mut() {
            row.scaled_add(-row.dot(&v), &v);
        }
    }
    (a.diag().to_vec(), off, basis)
}

/// Rotates the off-diagonal `e` away, leaving eigenvalues in `d` and eigenvectors in the rows of `basis`.
fn diagonalize(d: &mut [f64], e: &mut [f64], basis: &mut Array2<f64>) -> Result<()> {
    let n = d.len();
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
                let radius = f.hypot(g);
                e[i + 1] = radius;
                (sin, cos) = if radius > 0.0 { (f / radius, g / radius) } else { (0.0, 1.0) };
                g = d[i + 1] - moved;
                let r = (d[i] - g) * sin + 2.0 * cos * b;
                moved = sin * r;
                d[i + 1] = g + moved;
                g = cos * r - b;
                let (upper, lower) = basis.view_mut().split_at(Axis(0), i + 1);
                let (upper, lower) = (upper.index_axis_move(Axis(0), i), lower.index_axis_move(Axis(0), 0));
                ndarray::Zip::from(upper).and(lower).for_each(|p, q| {
                    (*p, *q) = (cos * *p - sin * *q, sin * *p + cos * *q);
                });
            }
            d[first] -= moved;
            (e[first], e[last]) = (g, 0.0);
        }
    }
    Ok(())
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
            assert!((rebuilt - matrix).iter().chain(&identity).all(|error| error.abs() < 1e-12));
            assert!(values.iter().is_sorted_by(|a, b| a >= b));
        }
    }
}
