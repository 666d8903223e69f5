//! Opening files, and reading small ones whole.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::error::{Error, Result};
use crate::inert::shown;
use crate::limits::ROW_BYTES;
use crate::note::Notes;
use crate::text::TextStream;

/// Reads the lines of a small text file in any encoding, trimmed and without the blank ones.
pub fn read_lines(path: impl AsRef<Path>) -> Result<Vec<String>> {
    let path = path.as_ref();
    let file = open_file(path)?;
    let text = TextStream::open(Box::new(file), None, &Notes::default())
        .and_then(|mut stream| stream.take_rest(ROW_BYTES))
        .map_err(|cause| Error::InFile { file: shown(path), cause: Box::new(cause) })?;
    Ok(text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).map(String::from).collect())
}

pub(crate) fn open_file(path: &Path) -> Result<File> {
    File::open(path).map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound => Error::Missing { path: shown(path) },
        _ => Error::Open { path: shown(path), cause },
    })
}

/// The extension in lower case, looking past `.gz`.
pub(crate) fn extension(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension).to_owned()
}
