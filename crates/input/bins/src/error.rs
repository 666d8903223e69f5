//! What can go wrong, in words fit for a user.

use jiff::civil::Date;

use crate::bins::Period;
use crate::stated::StatedScale;

/// The result of reading a column.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a column cannot play its part. Text quoted from it holds no control characters.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Error {
    #[error(
        "the dates from {first} to {last} make {count} {}s, which is over the limit of {limit}; choose a longer period",
        period.name()
    )]
    TooManyPeriods { period: Period, count: usize, limit: usize, first: Date, last: Date },
    #[error(
        "row {row} has {value}, which is not a rating; ratings are numbers up to 100, stars, or the steps of one \
         scale, such as \"Agree\" or \"Very satisfied\""
    )]
    NotRating { row: usize, value: String },
    #[error("no row has a rating")]
    NoRatings,
    #[error("row {row} has {value}, which is not on the scale {scale}")]
    OffScale { row: usize, value: f64, scale: StatedScale },
    #[error("they are {found}, but the earlier ones are on a scale from {low} to {high}")]
    OtherScale { found: String, low: f64, high: f64 },
    #[error("{0:?} is no scale; give the worst and the best rating, as in 1..5, 0..10 or 5..1")]
    NotScale(String),
}

impl Error {
    pub(crate) fn not_rating(cells: &[&str], row: usize) -> Self {
        let start = cells[row].trim().chars().take(70).map(|c| if c.is_control() { ' ' } else { c });
        let start: String = start.collect();
        Self::NotRating { row, value: format!("\"{start}\"") }
    }
}
