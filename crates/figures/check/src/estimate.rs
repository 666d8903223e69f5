//! From guesses on all respondents and a person's codes on some, to a share and its interval.

use whyclust_significance::wilson;

use whyclust_glossary::short;

use crate::checked::Checked;

/// The guesses are trusted in full until the sample shows otherwise. That belief weighs as much as this sum of squares.
const TRUST: f64 = 4.0;
/// The errors' variance is the mean of what the sample shows and what the guesses expect, but at least this part of the first.
const LEAST_OF_OBSERVED: f64 = 0.85;
/// The probability that a rule which only says yes or no is taken to give, until it is calibrated.
const IF_FOUND: f32 = 0.9;
const IF_NOT_FOUND: f32 = 0.01;
/// A smaller variance is rounding error.
const TINY: f64 = 1e-12;

/// What a rule that was not taught a text says of it.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Guess {
    /// The probability that it has the code.
    pub probability: f32,
    /// Whether the rule gives it the code.
    pub is_found: bool,
}

impl Guess {
    /// The guess of a rule that only says yes or no.
    pub fn certain(is_found: bool) -> Self {
        Self { probability: if is_found { IF_FOUND } else { IF_NOT_FOUND }, is_found }
    }

    /// The guess on whether any of some things holds.
    pub(crate) fn on_any(guesses: impl Iterator<Item = Self>) -> Self {
        let mut any = Self::default();
        for guess in guesses {
            any.probability += (1.0 - any.probability) * guess.probability;
            any.is_found |= guess.is_found;
        }
        any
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

/// How many rows of a plain tally one row of the sample is worth, where the rule has these errors.
fn worth_of_a_row(sample: &Cases, others: &Cases, share: f64, error: impl Fn(&Case) -> f64) -> f64 {
    let mean_error = sample.mean(&error);
    let observed = sample.mean_for_variance(|case| (error(case) - mean_error).powi(2));
    let expected = others.mean_for_variance(|case| case.probability() * (1.0 - case.probability()));
    let variance = observed.midpoint(expected).max(LEAST_OF_OBSERVED * observed);

    // It is worth no less than in a plain weighted tally. That matters for a share near 0 or 1.
    let tallied = sample.mean(Case::code);
    let of_tally = sample.mean_for_variance(|case| (case.code() - tallied).powi(2));
    let in_tally = if of_tally > TINY { tallied * (1.0 - tallied) / of_tally } else { 1.0 };
    (share * (1.0 - share) / variance.max(TINY)).max(in_tally)
}

/// The rule's precision and recall, from each stratum's sample and the weight of all its respondents.
fn precision_and_recall(strata: &[[Cases; 2]]) -> [f64; 2] {
    let total = |value: &dyn Fn(&Case) -> f64| -> f64 {
        strata.iter().map(|[sample, others]| (sample.weight() + others.weight()) * sample.mean(value)).sum()
    };
    let found = |case: &Case| f64::from(case.guess.is_found);
    let both = total(&|case| found(case) * case.code());
    [total(&found), total(&Case::code)].map(|all| short(both / all.max(f64::MIN_POSITIVE)))
}

/// The checked share of some respondents. Each stratum must have some in the sample.
pub fn estimate(cases: &[Case]) -> Checked {
    let sample = Cases::of(cases, |case| case.has_code.is_some());
    let others = Cases::of(cases, |case| case.has_code.is_none());
    let last_stratum = cases.iter().map(|case| case.stratum).max().unwrap_or(0);
    let in_stratum =
        |stratum| [&sample, &others].map(|all| Cases::of(&all.0, |case| case.stratum == stratum));
    let strata: Vec<[Cases; 2]> = (0..=last_stratum).map(in_stratum).collect();
    let slope = slope(&sample);
    let error = |case: &Case| case.code() - slope * case.probability();

    // Only the share among the others is unknown. Its variance is that of one error, times the exposure.
    let weight_of_others = others.weight();
    let mut share = slope * others.mean(Case::probability);
    let mut exposure = TINY;
    for [coded, rest] in &strata {
        let part = rest.weight() / weight_of_others.max(f64::MIN_POSITIVE);
        share += part * coded.mean(error);
        exposure += part * part * (coded.effective().recip() + rest.effective().recip());
    }
    let share = share.clamp(0.0, 1.0);
    let [low, high] = wilson(share, worth_of_a_row(&sample, &others, share, error) / exposure);

    let weight = (sample.weight() + weight_of_others).max(f64::MIN_POSITIVE);
    let [share, low, high] = [share, low.min(share), high.max(share)].map(|of_others| {
        short((sample.sum(Case::code) + weight_of_others * of_others.clamp(0.0, 1.0)) / weight)
    });
    let [precision, recall] = precision_and_recall(&strata);
    let checked = Checked { rows: sample.0.len(), share, low, high, precision, recall, weak: None };
    Checked { weak: checked.weakness(), ..checked }
}
