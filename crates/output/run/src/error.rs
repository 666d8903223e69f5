//! What can go wrong with a run, and what a user can do about it. Each front calls the settings by its own names.

use std::io::ErrorKind;
use std::path::PathBuf;

use whyclust::edit::Error as EditError;
use whyclust::model::Error as ModelError;
use whyclust::{Remedy, Setting, Terms};
use whyclust_export::Error as ExportError;
use whyclust_files::Error as FileError;
use whyclust_llm::Error as LlmError;
use whyclust_readback::Error as TableError;
use whyclust_rows::{Error as RowsError, input_remedy};
use whyclust_waves::Error as WaveError;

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
    #[error("the run in {0} is open for reading only")]
    ReadOnly(PathBuf),
    #[error("{0} is damaged ({1}); restore it from a copy, or fit again")]
    Damaged(PathBuf, String),
    #[error("{0} was written by a newer whyclust; upgrade whyclust to use it")]
    Newer(PathBuf),
    #[error("known topics cannot be used with your own vectors; leave one out")]
    KnownWithVectors,
    #[error("k-means works on the vectors themselves, so it has no coordinates of its own")]
    NoCoordinates,
    #[error(
        "the new rows change the text of a row, and this run's method keeps a label for each text that it was fitted to; leave those rows out, or fit again"
    )]
    LabelledText,
    #[error("no text of the fit would be left; delete the run's folder instead")]
    NothingLeft,
    #[error("there is no text to explain; give some words")]
    NothingToExplain,
    #[error("the run has no topic that a language model could work on")]
    NoTopicToSend,
    #[error("every text has been coded or corrected, so there is none to send")]
    NoTextToSend,
    #[error(transparent)]
    Setting(#[from] whyclust_settings::InvalidValue),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Input(#[from] whyclust_corpus::Error),
    #[error(transparent)]
    Analysis(whyclust::Error),
    #[error(transparent)]
    Export(ExportError),
    #[error(transparent)]
    Table(TableError),
    #[error(transparent)]
    Wave(WaveError),
    #[error(transparent)]
    Rows(RowsError),
    #[error(transparent)]
    Llm(LlmError),
}

// A cause has one variant, whichever crate it came through.

impl From<whyclust::Error> for Error {
    fn from(error: whyclust::Error) -> Self {
        match error {
            whyclust::Error::Model(ModelError::File(error)) => Self::File(error),
            error => Self::Analysis(error),
        }
    }
}

impl From<ExportError> for Error {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::File(error) => error.into(),
            ExportError::Input(error) => error.into(),
            ExportError::Analysis(error) => error.into(),
            error => Self::Export(error),
        }
    }
}

impl From<TableError> for Error {
    fn from(error: TableError) -> Self {
        match error {
            TableError::Input(error) => error.into(),
            TableError::Analysis(error) => error.into(),
            error => Self::Table(error),
        }
    }
}

impl From<WaveError> for Error {
    fn from(error: WaveError) -> Self {
        match error {
            WaveError::Input(error) => error.into(),
            WaveError::Column(error) => error.into(),
            error => Self::Wave(error),
        }
    }
}

impl From<RowsError> for Error {
    fn from(error: RowsError) -> Self {
        match error {
            RowsError::Table(error) => error.into(),
            RowsError::Analysis(error) => error.into(),
            error => Self::Rows(error),
        }
    }
}

macro_rules! from_analysis {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                whyclust::Error::from(error).into()
            }
        }
    )*};
}

from_analysis!(
    ModelError,
    EditError,
    whyclust::columns::Error,
    whyclust::features::Error,
    whyclust_context::Error
);

impl From<LlmError> for Error {
    fn from(error: LlmError) -> Self {
        match error {
            LlmError::Cancelled(error) => error.into(),
            error => Self::Llm(error),
        }
    }
}

impl Error {
    /// The same with a row of the input named by its place in the file. `numbers` has that of each row.
    pub(crate) fn placed(mut self, numbers: &[usize]) -> Self {
        let row = match &mut self {
            Self::Input(whyclust_corpus::Error::Date { row, .. }) => Some(row),
            Self::Analysis(whyclust::Error::Column(error)) => error.row_mut(),
            _ => None,
        };
        if let Some(row) = row {
            *row = numbers.get(*row).copied().unwrap_or(*row);
        }
        self
    }

    /// The message, with its remedies in a front's terms.
    pub fn worded(&self, terms: Terms) -> String {
        Remedy::after(&self.to_string(), &self.remedies(), terms)
    }

    /// What a language model or its server did, if that is the cause.
    fn of_llm(&self) -> Option<&LlmError> {
        match self {
            Self::Llm(error) | Self::Analysis(whyclust::Error::Edit(EditError::NoName(error))) => Some(error),
            _ => None,
        }
    }

    fn remedies(&self) -> Vec<Remedy> {
        let one = |setting, sentence: &str| vec![Remedy::new(setting, sentence)];
        match self {
            _ if matches!(self.of_llm(), Some(LlmError::TimedOut { .. })) => {
                one(Setting::Timeout, "{} sets a longer wait.")
            }
            Self::Input(error) => error.remedies().into_iter().map(input_remedy).collect(),
            Self::Analysis(error) => error.remedy().into_iter().collect(),
            Self::Wave(error) => error.remedies(),
            Self::Edited(_) | Self::OtherEdits(_) => {
                one(Setting::DiscardEdits, "Write to another folder, or use {} to give them up.")
            }
            Self::Export(ExportError::VectorCount { .. }) | Self::Rows(RowsError::VectorCount { .. }) => {
                one(Setting::Vectors, "{} needs one for each row.")
            }
            Self::File(FileError::Occupied(_)) => one(Setting::Output, "Give {} a new or empty folder."),
            Self::File(FileError::OwnInput(_) | FileError::OtherKind { .. }) => {
                one(Setting::Output, "Give {} another name.")
            }
            _ => Vec::new(),
        }
    }

    /// What kind of failure of the disk or the network this is; `None` if the fault lies in what was asked.
    pub fn io_kind(&self) -> Option<ErrorKind> {
        match self {
            Self::OtherEdits(_) => Some(ErrorKind::AlreadyExists),
            Self::File(error) => match error {
                FileError::NoRun(_) => Some(ErrorKind::NotFound),
                FileError::Occupied(_) | FileError::OtherKind { .. } | FileError::OwnInput(_) => {
                    Some(ErrorKind::AlreadyExists)
                }
                FileError::Read(_, cause) | FileError::Write(_, cause) | FileError::Blocked(_, cause) => {
                    Some(cause.kind())
                }
                FileError::Changed(_) => None,
                _ => Some(ErrorKind::Other),
            },
            _ if matches!(self.of_llm(), Some(LlmError::Server(_) | LlmError::TimedOut { .. })) => {
                Some(ErrorKind::Other)
            }
            Self::Analysis(whyclust::Error::Model(ModelError::Features(error))) if error.is_external() => {
                Some(ErrorKind::Other)
            }
            _ => None,
        }
    }
}
