//! Weighted ridge regression on features that are 0 or 1.

use ndarray::{Array1, Array2, Axis};
use whyclust_glossary::mix;
use whyclust_regression::inverse;

/// Each coefficient is drawn toward zero as if by so many further respondents.
const RIDGE: f64 = 2.0;
const FOLDS: u64 = 5;
/// R² is given from so many distinct texts on.
const LEAST_TEXTS: usize = 10;

/// A respondent, as the regression takes them.
pub(crate) struct Observation {
    /// The hash of their texts.
    pub text: u64,
    /// The features that are 1. The last of all is the constant.
    pub features: Vec<usize>,
    pub value: f64,
    /// These have a mean of 1.
    pub weight: f64,
}

/// The observations of each distinct text, which must stand together.
pub(crate) fn by_text(observations: &[Observation]) -> impl Iterator<Item = &[Observation]> {
    observations.chunk_by(|a, b| a.text == b.text)
}

/// A fitted regression.
pub(crate) struct Fit {
    pub coefficients: Array1<f64>,
    /// The inverse of the penalised Gram matrix.
    inverse: Array2<f64>,
}

impl Fit {
    pub fn new<'a>(observations: impl Iterator<Item = &'a Observation>, width: usize) -> Self {
        let mut gram = Array2::<f64>::eye(width) * RIDGE;
        let constant = width - 1;
        gram[[constant, constant]] = 1e-9;
        let mut moments = Array1::zeros(width);
        for observation in observations {
            for &first in &observation.features {
                moments[first] += observation.weight * observation.value;
                for &second in &observation.features {
                    gram[[first, second]] += observation.weight;
                }
            }
        }
        let inverse = inverse(gram.view());
        Self { coefficients: inverse.dot(&moments), inverse }
    }

    fn residual(&self, observation: &Observation) -> f64 {
        observation.value
            - observation.features.iter().map(|&feature| self.coefficients[feature]).sum::<f64>()
    }

    /// The coefficients' variances by the sandwich estimate, with the copies of a text as one cluster and each residual
    /// raised by its leverage.
    pub fn variances(&self, observations: &[Observation]) -> Array1<f64> {
        let mut meat = Array2::<f64>::zeros(self.inverse.dim());
        for copies in by_text(observations) {
            let features = &copies[0].features;
            let pairs =
                || features.iter().flat_map(|&first| features.iter().map(move |&second| [first, second]));
            let weight: f64 = copies.iter().map(|copy| copy.weight).sum();
            let leverage = weight * pairs().map(|pair| self.inverse[pair]).sum::<f64>();
            let residuals: f64 = copies.iter().map(|copy| copy.weight * self.residual(copy)).sum();
            let raised = residuals / (1.0 - leverage).max(0.05);
            for pair in pairs() {
                meat[pair] += raised * raised;
            }
        }
        (self.inverse.dot(&meat) * &self.inverse).sum_axis(Axis(1))
    }
}

/// The share of the values' variance that is explained when each fold of the texts is predicted from the others.
pub(crate) fn held_out_r2(observations: &[Observation], width: usize) -> Option<f64> {
    let weighted_sum = |of: &dyn Fn(&Observation) -> f64| -> f64 {
        observations.iter().map(|observation| observation.weight * of(observation)).sum()
    };
    let mean = weighted_sum(&|observation| observation.value) / observations.len() as f64;
    let spread = weighted_sum(&|observation| (observation.value - mean).powi(2));
    if by_text(observations).count() < LEAST_TEXTS || spread <= 1e-9 {
        return None;
    }
    let fold_of = |observation: &Observation| (mix(observation.text, 0) % FOLDS) as usize;
    let fit_without = |fold| Fit::new(observations.iter().filter(|other| fold_of(other) != fold), width);
    let fits: Vec<Fit> = (0..FOLDS as usize).map(fit_without).collect();
    let error = weighted_sum(&|observation| fits[fold_of(observation)].residual(observation).powi(2));
    Some(1.0 - error / spread)
}
