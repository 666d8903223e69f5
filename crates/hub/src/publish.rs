//! Writing to the cache so that a crash or a second process never sees half a result.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::checksum::{Checksum, Expected, read_sha256};
use crate::error::at;
use crate::{Cache, Error};

/// Lists a folder's files with their checksums.
pub(crate) const MANIFEST: &str = "whyclust-files.json";

/// A small record of the cache's own. One that is missing or damaged is made again.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<(), Error> {
    // Not a private temporary file: other accounts may share the cache.
    static WRITES: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _one_per_process = WRITES.lock();
    create_parent(path)?;
    let partial = beside(path, &std::process::id().to_string());
    let json = serde_json::to_vec(value).map_err(io::Error::from);
    json.and_then(|json| fs::write(&partial, json))
        .and_then(|()| fs::rename(&partial, path))
        .map_err(at(path))
}

pub(crate) fn create_parent(path: &Path) -> Result<(), Error> {
    path.parent().map_or(Ok(()), |parent| fs::create_dir_all(parent).map_err(at(parent)))
}

fn beside(path: &Path, extension: &str) -> PathBuf {
    path.with_added_extension(extension)
}

/// An empty folder beside `target` that only its holder writes to. Dropping it removes what is left in it.
pub(crate) struct Staging {
    pub folder: PathBuf,
    _lock: File,
}

impl Staging {
    /// Waits for any other holder, then clears what a killed one left.
    pub fn beside(target: &Path) -> Result<Self, Error> {
        create_parent(target)?;
        let path = beside(target, "lock");
        let lock = File::create(&path).and_then(|file| file.lock().map(|()| file)).map_err(at(&path))?;
        let folder = beside(target, "partial");
        remove_folder(&folder)?;
        fs::create_dir(&folder).map_err(at(&folder))?;
        Ok(Self { folder, _lock: lock })
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

fn remove_folder(folder: &Path) -> Result<(), Error> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(at(folder)(error)),
        _ => Ok(()),
    }
}

impl Cache {
    /// Ensures that `folder` holds, intact, the files that `make` writes into the folder it is given.
    pub(crate) fn made_once<E: From<Error>>(
        &self,
        folder: &Path,
        make: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<(), E> {
        let is_whole = || {
            read_json::<Vec<Expected>>(&folder.join(MANIFEST))
                .is_some_and(|files| files.iter().all(|file| self.is_intact(folder, file)))
        };
        if is_whole() {
            return Ok(());
        }
        let staging = Staging::beside(folder)?;
        if is_whole() {
            return Ok(());
        }
        make(&staging.folder)?;
        write_json(&staging.folder.join(MANIFEST), &list(&staging.folder).map_err(at(&staging.folder))?)?;
        remove_folder(folder)?;
        Ok(fs::rename(&staging.folder, folder).map_err(at(folder))?)
    }
}

/// Describes a folder's files, once they have reached the disk.
fn list(folder: &Path) -> io::Result<Vec<Expected>> {
    fs::read_dir(folder)?
        .map(|entry| {
            let entry = entry?;
            File::options().write(true).open(entry.path())?.sync_all()?;
            Ok(Expected {
                path: entry.file_name().to_string_lossy().into_owned(),
                size: entry.metadata()?.len(),
                checksum: Checksum::Sha256(read_sha256(&entry.path())?),
            })
        })
        .collect()
}
