//! Why an analysis could not be made or changed.

use whyclust_context::{Remedy, Setting};
use whyclust_model::Error as ModelError;

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an analysis could not be made or changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The model could not be made, used or read.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// An edit cannot be made.
    #[error(transparent)]
    Edit(whyclust_edit::Error),
    /// A column cannot play its part.
    #[error(transparent)]
    Column(#[from] whyclust_columns::Error),
}

impl From<whyclust_edit::Error> for Error {
    fn from(error: whyclust_edit::Error) -> Self {
        match error {
            whyclust_edit::Error::Model(error) => Self::Model(error),
            error => Self::Edit(error),
        }
    }
}

macro_rules! from_model {
    ($($error:ty),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::Model(error.into())
            }
        }
    )*};
}

from_model!(
    whyclust_context::Error,
    whyclust_features::Error,
    whyclust_methods::Error,
    whyclust_texts::BadVector
);

impl Error {
    /// What the user can do about it.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Model(error) => error.remedy(),
            Self::Edit(whyclust_edit::Error::NoTone) => {
                Some(Remedy::new(Setting::Tone, "Fit with {} to get them."))
            }
            Self::Edit(_) => None,
            Self::Column(error) => error.remedy(),
        }
    }
}
