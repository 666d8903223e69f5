//! What can go wrong with a run folder.

use std::path::{Path, PathBuf};

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a run could not be written or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The output folder holds something else.
    #[error("{0} exists and is not a whyclust run, so it is left alone; give -o a new or empty folder")]
    Occupied(PathBuf),
    /// There is no run at the path.
    #[error("there is no whyclust run at {0}; give the folder that `whyclust fit` wrote")]
    NoRun(PathBuf),
    /// Another process is writing to the folder.
    #[error("another whyclust is writing to {0}; wait for it, or use another folder")]
    Busy(PathBuf),
    /// A fit would replace a run that has edits.
    #[error(
        "the run in {0} has edits that a new fit would lose; give -o another folder, or add --discard-edits"
    )]
    Edited(PathBuf),
    /// A copy would replace a run that has edits of its own.
    #[error("the run in {0} has edits that this one lacks; save to another folder, or discard its edits")]
    OtherEdits(PathBuf),
    /// A file could not be read.
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, std::io::Error),
    /// A file could not be written.
    #[error("cannot write {0}: {1}; check the free space and the permissions")]
    Write(PathBuf, std::io::Error),
    /// A file of the run does not hold what it should.
    #[error("{0} is damaged ({1}); restore it from a copy, or fit again")]
    Damaged(PathBuf, String),
    /// The run is of a later format.
    #[error("{0} was written by a newer whyclust; upgrade whyclust to use it")]
    Newer(PathBuf),
    /// Arguments that do not go together.
    #[error("{0}")]
    Invalid(String),
    /// Fitting or editing failed.
    #[error(transparent)]
    Model(#[from] whyclust::Error),
    /// The input could not be read.
    #[error(transparent)]
    Input(#[from] whyclust_corpus::Error),
    /// A table could not be written.
    #[error(transparent)]
    Table(#[from] whyclust_sheets::Error),
    /// The labels could not be scored.
    #[error(transparent)]
    Scores(#[from] whyclust_eval_hungarian::Error),
}

impl Error {
    pub(crate) fn read(path: &Path) -> impl Fn(std::io::Error) -> Self {
        move |cause| Self::Read(path.into(), cause)
    }

    pub(crate) fn write(path: &Path) -> impl Fn(std::io::Error) -> Self {
        move |cause| Self::Write(path.into(), cause)
    }
}
