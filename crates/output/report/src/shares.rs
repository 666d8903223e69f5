//! What a share is, where it is more than one count over another: checked, or weighted.

use serde::Serialize;

/// What a random sample shows of the run as a whole.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Check {
    /// The rows that the checked shares rest on; 0 if there are none.
    pub rows: usize,
    /// What a reader must know of the shares, checked or not.
    pub sentences: Vec<String>,
    /// The share of those who have no code.
    pub not_coded: Option<Checked>,
}

/// A share as a person would have coded all rows, from 0 to 1.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Checked {
    /// The rows of the sample that it rests on.
    pub rows: usize,
    /// The share.
    pub share: f64,
    /// The low end of its 95% interval.
    pub low: f64,
    /// The high end.
    pub high: f64,
    /// What is too weak to quote: its `share`, or its `rule`.
    pub weak: Option<&'static str>,
}

/// The shares of a weighted run.
#[derive(Debug, Clone, Serialize)]
pub struct Weights {
    /// The column of weights.
    pub column: String,
    /// All who have a text.
    pub all: Base,
    /// For each of [`crate::Report::topics`], the share of each tone among those who mention it.
    pub tones: Vec<[f64; 3]>,
    /// Each bin of each of [`crate::Report::breakdowns`].
    pub breakdowns: Vec<Vec<Base>>,
    /// Of those who gave a rating, the share who have a text.
    pub commented: f64,
}

/// Some respondents, as the base of weighted shares.
#[derive(Debug, Clone, Serialize)]
pub struct Base {
    /// The sum of their weights.
    pub weight: f64,
    /// Their effective sample size.
    pub effective: f64,
    /// The share who mention each of [`crate::Report::topics`], then the share who mention none.
    pub shares: Vec<f64>,
}
