//! The engine's errors and notes in Python's terms.

use std::io::ErrorKind;

use pyo3::PyErr;
use pyo3::exceptions::{PyOSError, PyValueError};
use whyclust::Setting;
use whyclust_run::Error;

/// The argument that stands for a setting.
pub fn argument(setting: Setting) -> Option<String> {
    use Setting::*;
    Some(match setting {
        Text | Stack | Sheet | Encoding | HeaderRow | Label | NoWeight => return None,
        Known => "known_topics".into(),
        Date => "dates".into(),
        Group => "groups".into(),
        Rating => "ratings".into(),
        Weight => "weights".into(),
        Scale => "scale".into(),
        DateFormat => "date_format".into(),
        // Only ids that the user vouches for are a remedy, and `ids` are believed where the rows bear them out.
        Id => "update_by".into(),
        Blank => "blank".into(),
        Fast => "fast=True".into(),
        Mask => "mask=True".into(),
        NoFast => "fast=False".into(),
        ReadAll => "options={\"read_all\": True}".into(),
        Output => "path".into(),
        DiscardEdits => "discard_edits=True".into(),
        MinClusterSize | Pooling | Layers | WordVectors | Standardize | RemoveStopWords => {
            format!("options[{:?}]", setting.name())
        }
        _ => setting.name().into(),
    })
}

pub fn raise(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let message = error.worded(argument);
    match error.io_kind() {
        Some(ErrorKind::Other) => PyOSError::new_err(message),
        Some(kind) => std::io::Error::new(kind, message).into(),
        None => PyValueError::new_err(message),
    }
}

/// A value that Python gave as JSON.
pub fn parse<T: serde::de::DeserializeOwned>(json: &str) -> Result<T, PyErr> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
        // The place in the JSON means nothing to a caller who gave Python values.
        let cause = error.inner().to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        PyValueError::new_err(format!("{}: {cause}", error.path()))
    })
}
