//! A checkpoint in a folder of the user's.

use std::path::Path;

use crate::cache::Cache;
use crate::checkpoint::{CONFIG, Checkpoint, settings_and_weights};
use crate::checksum::sha256;
use crate::error::Error;

impl Cache {
    /// Saved models hold the fingerprint, so the way that it is worked out must never change.
    pub(crate) fn local_model(&self, folder: &Path, revision: Option<&str>) -> Result<Checkpoint, Error> {
        // On Windows, the standard function gives `\\?\` paths, and fails on some mounted drives.
        let folder = dunce::canonicalize(folder)
            .or_else(|_| std::path::absolute(folder))
            .map_err(Error::io(folder))?;
        if !folder.join(CONFIG).is_file() {
            return Err(Error::NotAModel(folder));
        }
        let mut listing = String::new();
        for name in settings_and_weights() {
            let path = folder.join(name);
            if path.is_file() {
                listing += &format!("{name} {}\n", self.file_sha256(&path).map_err(Error::io(&path))?);
            }
        }
        let fingerprint = sha256(listing.as_bytes());
        if revision.is_some_and(|revision| revision != fingerprint) {
            return Err(Error::Changed(folder));
        }
        Ok(Checkpoint { name: folder.to_string_lossy().into_owned(), revision: fingerprint, folder })
    }
}
