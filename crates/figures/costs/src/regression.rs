//! Weighted ridge regression on features that are 0 or 1.

use ndarray::{Array1, Array2, Axis};
use whyclust_glossary::mix;
use whyclust_regression::inverse;

/// An estimate is drawn toward zero as if by so many further respondents.
pub(crate) const RIDGE: f64 = 2.0;
/// An interval must not be, so its fit has only enough of a ridge to be solvable.
pub(crate) const NO_RIDGE: f64 = 1e-4;
const FOLDS: u64 = 5;
/// R² is given from so many distinct texts on.
const LEAST_TEXTS: usize = 10;

/// A respondent, as the regression takes them.
pub(crate) struct Observation {
    /// The hash of their texts. Only copies share it, and not those who wrote the same by chance.
    pub text: u64,
    /// The features that are 1. The last of all is the constant.
    pub features: Vec<usize>,
    pub value: f64,
    /// These have a mean of 1.
    pub weight: f64,
}

impl Observation {
    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        self.features.iter().flat_map(|&first| self.features.iter().map(move |&second| [first, second]))
    }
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
    pub fn new<'a>(observations: impl Iterator<Item = &'a Observation>, width: usize, ridge: f64) -> Self {
        let mut gram = Array2::<f64>::eye(width) * ridge;
        let constant = width - 1;
        gram[[constant, constant]] = 1e-9;
        let mut moments = Array1::zeros(width);
        for observation in observations {
            for &first in &observation.features {
                moments[first] += observation.weight * observation.value;
            }
            for pair in observation.pairs() {
                gram[pair] += observation.weight;
            }
        }
        let inverse = inverse(gram.view());
        Self { coefficients: inverse.dot(&moments), inverse }
    }

    fn residual(&self, observation: &Observation) -> f64 {
        observation.value
            - observation.features.iter().map(|&feature| self.coefficients[feature]).sum::<f64>()
    }

    /// The coefficients' standard errors, if the summed error of each text's copies has such a square.
    fn errors(
        &self,
        observations: &[Observation],
        squared_error: impl Fn(&[Observation]) -> f64,
    ) -> Array1<f64> {
        let mut meat = Array2::<f64>::zeros(self.inverse.dim());
        for copies in by_text(observations) {
            let squared_error = squared_error(copies);
            for pair in copies[0].pairs() {
                meat[pair] += squared_error;
            }
        }
        (self.inverse.dot(&meat) * &self.inverse).sum_axis(Axis(1)).mapv(|variance| variance.max(0.0).sqrt())
    }

    /// The sandwich estimate, with the copies of a text as one cluster and each residual raised by its leverage.
    pub fn robust_errors(&self, observations: &[Observation]) -> Array1<f64> {
        self.errors(observations, |copies| {
            let weight: f64 = copies.iter().map(|copy| copy.weight).sum();
            let leverage = weight * copies[0].pairs().map(|pair| self.inverse[pair]).sum::<f64>();
            let residuals: f64 = copies.iter().map(|copy| copy.weight * self.residual(copy)).sum();
            (residuals / (1.0 - leverage).max(0.05)).powi(2)
        })
    }

    /// The estimate if all residuals vary alike, with so many degrees of freedom. It holds where a topic's few complaints
    /// happen to have the same rating.
    pub fn pooled_errors(&self, observations: &[Observation], freedom: f64) -> Array1<f64> {
        let squares: f64 = observations.iter().map(|one| one.weight * self.residual(one).powi(2)).sum();
        let variance = squares / observations.len() as f64 * by_text(observations).count() as f64 / freedom;
        self.errors(observations, |copies| {
            variance * copies.iter().map(|copy| copy.weight.powi(2)).sum::<f64>()
        })
    }
}

fn weighted_mean(observations: &[Observation], value: impl Fn(&Observation) -> f64) -> f64 {
    let sum: f64 = observations.iter().map(|observation| observation.weight * value(observation)).sum();
    sum / observations.len() as f64
}

/// The standard deviation of the values.
pub(crate) fn deviation(observations: &[Observation]) -> f64 {
    let mean = weighted_mean(observations, |observation| observation.value);
    weighted_mean(observations, |observation| (observation.value - mean).powi(2)).sqrt()
}

/// The share of the values' variance that is explained when each fold of the texts is predicted from the others.
pub(crate) fn held_out_r2(observations: &[Observation], width: usize) -> Option<f64> {
    let variance = deviation(observations).powi(2);
    if by_text(observations).count() < LEAST_TEXTS || variance <= 1e-12 {
        return None;
    }
    let fold_of = |observation: &Observation| (mix(observation.text, 0) % FOLDS) as usize;
    let fit_without =
        |fold| Fit::new(observations.iter().filter(|other| fold_of(other) != fold), width, RIDGE);
    let fits: Vec<Fit> = (0..FOLDS as usize).map(fit_without).collect();
    let error =
        weighted_mean(observations, |observation| fits[fold_of(observation)].residual(observation).powi(2));
    Some(1.0 - error / variance)
}
