//! A file of the user's choice to write a report to.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::results::REPORT;
use crate::{Error, Result};

/// A file that is replaced whole or not at all.
pub(crate) struct Destination {
    path: PathBuf,
    draft: NamedTempFile,
}

impl Destination {
    /// Checks that `path` can be written. `None` if it is the own report of the run in `run`.
    pub fn new(path: &Path, run: &Path) -> Result<Option<Self>> {
        // This also keeps a slip of the hand from replacing the input or one of the run's other files.
        if !path
            .extension()
            .is_some_and(|end| ["html", "htm"].iter().any(|html| end.eq_ignore_ascii_case(html)))
        {
            return Err(Error::Invalid(format!(
                "{} is no name for a web page; end it in .html",
                path.display()
            )));
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let folder = folder.canonicalize().map_err(Error::write(path))?;
        if path.ends_with(REPORT) && run.canonicalize().is_ok_and(|run| run == folder) {
            return Ok(None);
        }
        let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft));
        Ok(Some(Self { path: path.into(), draft: draft.map_err(Error::write(path))? }))
    }

    pub fn write(self, page: &str) -> Result<PathBuf> {
        let Self { path, mut draft } = self;
        let written = draft.write_all(page.as_bytes()).and_then(|()| Ok(draft.persist(&path)?));
        written.map_err(Error::write(&path))?;
        Ok(path)
    }
}
