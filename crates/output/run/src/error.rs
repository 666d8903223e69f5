//! What can go wrong with a run.

use std::path::PathBuf;

use whyclust::Setting;

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a run could not be written or read. [`Error::worded`] adds the remedy in a front's own terms.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Error {
    #[error("the run in {0} has edits that a new fit would lose")]
    Edited(PathBuf),
    #[error("the run in {0} has edits that this one lacks")]
    OtherEdits(PathBuf),
    #[error("the run has no edit to undo")]
    NothingToUndo,
    #[error("there is no edit to make again")]
    NothingToRedo,
    #[error("every topic has a name of yours, or is general, so there is none to name")]
    NothingToName,
    #[error("there is no such new subject; {}", if .0.is_empty() { "the last wave has none".into() } else { format!("they are, from 0: {}", .0.join(", ")) })]
    NoSubject(Vec<String>),
    #[error("the run in {0} is open for reading only")]
    ReadOnly(PathBuf),
    #[error("{0} is damaged ({1}); restore it from a copy, or fit again")]
    Damaged(PathBuf, String),
    #[error("{0} was written by a newer whyclust; upgrade whyclust to use it")]
    Newer(PathBuf),
    #[error("there are {vectors} vectors for {rows} rows")]
    VectorCount { vectors: usize, rows: usize },
    #[error("known topics cannot be used with your own vectors; leave one out")]
    KnownWithVectors,
    #[error("k-means works on the vectors themselves, so it has no coordinates of its own")]
    NoCoordinates,
    #[error("the column {0:?} is empty")]
    EmptyColumn(String, Setting),
    #[error("the column {column:?} has {count} values, and groups can have {most} at most")]
    TooManyGroups { column: String, count: usize, most: usize },
    #[error("the column {column:?} has {count} values, and one to ignore can have {most} at most")]
    TooManyValues { column: String, count: usize, most: usize },
    #[error("there are {count} different codes, and a frame can have {most} at most")]
    TooManyCodes { count: usize, most: usize },
    #[error("the column {0:?} holds no ratings: {1}")]
    Ratings(String, whyclust_bins::Error),
    #[error("{0} {1}")]
    Codes(String, String),
    #[error("{0} is no name for a table; end it in {1}")]
    TableName(PathBuf, &'static str),
    #[error("there is no text to explain; give some words")]
    NothingToExplain,
    #[error("{0} is no name for a web page; end it in .html")]
    PageName(PathBuf),
    #[error("{0} {1}")]
    KnownTopics(String, &'static str),
    #[error("invalid value {value} for {name}; {allowed}")]
    Value { name: &'static str, value: String, allowed: String },
    #[error(transparent)]
    File(#[from] whyclust_files::Error),
    #[error(transparent)]
    Model(#[from] whyclust::Error),
    #[error(transparent)]
    Input(#[from] whyclust_corpus::Error),
    #[error(transparent)]
    Periods(#[from] whyclust_bins::Error),
    #[error("no topic was named: {0}")]
    Llm(#[from] whyclust_llm::Error),
    #[error(transparent)]
    Scores(#[from] whyclust_eval_hungarian::Error),
}

impl From<whyclust_context::Error> for Error {
    fn from(error: whyclust_context::Error) -> Self {
        Self::Model(error.into())
    }
}

impl From<whyclust::features::Error> for Error {
    fn from(error: whyclust::features::Error) -> Self {
        Self::Model(error.into())
    }
}
