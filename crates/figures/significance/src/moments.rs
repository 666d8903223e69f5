//! Weighted sums of the powers of some values.

use std::ops::AddAssign;

/// What is left of a sum is rounding error if it is a smaller part of it than this.
const ROUNDING: f64 = 1e-10;

/// All that a test needs to know of some respondents' values.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Moments {
    /// The sums of the weights times the values' powers, from 0 to 3.
    by_weight: [f64; 4],
    /// The same with squared weights.
    by_squared_weight: [f64; 4],
}

/// The mean of the values' distances from a centre, squared and cubed, from the sums of their powers.
fn around(centre: f64, [total, first, second, third]: [f64; 4]) -> [f64; 2] {
    let squares = second - 2.0 * centre * first + centre.powi(2) * total;
    let cubes = third - 3.0 * centre * second + 3.0 * centre.powi(2) * first - centre.powi(3) * total;
    [squares / total, cubes / total]
}

impl Moments {
    /// Respondents of equal weight, of whom so many have the value 1, and the others 0.
    pub fn of_counts(hits: usize, base: usize) -> Self {
        Self::of_share([hits as f64; 2], [base as f64; 2])
    }

    /// The same with weights. Each pair is the sum of the weights, and that of their squares.
    pub fn of_share(hits: [f64; 2], base: [f64; 2]) -> Self {
        let powers = |sum: usize| [base[sum], hits[sum], hits[sum], hits[sum]];
        Self { by_weight: powers(0), by_squared_weight: powers(1) }
    }

    /// Takes in one respondent.
    pub fn push(&mut self, value: f64, weight: f64) {
        let mut term = weight;
        for power in 0..4 {
            self.by_weight[power] += term;
            self.by_squared_weight[power] += term * weight;
            term *= value;
        }
    }

    /// What is left without a part of them.
    #[must_use]
    pub fn without(mut self, part: &Self) -> Self {
        let ours = self.by_weight.iter_mut().chain(&mut self.by_squared_weight);
        for (sum, of_part) in ours.zip(part.by_weight.iter().chain(&part.by_squared_weight)) {
            let left = *sum - of_part;
            *sum = if left.abs() <= ROUNDING * sum.abs() { 0.0 } else { left };
        }
        self
    }

    /// The sum of the weights.
    pub fn weight(&self) -> f64 {
        self.by_weight[0]
    }

    /// The weighted mean; 0 if there is no weight.
    pub fn mean(&self) -> f64 {
        if self.weight() > 0.0 { self.by_weight[1] / self.weight() } else { 0.0 }
    }

    /// The weighted standard deviation.
    pub fn deviation(&self) -> f64 {
        around(self.mean(), self.by_weight)[0].max(0.0).sqrt()
    }

    /// Kish's effective sample size.
    pub fn effective(&self) -> f64 {
        if self.by_squared_weight[0] > 0.0 { self.weight().powi(2) / self.by_squared_weight[0] } else { 0.0 }
    }

    /// The second and third moments about a centre, and the second as the variance of a weighted mean has it.
    pub(crate) fn about(&self, centre: f64) -> [f64; 3] {
        let [second, third] = around(centre, self.by_weight);
        [second, third, around(centre, self.by_squared_weight)[0]]
    }
}

impl AddAssign<&Self> for Moments {
    fn add_assign(&mut self, other: &Self) {
        for power in 0..4 {
            self.by_weight[power] += other.by_weight[power];
            self.by_squared_weight[power] += other.by_squared_weight[power];
        }
    }
}
