//! Reading a folder's last commit, without a lock.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use crate::commit::REMOVED;
use crate::error::{Error, Result};
use crate::ledger::{self, COMMIT, LEDGER, Ledger};

/// The files of a folder as its last commit has them, whether or not they are all in place.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Snapshot {
    path: PathBuf,
    ledger: Option<Ledger>,
}

/// Opens a file of the last commit, whether it has been put in place or not.
fn locate(folder: &Path, name: &str) -> io::Result<File> {
    if folder.join(COMMIT).join(format!("{name}{REMOVED}")).exists() {
        return Err(io::ErrorKind::NotFound.into());
    }
    File::open(folder.join(COMMIT).join(name)).or_else(|_| File::open(folder.join(name)))
}

impl Snapshot {
    /// Reads the folder's ledger, if it has one.
    pub fn new(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let ledger = match locate(path, LEDGER).and_then(|mut file| file.read_to_end(&mut bytes)) {
            Ok(_) => Some(ledger::decode(&bytes).ok_or_else(|| Error::Changed(path.join(LEDGER)))?),
            Err(cause) if matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                None
            }
            Err(cause) => return Err(Error::Read(path.join(LEDGER), cause)),
        };
        Ok(Self { path: path.into(), ledger })
    }

    /// Lends a snapshot to `read`, and does so again if that fails because a writer has published meanwhile.
    pub fn lend<T, E: From<Error>>(path: &Path, read: impl Fn(&Self) -> Result<T, E>) -> Result<T, E> {
        loop {
            let snapshot = Self::new(path)?;
            match read(&snapshot) {
                Err(_) if Self::new(path)? != snapshot => {}
                result => return result,
            }
        }
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the folder has a ledger. Without one, no file can be checked.
    pub fn has_ledger(&self) -> bool {
        self.ledger.is_some()
    }

    /// Whether the folder wrote a file of this name or, without a ledger, has one.
    pub fn contains(&self, name: &str) -> bool {
        match &self.ledger {
            Some(ledger) => ledger.contains_key(name),
            None => locate(&self.path, name).is_ok(),
        }
    }

    /// Opens a file as it is now.
    pub fn open_unchecked(&self, name: &str) -> Result<File> {
        locate(&self.path, name).map_err(self.read_error(name))
    }

    /// Opens a file, if it is as the folder wrote it.
    pub fn open(&self, name: &str) -> Result<File> {
        let mut file = self.open_unchecked(name)?;
        let Some(ledger) = &self.ledger else { return Ok(file) };
        let hash = ledger::hash_file(&file).map_err(self.read_error(name))?;
        file.rewind().map_err(self.read_error(name))?;
        if ledger.get(name) != Some(&hash) {
            return Err(Error::Changed(self.path.join(name)));
        }
        Ok(file)
    }

    fn read_error(&self, name: &str) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Read(self.path.join(name), cause)
    }

    /// The bytes of a file, if it is as the folder wrote it.
    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(name)?.read_to_end(&mut bytes).map_err(self.read_error(name))?;
        Ok(bytes)
    }

    /// The hash that a file was written with.
    pub fn hash(&self, name: &str) -> Option<&str> {
        self.ledger.as_ref()?.get(name).map(String::as_str)
    }

    /// The names of the files that the folder wrote.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.ledger.iter().flat_map(|ledger| ledger.keys().map(String::as_str))
    }
}
