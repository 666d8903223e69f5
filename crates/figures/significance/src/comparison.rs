//! Two sets of respondents, compared within strata.

use std::f64::consts::SQRT_2;

use statrs::function::erf::erfc;
use statrs::function::gamma::{gamma_lr, gamma_ur};

use crate::moments::Moments;

/// Values with a smaller variance than this are all the same.
const NO_VARIANCE: f64 = 1e-12;
/// A distribution with less skewness than this is taken to be normal.
const NO_SKEWNESS: f64 = 0.01;

/// The evidence that the values inside some bins are higher or lower than those outside, summed over strata.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Comparison {
    /// The sum of the strata's differences, each times its weight.
    excess: f64,
    /// The sum of those weights, which are Mantel and Haenszel's.
    weight: f64,
    /// The variance and the third cumulant of the excess, if the bins make no difference.
    variance: f64,
    third_cumulant: f64,
}

/// What a comparison comes to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Test {
    /// The mean inside less the mean outside, averaged over the strata.
    pub difference: f64,
    /// That difference in standard errors.
    pub z: f64,
    /// The two-sided p-value.
    pub chance: f64,
}

impl Comparison {
    /// A comparison with one stratum.
    pub fn of(inside: Moments, outside: Moments) -> Self {
        let mut comparison = Self::default();
        comparison.add(&inside, &outside);
        comparison
    }

    /// Takes in one stratum. It says nothing unless it has respondents on both sides.
    pub fn add(&mut self, inside: &Moments, outside: &Moments) {
        let size_inside = inside.effective();
        let size_outside = outside.effective();
        if size_inside == 0.0 || size_outside == 0.0 {
            return;
        }
        let size = size_inside + size_outside;
        let pairs = size_inside * size_outside;
        let pooled =
            |of_inside: f64, of_outside: f64| (size_inside * of_inside + size_outside * of_outside) / size;
        self.weight += pairs / size;

        let mean = pooled(inside.mean(), outside.mean());
        let about_inside = inside.about(mean);
        let about_outside = outside.about(mean);
        let [plain, third, weighted] =
            [0, 1, 2].map(|moment| pooled(about_inside[moment], about_outside[moment]));
        if plain < NO_VARIANCE {
            return;
        }
        // Where large weights go with rare values, a mean varies more than Kish's size says.
        let design_effect = weighted / plain;
        self.excess += pairs / size * (inside.mean() - outside.mean());
        self.variance += pairs / (size - 1.0) * weighted;
        self.third_cumulant += pairs * (size_outside - size_inside) / ((size - 1.0) * (size - 2.0).max(1.0))
            * third
            * design_effect.powi(2);
    }

    /// The test.
    pub fn test(&self) -> Test {
        if self.variance < NO_VARIANCE {
            return Test { difference: 0.0, z: 0.0, chance: 1.0 };
        }
        let z = self.excess / self.variance.sqrt();
        let skewness = self.third_cumulant / self.variance.powf(1.5);
        let chance = (2.0 * tail(z.abs(), skewness * z.signum())).clamp(f64::MIN_POSITIVE, 1.0);
        Test { difference: self.excess / self.weight, z, chance }
    }
}

/// The chance of exceeding `z` under Pearson's type III distribution with a mean of 0, a variance of 1 and this skewness.
pub(crate) fn tail(z: f64, skewness: f64) -> f64 {
    let normal = erfc(z / SQRT_2) / 2.0;
    if skewness.abs() < NO_SKEWNESS {
        return normal;
    }
    let shape = 4.0 / skewness.powi(2);
    let distance = z * shape.sqrt();
    if skewness > 0.0 {
        return gamma_ur(shape, shape + distance);
    }
    // The short tail of this distribution ends too soon. It is trusted as far as a count can go, which is halfway.
    let trusted = shape / 2.0;
    if distance <= trusted { gamma_lr(shape, shape - distance) } else { gamma_lr(shape, trusted).min(normal) }
}
