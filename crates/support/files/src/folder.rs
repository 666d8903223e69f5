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
    /// What was moved aside since the last publication.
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
        if path.exists() && !is_unused(path) && !path.join(MARKER).is_file() {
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
        let Some(lock) = lock else { return Err(Error::Busy(path.into())) };
        let mut kept = Vec::new();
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
        system::check_replaceable(&path).map_err(Error::blocked(&path))
    }

    /// Starts a set of files that are published together.
    pub fn stage(&mut self) -> Result<Staging<'_>> {
        commit::finish(&self.path, &mut self.kept)?;
        Staging::new(&self.path, &self.inputs, &mut self.ledger, &mut self.kept)
    }
}

/// Whether a folder is empty, or has only what a process leaves that is making it right now, or died doing so.
fn is_unused(folder: &Path) -> bool {
    let state = folder.join(STATE);
    holds_at_most(folder, STATE) && (!state.exists() || holds_at_most(&state, "whyclust.lock"))
}

/// Whether a folder can be read, and has nothing in it that is not called `name`.
fn holds_at_most(folder: &Path, name: &str) -> bool {
    let Ok(entries) = fs::read_dir(folder) else { return false };
    for entry in entries {
        if !entry.is_ok_and(|entry| entry.file_name() == name) {
            return false;
        }
    }
    true
}
