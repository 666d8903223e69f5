//! Each feature's coefficient, with an interval that holds for rare features too.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::regression::{Fit, NO_RIDGE, Observation, RIDGE, by_text};

/// What having one feature goes with.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Coefficient {
    /// The estimate, and the low and the high end of its 95% interval.
    pub with_interval: [f64; 3],
    /// Its two-sided p-value.
    pub chance: f64,
}

fn student(freedom: f64) -> StudentsT {
    StudentsT::new(0.0, 1.0, freedom).expect("there is a degree of freedom")
}

/// The coefficient of each of so many features. Its interval is the wider of two: by the robust error, with a degree of
/// freedom for each further text that has the feature, and by the pooled one. No interval is wider than the values allow.
pub(crate) fn coefficients(observations: &[Observation], width: usize) -> Vec<Coefficient> {
    let mut texts_with = vec![0.0; width];
    for &feature in by_text(observations).flat_map(|copies| &copies[0].features) {
        texts_with[feature] += 1.0;
    }
    let used_features = texts_with.iter().filter(|&&texts| texts > 0.0).count();
    let freedom = by_text(observations).count().saturating_sub(used_features) as f64;
    let values = || observations.iter().map(|observation| observation.value);
    let range = values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min);

    let [shrunk, plain] = [RIDGE, NO_RIDGE].map(|ridge| Fit::new(observations.iter(), width, ridge));
    let robust_errors = plain.robust_errors(observations);
    let pooled_errors = plain.pooled_errors(observations, freedom.max(1.0));
    let coefficient = |feature: usize| {
        let estimate = shrunk.coefficients[feature];
        let of_feature = freedom.min(texts_with[feature] - 1.0);
        if of_feature < 1.0 {
            return Coefficient { with_interval: [estimate, -range, range], chance: 1.0 };
        }
        let centre = plain.coefficients[feature];
        let mut margin = 0.0_f64;
        let mut chance = 0.0_f64;
        for (error, freedom) in [(robust_errors[feature], of_feature), (pooled_errors[feature], freedom)] {
            margin = margin.max(student(freedom).inverse_cdf(0.975) * error);
            chance = chance.max(2.0 * student(freedom).sf(centre.abs() / error.max(1e-9)));
        }
        let low = (centre - margin).max(-range).min(estimate);
        let high = (centre + margin).min(range).max(estimate);
        Coefficient { with_interval: [estimate, low, high], chance }
    };
    (0..width).map(coefficient).collect()
}
