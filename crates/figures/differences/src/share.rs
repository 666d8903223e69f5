//! So many respondents of so many.

use std::fmt;
use std::ops::AddAssign;

use whyclust_glossary::{percent, with_commas};
use whyclust_significance::Moments;
use whyclust_tally::Count;

/// Some respondents among others.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Share {
    /// Those who count.
    pub count: usize,
    /// All of them.
    pub base: usize,
    moments: Moments,
}

impl Share {
    /// Some respondents among a base that has them.
    pub fn new(counted: &Count, base: &Count) -> Self {
        let [hits, all] = [counted, base].map(|count| [count.weight, count.squared_weights]);
        Self { count: counted.respondents, base: base.respondents, moments: Moments::of_share(hits, all) }
    }

    /// From 0 to 1, and weighted.
    pub fn share(&self) -> f64 {
        self.moments.mean()
    }

    /// What is left without a part of it.
    #[must_use]
    pub fn without(self, part: Self) -> Self {
        Self {
            count: self.count - part.count,
            base: self.base - part.base,
            moments: self.moments.without(&part.moments),
        }
    }
}

impl AddAssign for Share {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.base += other.base;
        self.moments += &other.moments;
    }
}

impl fmt::Display for Share {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let is_weighted = (self.share() * self.base as f64 - self.count as f64).abs() > 1e-6;
        let weighted = if is_weighted { "weighted, from " } else { "" };
        let [count, base] = [self.count, self.base].map(with_commas);
        write!(formatter, "{} ({weighted}{count} of {base})", percent(self.share()))
    }
}
