//! Why a further export cannot be added as it is.

use whyclust::{Date, Remedy, Setting};

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a further export cannot be added as it is.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Error {
    #[error("the new rows have no column in common with the run, so they may be about something else")]
    Unrelated,
    #[error("the new rows have no column {column:?}, and it is unclear whether it is {candidates}")]
    UnclearColumn { column: String, candidates: String, part: Setting },
    #[error("the run was fitted without a column for the {}, so a wave cannot have one", .0.name())]
    NoPart(Setting),
    #[error(
        "the id {id:?} stands on {rows} of the new rows, so the column {column:?} does not tell them apart"
    )]
    RepeatedId { column: String, id: String, rows: usize },
    #[error(
        "the date {cell:?} is {usual} if it is written as the run's dates are, but {other} fits the run better"
    )]
    UnlikelyDate { cell: String, usual: Date, other: Date },
    #[error(
        "{rows} rows that the run has already come with their ratings turned round, so it is unclear whether {low} or {high} is the best"
    )]
    TurnedRatings { rows: usize, low: f64, high: f64 },
    #[error("the run is weighted by {0:?}, but the new rows have no weights of that name")]
    NoWeights(String),
    #[error("the run has each answer box as a row of its own, but those of the new rows would be joined")]
    NotStacked,
    #[error(transparent)]
    Input(#[from] whyclust_corpus::Error),
    #[error(transparent)]
    Column(#[from] whyclust::columns::Error),
}

impl Error {
    /// What the user can do about it, unless it is another crate's error.
    pub fn remedies(&self) -> Vec<Remedy> {
        let one = |setting, sentence: &str| vec![Remedy::new(setting, sentence)];
        match self {
            Self::Unrelated => one(Setting::Text, "To add them anyway, name their column of texts with {}."),
            Self::UnclearColumn { part, .. } => vec![
                Remedy::new(*part, "Choose its column with {}."),
                Remedy::new(Setting::Blank, "If they have none, say so with {}."),
            ],
            Self::NoPart(part) => one(*part, "Leave out {}, or fit again with it."),
            Self::TurnedRatings { low, high, .. } => one(
                Setting::Scale,
                &format!(
                    "Set {{}} to {low}..{high} if {high} is the best of the new ratings, or to {high}..{low} if {low} is."
                ),
            ),
            Self::NoWeights(_) => one(Setting::Weight, "Name their weights with {}."),
            Self::NotStacked => one(Setting::Stack, "Add them with {}."),
            Self::RepeatedId { .. } => one(Setting::Id, "Give {} another."),
            Self::UnlikelyDate { .. } => one(Setting::DateFormat, "Set {} to dmy, mdy or ymd."),
            Self::Input(_) | Self::Column(_) => Vec::new(),
        }
    }
}
