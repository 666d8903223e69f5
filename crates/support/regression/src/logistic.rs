//! Logistic regression with weights and soft targets, by Newton's method.

use ndarray::{Array1, ArrayView1, ArrayView2, Zip, s};

const NEWTON_STEPS: usize = 12;
const INNER_STEPS: usize = 12;
/// The fit stops once the gradient has shrunk to this share of its first length.
const TOLERANCE: f32 = 0.01;

/// The function `weights . x + bias`.
#[derive(Debug, Clone, PartialEq)]
pub struct Linear {
    /// A weight for each feature.
    pub weights: Array1<f32>,
    /// The constant term.
    pub bias: f32,
}

impl Linear {
    /// Its value for each row.
    pub fn scores(&self, x: ArrayView2<f32>) -> Array1<f32> {
        x.outer_iter().map(|row| row.dot(&self.weights) + self.bias).collect()
    }
}

/// Minimises `|weights|² / 2 + Σ importance · cross-entropy` for rows of about unit length and targets from 0 to 1.
pub fn logistic(x: ArrayView2<f32>, targets: ArrayView1<f32>, importance: ArrayView1<f32>) -> Linear {
    let width = x.ncols();
    let linear = |all: &Array1<f32>| Linear { weights: all.slice(s![..width]).to_owned(), bias: all[width] };
    // The gradient of `|at|² / 2`, without the bias, plus that of a sum with these slopes.
    let gather = |slopes: &Array1<f32>, at: &Array1<f32>| {
        let mut sum = at.clone();
        sum[width] = slopes.sum();
        x.outer_iter()
            .zip(slopes)
            .for_each(|(row, &slope)| sum.slice_mut(s![..width]).scaled_add(slope, &row));
        sum
    };
    let (mut all, mut first) = (Array1::zeros(width + 1), None);
    for _ in 0..NEWTON_STEPS {
        let chances = linear(&all).scores(x).mapv(|score| (1.0 + (-score).exp()).recip());
        let curvature =
            Zip::from(&chances).and(importance).map_collect(|p, weight| weight * (p * (1.0 - p) + 1e-3));
        let mut residual = gather(&((&chances - &targets) * importance), &all);
        let mut size = residual.dot(&residual);
        if size <= TOLERANCE * TOLERANCE * *first.get_or_insert(size) * TOLERANCE {
            break;
        }
        // Conjugate gradients for Newton's step.
        let (mut direction, enough) = (residual.clone(), size * TOLERANCE);
        for _ in 0..INNER_STEPS {
            let bent = gather(&(linear(&direction).scores(x) * &curvature), &direction);
            let step = size / direction.dot(&bent).max(f32::MIN_POSITIVE);
            all.scaled_add(-step, &direction);
            residual.scaled_add(-step, &bent);
            let before = std::mem::replace(&mut size, residual.dot(&residual));
            if size <= enough {
                break;
            }
            direction = &residual + &(direction * (size / before));
        }
    }
    linear(&all)
}
