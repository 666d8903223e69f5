//! Learning from the tones that a person has corrected.

use ndarray::{Array1, Array2, ArrayView2, Axis};
use whyclust_regression::{Linear, inverse, product};

/// The other clauses together hold the rule in place as firmly as so many corrections move it.
const STEADINESS: f32 = 60.0;
const RIDGE: f32 = 0.05;

/// A change to a linear rule that adds about `gaps` to the scores of the `corrected` vectors, and as little as it can to
/// those of the `others`. So it reaches the clauses that say much the same, and no further.
pub fn correction(corrected: ArrayView2<f32>, gaps: &[f32], others: ArrayView2<f32>) -> Linear {
    let mean = others.mean_axis(Axis(0)).unwrap_or_else(|| Array1::zeros(corrected.ncols()));
    let corrected = &corrected - &mean;
    let others = &others - &mean;
    let spread = product(others.t(), others.view()) * (STEADINESS / others.nrows().max(1) as f32);
    let gram = product(corrected.t(), corrected.view()) + spread + Array2::<f32>::eye(mean.len()) * RIDGE;
    let weights = inverse(gram.view()).dot(&Array1::from(gaps.to_vec()).dot(&corrected));
    Linear { bias: -weights.dot(&mean), weights }
}
