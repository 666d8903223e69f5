//! A checked share.

use std::fmt;

use serde::{Deserialize, Serialize};
use whyclust_glossary::{percent, with_commas};

/// A share is too rough to quote if its interval is longer than this many times the share. That is a relative standard
/// error of about 30%, at which statistical offices hold a figure back.
const LONGEST_INTERVAL: f64 = 1.2;
/// Below this F1 score, a rule is wrong as often as right about the texts that it or the person gives the code.
const LEAST_F1: f64 = 0.5;

/// Why a code should not be quoted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weakness {
    /// Its interval is too long for its share.
    Share,
    /// Its share holds, but not its list of texts, nor any figure by group, period or tone.
    Rule,
}

/// What a random sample shows of one code. All but `rows` are from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Checked {
    /// The respondents of the sample that it rests on.
    pub rows: usize,
    /// The share of the respondents to whom the person would have given the code.
    pub share: f64,
    /// The low end of its 95% interval.
    pub low: f64,
    /// The high end.
    pub high: f64,
    /// Of those that the rule finds, the share to whom the person gave it; 0 if it finds none in the sample.
    pub precision: f64,
    /// Of those to whom the person gave it, the share that the rule finds; 0 if there are none.
    pub recall: f64,
    /// Why it should not be quoted, if it should not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weak: Option<Weakness>,
}

impl Checked {
    /// Half the length of the interval.
    pub fn margin(&self) -> f64 {
        (self.high - self.low) / 2.0
    }

    pub(crate) fn weakness(&self) -> Option<Weakness> {
        let f1 = 2.0 * self.precision * self.recall / (self.precision + self.recall).max(f64::EPSILON);
        if self.high - self.low > LONGEST_INTERVAL * self.share {
            return Some(Weakness::Share);
        }
        (f1 < LEAST_F1).then_some(Weakness::Rule)
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [share, low, high] = [self.share, self.low, self.high].map(percent);
        write!(
            formatter,
            "{share} (95% interval {low} to {high}, checked on {} rows)",
            with_commas(self.rows)
        )
    }
}
