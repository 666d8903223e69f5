//! Why a language model gave no answer.

use std::path::PathBuf;

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a language model gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The endpoint cannot be used.
    #[error(
        "the endpoint must be an http or https address with no password in it, such as http://localhost:11434/v1"
    )]
    Endpoint,
    /// Others could read the key on its way to this host.
    #[error(
        "a key goes only over https or to this computer, and {0} is plain http; use https, or unset the key's variable if the server needs none"
    )]
    PlainKey(String),
    /// A request was not answered in time.
    #[error(
        "{address} has not answered in {seconds} seconds. The request was not sent again, since each try may be billed"
    )]
    TimedOut {
        /// Where it went.
        address: String,
        /// How long it was waited for.
        seconds: u64,
    },
    /// Every further request would fail too.
    #[error("{0}")]
    Server(String),
    /// This request failed, and others may not.
    #[error("{0}")]
    Request(String),
    /// Answers cannot be kept in this file, so an interruption would lose them.
    #[error("cannot keep the answers in {}: {}", .0.display(), .1)]
    Journal(PathBuf, std::io::Error),
    /// The user has stopped the job.
    #[error(transparent)]
    Cancelled(#[from] whyclust_context::Error),
}
