//! Why a table cannot be used.

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a table cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Error {
    #[error("{table} {problem}")]
    Unusable { table: String, problem: String },
    #[error("there are {count} different codes, and a frame can have {most} at most")]
    TooManyCodes { count: usize, most: usize },
    #[error(transparent)]
    Input(#[from] whyclust_corpus::Error),
    #[error(transparent)]
    Analysis(#[from] whyclust::Error),
}

/// `problem` completes a sentence that starts with the table's name.
pub(crate) fn unusable(table: impl ToString, problem: impl Into<String>) -> Error {
    Error::Unusable { table: table.to_string(), problem: problem.into() }
}
