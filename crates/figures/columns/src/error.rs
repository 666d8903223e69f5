//! Why a column cannot play its part.

use whyclust_context::{Remedy, Setting};

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a column cannot play its part.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Error {
    #[error("the column {0:?} is empty")]
    Empty(String, Setting),
    #[error("the column {column:?} has {cells} values for {rows} rows")]
    Length { column: String, cells: usize, rows: usize },
    #[error("the column {column:?} has {count} values, and groups can have {most} at most")]
    TooManyGroups { column: String, count: usize, most: usize },
    #[error("the column {column:?} has {count} values, and one to ignore can have {most} at most")]
    TooManyValues { column: String, count: usize, most: usize },
    #[error("the ratings of the column {0:?} cannot be used: {1}")]
    Ratings(String, whyclust_bins::Error),
    #[error(
        "the ratings of the column {column:?} seem to run against the tone of the texts, so it is unclear whether {low} or {high} is the best"
    )]
    Direction { column: String, low: f64, high: f64 },
    #[error(
        "the new rows have a column {0:?} in a part that no column of that name has among the earlier rows"
    )]
    Unknown(String),
    #[error("row {row} has the weight {value} in the column {column:?}, which {why}")]
    Weight { column: String, row: usize, value: String, why: &'static str },
    #[error("the earlier rows are weighted by {0:?}, so the new ones need weights too")]
    Unweighted(String),
    #[error("the column {column:?} has no value {value:?}; it has {values}")]
    NoValue { column: String, value: String, values: String },
    #[error("it is unclear which values of the column {column:?} mean yes; it has {values}")]
    NotYesOrNo { column: String, values: String },
    #[error("{who} has the outcome that {meaning}, so there is nothing to compare; the column has {values}")]
    OneOutcome { who: &'static str, meaning: String, values: String },
    #[error("there is no group or rating {column:?} to pool; the run has {}", if columns.is_empty() { "none" } else { columns })]
    NotPoolable { column: String, columns: String },
    #[error("a pool needs a name and at least one value, and cannot make all rows blank")]
    EmptyPool,
    #[error(transparent)]
    Periods(#[from] whyclust_bins::Error),
}

impl Error {
    /// The row that it names, if any.
    pub fn row_mut(&mut self) -> Option<&mut usize> {
        use whyclust_bins::Error::{NotRating, OffScale};
        match self {
            Self::Weight { row, .. } | Self::Ratings(_, NotRating { row, .. } | OffScale { row, .. }) => {
                Some(row)
            }
            _ => None,
        }
    }

    /// What the user can do about it.
    pub fn remedy(&self) -> Option<Remedy> {
        Some(match self {
            Self::Empty(_, setting) => Remedy::new(*setting, "Give {} another."),
            Self::TooManyGroups { .. } => Remedy::new(Setting::Group, "Give {} another."),
            Self::TooManyValues { .. } => Remedy::new(Setting::Ignore, "Give {} another."),
            Self::Ratings(_, whyclust_bins::Error::OtherScale { low, high, .. }) => Remedy::new(
                Setting::Scale,
                format!(
                    "Give {{}} the worst and the best rating that the new rows could have, such as 1..10, or {low}..{high} if their scale is the same. They are then mapped to the earlier one."
                ),
            ),
            Self::Ratings(_, whyclust_bins::Error::OffScale { .. }) => {
                Remedy::new(Setting::Scale, "Correct that cell, or {}.")
            }
            Self::Direction { low, high, .. } => Remedy::new(
                Setting::Scale,
                format!("Set {{}} to {low}..{high} if {high} is the best, or to {high}..{low} if {low} is."),
            ),
            Self::Ratings(..) => {
                Remedy::new(Setting::Rating, "Give {} another column, or correct that cell.")
            }
            Self::Periods(_) => Remedy::new(Setting::Period, "Set {} to a longer one."),
            Self::Weight { .. } => Remedy::new(
                Setting::Weight,
                "Correct that, or give {} another column. A weight of 0 leaves a row out of the shares.",
            ),
            Self::Unweighted(_) => Remedy::new(Setting::Weight, "Give them with {}."),
            Self::NotYesOrNo { column, .. } => Remedy::new(
                Setting::Outcome,
                format!("Give {{}} the column and those values, as in {column}=VALUE."),
            ),
            Self::OneOutcome { .. } => {
                Remedy::new(Setting::Outcome, "Give {} other values, or another column.")
            }
            Self::NotPoolable { columns, .. } if columns.is_empty() => {
                Remedy::new(Setting::Group, "Fit with {} to get one.")
            }
            Self::Length { .. }
            | Self::Unknown(_)
            | Self::NoValue { .. }
            | Self::NotPoolable { .. }
            | Self::EmptyPool => return None,
        })
    }
}
