//! What can go wrong, in words fit for a user.

/// The most bytes that one record may take.
pub const RECORD_BYTES: usize = 16 << 20;

/// The result of parsing.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why records could not be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Error {
    #[error("the record on line {line} is over the limit of {} MiB; remove it", RECORD_BYTES >> 20)]
    TooLarge { line: usize },
    #[error("the BibTeX entry on line {line} cannot be read ({cause}); correct or remove it")]
    Entry { line: usize, cause: String },
}
