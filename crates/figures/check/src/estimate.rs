//! From guesses on all respondents and a person's codes on some, to a share and its interval.

use whyclust_glossary::short;

use crate::checked::Checked;

/// The normal distribution's quantile for an interval of 95%.
const Z: f64 = 1.959_964;
/// The guesses are trusted in full until the sample shows otherwise. That belief weighs as much as this sum of squares.
const TRUST: f64 = 1.0;

/// What a rule that was not taught a text says of it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Guess {
    /// The probability that it has the code.
    pub probability: f32,
    /// Whether the rule gives it the code.
    pub is_found: bool,
}

impl Guess {
    /// The guess of a rule that only says yes or no.
    pub fn certain(is_found: bool) -> Self {
        Self { probability: f32::from(is_found), is_found }
    }

    /// The guess on whether either of two things holds.
    pub(crate) fn or(self, other: Self) -> Self {
        let probability = 1.0 - (1.0 - self.probability) * (1.0 - other.probability);
        Self { probability, is_found: self.is_found || other.is_found }
    }

    pub(crate) fn opposite(self) -> Self {
        Self { probability: 1.0 - self.probability, is_found: !self.is_found }
    }
}

/// One respondent.
#[derive(Debug, Clone, Copy)]
pub struct Case {
    /// Their weight.
    pub weight: f64,
    /// Their stratum, from 0. Each stratum has a simple random sample of its own.
    pub stratum: usize,
    /// What the rule says of them.
    pub guess: Guess,
    /// What the person said, if they are in the sample.
    pub has_code: Option<bool>,
}

impl Case {
    fn probability(&self) -> f64 {
        self.guess.probability.into()
    }

    fn code(&self) -> f64 {
        f64::from(self.has_code == Some(true))
    }
}

/// Some respondents.
struct Cases(Vec<Case>);

impl Cases {
    fn of(cases: &[Case], is_wanted: impl Fn(&Case) -> bool) -> Self {
        Self(cases.iter().copied().filter(is_wanted).collect())
    }

    fn sum(&self, value: impl Fn(&Case) -> f64) -> f64 {
        self.0.iter().map(|case| case.weight * value(case)).sum()
    }

    fn weight(&self) -> f64 {
        self.sum(|_| 1.0)
    }

    fn mean(&self, value: impl Fn(&Case) -> f64) -> f64 {
        self.sum(value) / self.weight().max(f64::MIN_POSITIVE)
    }

    /// The mean by squared weights, which is how a value adds to the variance of a weighted mean.
    fn mean_for_variance(&self, value: impl Fn(&Case) -> f64) -> f64 {
        self.sum(|case| case.weight * value(case)) / self.sum(|case| case.weight).max(f64::MIN_POSITIVE)
    }

    /// Kish's effective size, and at least 1.
    fn effective(&self) -> f64 {
        (self.weight().powi(2) / self.sum(|case| case.weight)).max(1.0)
    }
}

/// The part of a change in the guess that shows in the person's codes.
fn slope(sample: &Cases) -> f64 {
    let mean = sample.mean(Case::probability);
    let size = sample.effective();
    let covariance = sample.mean(|case| (case.probability() - mean) * case.code());
    let variance = sample.mean(|case| (case.probability() - mean).powi(2));
    ((size * covariance + TRUST) / (size * variance + TRUST)).max(0.0)
}

/// Wilson's interval for a share of so many.
fn wilson(share: f64, size: f64) -> [f64; 2] {
    let pull = Z * Z / size;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let margin = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    [centre - margin, centre + margin]
}

/// The checked share of some respondents. Each stratum must have some in the sample.
pub fn estimate(cases: &[Case]) -> Checked {
    let sample = Cases::of(cases, |case| case.has_code.is_some());
    let others = Cases::of(cases, |case| case.has_code.is_none());
    let slope = slope(&sample);
    let error = |case: &Case| case.code() - slope * case.probability();
    let weight = (sample.weight() + others.weight()).max(f64::MIN_POSITIVE);

    // The share among the others, and the part of one error's variance that it has.
    let mut of_others = slope * others.mean(Case::probability);
    let mut exposure = 0.0;
    let mut found = [0.0; 3];
    for stratum in 0..=cases.iter().map(|case| case.stratum).max().unwrap_or(0) {
        let coded = Cases::of(&sample.0, |case| case.stratum == stratum);
        let rest = Cases::of(&others.0, |case| case.stratum == stratum);
        let part = rest.weight() / others.weight().max(f64::MIN_POSITIVE);
        of_others += part * coded.mean(error);
        exposure += part * part * (coded.effective().recip() + rest.effective().recip());
        let is_found = |case: &Case| f64::from(case.guess.is_found);
        let means =
            [coded.mean(is_found), coded.mean(Case::code), coded.mean(|case| is_found(case) * case.code())];
        for (sum, mean) in found.iter_mut().zip(means) {
            *sum += (coded.weight() + rest.weight()) * mean;
        }
    }
    let of_others = of_others.clamp(0.0, 1.0);
    let mean_error = sample.mean(error);
    let observed = sample.mean_for_variance(|case| (error(case) - mean_error).powi(2));
    let expected = others.mean_for_variance(|case| case.probability() * (1.0 - case.probability()));
    let binomial = of_others * (1.0 - of_others);
    let gain = if binomial > 0.0 { binomial / observed.midpoint(expected).max(1e-6) } else { 1.0 };
    let [low, high] = wilson(of_others, gain / exposure.max(f64::MIN_POSITIVE));

    let [by_rule, by_person, by_both] = found;
    let of_all = |share: f64| short((sample.sum(Case::code) + others.weight() * share) / weight);
    let checked = Checked {
        rows: sample.0.len(),
        share: of_all(of_others),
        low: of_all(low),
        high: of_all(high),
        precision: short(by_both / by_rule.max(f64::MIN_POSITIVE)),
        recall: short(by_both / by_person.max(f64::MIN_POSITIVE)),
        weak: None,
    };
    Checked { weak: checked.weakness(), ..checked }
}
