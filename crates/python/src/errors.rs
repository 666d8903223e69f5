//! The engine's errors as Python's ordinary exceptions, with the command's messages.

use pyo3::PyErr;
use pyo3::exceptions::{PyFileExistsError, PyFileNotFoundError, PyOSError, PyValueError};
use whyclust_run::Error;

pub fn raise(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = error.to_string();
    let is_fetching = |cause: &(dyn std::error::Error + 'static)| {
        use whyclust_hub::Error::{Download, Io, Lookup, Runtime, RuntimePath};
        matches!(
            cause.downcast_ref(),
            Some(Download { .. } | Io { .. } | Lookup { .. } | Runtime { .. } | RuntimePath(_))
        )
    };
    match error {
        Error::NoRun(_) => PyFileNotFoundError::new_err(message),
        Error::Occupied(_) | Error::OtherEdits(_) => PyFileExistsError::new_err(message),
        Error::Read(_, cause) | Error::Write(_, cause) | Error::Model(whyclust::Error::Io { cause, .. }) => {
            std::io::Error::new(cause.kind(), message).into()
        }
        Error::Busy(_) => PyOSError::new_err(message),
        Error::Model(whyclust::Error::Stage(cause)) if is_fetching(&*cause) => PyOSError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}
