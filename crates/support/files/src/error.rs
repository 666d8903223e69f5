//! Why a file could not be read or replaced.

use std::io;
use std::path::{Path, PathBuf};

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a file could not be read or replaced.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Error {
    #[error("{0} exists and is not a whyclust run, so it is left alone.")]
    Occupied(PathBuf),
    #[error("there is no whyclust run at {0}; give the folder that a fit wrote")]
    NoRun(PathBuf),
    #[error("another whyclust has {0} open for writing; wait for it or close it, or use another folder")]
    Busy(PathBuf),
    #[error("the job would overwrite its own input, {0}.")]
    OwnInput(PathBuf),
    #[error("{path} exists and is not {kind}, so it is left alone.")]
    OtherKind { path: PathBuf, kind: &'static str },
    #[error("cannot replace {0}: {1}. Nothing was changed; close it or move it away, and try again")]
    Blocked(PathBuf, io::Error),
    #[error(
        "the run is saved, but {0} could not be put in place: {1}. Close it or move it away; the next command \
         puts it there"
    )]
    Unfinished(PathBuf, io::Error),
    #[error("{0} is damaged: it is not what whyclust wrote. Restore it from a copy, or fit again")]
    Changed(PathBuf),
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, io::Error),
    #[error("cannot write {0}: {1}; check the free space and the permissions")]
    Write(PathBuf, io::Error),
}

impl Error {
    pub(crate) fn write(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Write(path.into(), cause)
    }

    pub(crate) fn blocked(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Blocked(path.into(), cause)
    }
}
