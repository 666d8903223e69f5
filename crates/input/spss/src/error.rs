//! What can go wrong, in words fit for a user.

use std::io;

/// The most bytes that the names, labels and other records before the data may take.
pub const DICTIONARY_BYTES: usize = 64 << 20;

/// The result of reading.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message describes it")]
pub enum Error {
    #[error(transparent)]
    Read(io::Error),
    #[error("{0}")]
    Damaged(&'static str),
    #[error("its dictionary is over the limit of {} MiB", DICTIONARY_BYTES >> 20)]
    LargeDictionary,
    #[error("its data unpacks to more than {limit} bytes")]
    LargeData { limit: usize },
}

pub(crate) const CUT_SHORT: Error = Error::Damaged("it is cut short");

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { CUT_SHORT } else { Self::Read(error) }
    }
}
