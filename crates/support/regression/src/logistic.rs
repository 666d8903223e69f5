//! Logistic regression with weights and soft targets, by Newton's method.

use ndarray::{Array1, ArrayView1, ArrayView2, Zip, s};

/// The most steps of Newton's method, and of conjugate gradients within each.
const NEWTON_STEPS: usize = 12;
const INNER_STEPS: usize = 12;
/// A Newton step is solved until the squared residual has shrunk by this factor. The fit stops once the squared gradient has
/// shrunk by its cube.
const TOLERANCE: f32 = 0.01;
/// Added to each row's curvature, so that it stays positive where the fit is sure.
const LEAST_CURVATURE: f32 = 1e-3;

/// The function `weights . x + bias`.
#[derive(Debug, Clone, PartialEq)]
pub struct Linear {
    /// A weight for each feature.
    pub weights: Array1<f32>,
    /// The constant term.
    pub bias: f32,
}

impl Linear {
    /// The function whose weights, and then its bias, are the `parameters`.
    fn from_parameters(parameters: &Array1<f32>) -> Self {
        let width = parameters.len() - 1;
        Self { weights: parameters.slice(s![..width]).to_owned(), bias: parameters[width] }
    }

    /// Its value for each row.
    pub fn scores(&self, x: ArrayView2<f32>) -> Array1<f32> {
        Zip::from(x.rows()).par_map_collect(|row| row.dot(&self.weights) + self.bias)
    }
}

/// Minimises `|weights|² / 2 + Σ importance · cross-entropy` for rows of about unit length and targets from 0 to 1.
pub fn logistic(x: ArrayView2<f32>, targets: ArrayView1<f32>, importance: ArrayView1<f32>) -> Linear {
    let mut parameters = Array1::zeros(x.ncols() + 1);
    let mut first_norm_squared = None;
    for _ in 0..NEWTON_STEPS {
        let probabilities = Linear::from_parameters(&parameters).scores(x).mapv(sigmoid);
        let slopes = (&probabilities - &targets) * importance;
        let gradient = penalized_gradient(x, &slopes, &parameters);
        let norm_squared = gradient.dot(&gradient);
        let first_norm_squared = *first_norm_squared.get_or_insert(norm_squared);
        if norm_squared <= TOLERANCE * TOLERANCE * first_norm_squared * TOLERANCE {
            break;
        }
        let curvatures = Zip::from(&probabilities)
            .and(importance)
            .map_collect(|p, weight| weight * (p * (1.0 - p) + LEAST_CURVATURE));
        take_newton_step(x, &curvatures, gradient, &mut parameters);
    }
    Linear::from_parameters(&parameters)
}

/// The probability that a score stands for.
pub fn sigmoid(score: f32) -> f32 {
    (1.0 + (-score).exp()).recip()
}

/// The gradient at `parameters` of `|weights|² / 2` plus a loss that has these `slopes` in the scores of the rows.
fn penalized_gradient(x: ArrayView2<f32>, slopes: &Array1<f32>, parameters: &Array1<f32>) -> Array1<f32> {
    let width = x.ncols();
    let mut gradient = parameters.clone();
    // The bias has no penalty.
    gradient[width] = slopes.sum();
    let mut of_weights = gradient.slice_mut(s![..width]);
    for (row, &slope) in x.outer_iter().zip(slopes) {
        of_weights.scaled_add(slope, &row);
    }
    gradient
}

/// Subtracts about `H⁻¹ gradient` from the `parameters`, by conjugate gradients. The Hessian `H` is that of the penalty plus
/// a loss that has these `curvatures` in the scores of the rows.
fn take_newton_step(
    x: ArrayView2<f32>,
    curvatures: &Array1<f32>,
    gradient: Array1<f32>,
    parameters: &mut Array1<f32>,
) {
    let mut residual = gradient;
    let mut direction = residual.clone();
    let mut norm_squared = residual.dot(&residual);
    let small_enough = norm_squared * TOLERANCE;
    for _ in 0..INNER_STEPS {
        let slopes = Linear::from_parameters(&direction).scores(x) * curvatures;
        let hessian_times_direction = penalized_gradient(x, &slopes, &direction);
        let step = norm_squared / direction.dot(&hessian_times_direction).max(f32::MIN_POSITIVE);
        parameters.scaled_add(-step, &direction);
        residual.scaled_add(-step, &hessian_times_direction);
        let previous_norm_squared = norm_squared;
        norm_squared = residual.dot(&residual);
        if norm_squared <= small_enough {
            break;
        }
        direction = &residual + &(direction * (norm_squared / previous_norm_squared));
    }
}
