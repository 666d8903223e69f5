//! A scale as the user states it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::ends::Ends;
use crate::error::Error;

/// The worst and the best rating of a scale, written as `1..5`, or as `5..1` where 1 is best.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct StatedScale {
    worst: f64,
    best: f64,
}

impl StatedScale {
    pub(crate) fn ends(self) -> Ends {
        Ends { low: self.worst.min(self.best), high: self.worst.max(self.best) }
    }

    pub(crate) fn is_reversed(self) -> bool {
        self.best < self.worst
    }
}

impl FromStr for StatedScale {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |end: &str| end.trim().parse().ok().filter(|number: &f64| number.is_finite());
        match text.split_once("..").map(|(worst, best)| [worst, best].map(number)) {
            Some([Some(worst), Some(best)]) if worst != best => Ok(Self { worst, best }),
            _ => Err(Error::NotScale(text.into())),
        }
    }
}

impl fmt::Display for StatedScale {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}..{}", self.worst, self.best)
    }
}

impl TryFrom<String> for StatedScale {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<StatedScale> for String {
    fn from(scale: StatedScale) -> Self {
        scale.to_string()
    }
}
