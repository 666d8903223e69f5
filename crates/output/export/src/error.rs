//! Why a result could not be made or written.

use std::path::PathBuf;

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a result could not be made or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Error {
    #[error("there are {vectors} vectors for {rows} rows")]
    VectorCount { vectors: usize, rows: usize },
    #[error("{0} is no name for a table; end it in {1}")]
    TableName(PathBuf, &'static str),
    #[error("{0} is no name for a web page; end it in .html")]
    PageName(PathBuf),
    #[error("the slides could not be made: {0}")]
    Slides(Box<dyn std::error::Error + Send + Sync>),
    #[error(transparent)]
    File(#[from] whyclust_files::Error),
    #[error(transparent)]
    Analysis(#[from] whyclust::Error),
    #[error(transparent)]
    Input(#[from] whyclust_corpus::Error),
    #[error(transparent)]
    Scores(#[from] whyclust_eval_hungarian::Error),
}

impl From<whyclust_context::Error> for Error {
    fn from(error: whyclust_context::Error) -> Self {
        Self::Analysis(error.into())
    }
}
