//! A day, as a number.

use std::fmt;

use jiff::ToSpan;
use jiff::civil::{Date, date};
use serde::{Serialize, Serializer};

const FIRST: Date = date(1970, 1, 1);

/// A day, counted from 1970-01-01. It is written as a date.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(pub i32);

impl From<Date> for Day {
    fn from(date: Date) -> Self {
        Self((date - FIRST).get_days())
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        FIRST.saturating_add(self.0.days()).fmt(formatter)
    }
}

impl Serialize for Day {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
