//! Owning a folder.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::commit::{self, Kept};
use crate::error::{Error, Result};
use crate::inputs::Inputs;
use crate::ledger::{self, COMMIT, Ledger, MARKER, STATE};
use crate::staging::Staging;
use crate::system;

/// A folder that no other process writes to while this lives.
#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    inputs: Inputs,
    /// As last seen. `None` if the folder has no sound one.
    ledger: Option<Ledger>,
    kept: Vec<Kept>,
    lock: File,
}

impl Drop for Folder {
    fn drop(&mut self) {
        // Closing alone would leave the lock with any process that was forked meanwhile.
        _ = self.lock.unlock();
    }
}

impl Folder {
    /// Takes a run's folder, or makes one of a new or empty folder. It will never replace or remove `inputs`.
    pub fn create(path: &Path, inputs: Inputs) -> Result<Self> {
        let only = |folder: &Path, name: &str| {
            fs::read_dir(folder)
                .is_ok_and(|mut entries| entries.all(|entry| entry.is_ok_and(|e| e.file_name() == name)))
        };
        // A process that is making the folder right now, or died doing so, leaves an empty `state`.
        let unused =
            only(path, STATE) && (!path.join(STATE).exists() || only(&path.join(STATE), "whyclust.lock"));
        if path.exists() && !unused && !path.join(MARKER).is_file() {
            return Err(Error::Occupied(path.into()));
        }
        fs::create_dir_all(path.join(STATE)).map_err(Error::write(path))?;
        Self::lock(path, inputs)
    }

    /// Takes an existing run's folder, and finishes a commit that was cut short.
    pub fn open(path: &Path) -> Result<Self> {
        if !path.join(MARKER).is_file() {
            return Err(Error::NoRun(path.into()));
        }
        Self::lock(path, Inputs::default())
    }

    /// Removes a folder that [`Self::create`] made, if it holds nothing else.
    pub fn remove_unused(path: &Path) {
        if ledger::load(path).is_none() {
            _ = fs::remove_file(path.join(MARKER))
                .and_then(|()| fs::remove_dir(path.join(STATE)))
                .and_then(|()| fs::remove_dir(path));
        }
    }

    /// Finishes a commit that was cut short, if there is one and that can be done. Returns what was in its way.
    pub fn settle(path: &Path) -> Vec<Kept> {
        let mut kept = Vec::new();
        if path.join(COMMIT).is_dir()
            && let Ok(Some(_lock)) = system::lock(&path.join(MARKER))
        {
            _ = commit::finish(path, &mut kept);
        }
        kept
    }

    fn lock(path: &Path, inputs: Inputs) -> Result<Self> {
        let lock = system::lock(&path.join(MARKER)).map_err(Error::write(path))?;
        let (lock, mut kept) = (lock.ok_or_else(|| Error::Busy(path.into()))?, Vec::new());
        commit::finish(path, &mut kept)?;
        Ok(Self { path: path.into(), inputs, ledger: ledger::load(path), kept, lock })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails if a file of this name could not be written right now, so that a long job need not start.
    pub fn check(&self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        if self.inputs.contains(&path) {
            return Err(Error::OwnInput(path));
        }
        system::check_replaceable(&path).map_err(|cause| Error::Blocked(path, cause))
    }

    /// Starts a set of files that are published together.
    pub fn stage(&mut self) -> Result<Staging<'_>> {
        commit::finish(&self.path, &mut self.kept)?;
        Staging::new(&self.path, &self.inputs, &mut self.ledger, &mut self.kept)
    }
}
