//! Owning a run folder, and replacing its files all at once.
//!
//! New files are written to `state/staging`. Renaming that to `state/commit` is the one step that publishes them:
//! they are then moved into place, and if the process dies on the way, the next one to open the run finishes the job.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use crate::{Error, Result};

pub(crate) const MODEL: &str = "model.whyclust";
pub(crate) const DOCUMENTS: &str = "documents.jsonl";
pub(crate) const TOPICS: &str = "topics.json";
pub(crate) const STORE: &str = "store";
pub(crate) const STATE: &str = "state";
/// Marks a folder as a run, and is its lock.
const MARKER: &str = "state/whyclust.lock";
const STAGING: &str = "state/staging";
const COMMIT: &str = "state/commit";
/// In a commit, an empty file with this ending stands for the removal of the file without it.
const REMOVED: &str = ".removed";

/// A run folder that no other process writes to while this lives.
pub(crate) struct Folder {
    pub path: PathBuf,
    _lock: File,
}

impl Folder {
    /// Takes a run folder, or makes one of a new or empty folder.
    pub fn create(path: &Path) -> Result<Self> {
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
        Self::lock(path)
    }

    /// Takes an existing run folder.
    pub fn open(path: &Path) -> Result<Self> {
        if path.join(MARKER).is_file() { Self::lock(path) } else { Err(Error::NoRun(path.into())) }
    }

    fn lock(path: &Path) -> Result<Self> {
        let lock =
            File::options().create(true).append(true).open(path.join(MARKER)).map_err(Error::write(path))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::Busy(path.into()),
            TryLockError::Error(cause) => Error::Write(path.into(), cause),
        })?;
        finish(path).map_err(Error::write(path))?;
        Ok(Self { path: path.into(), _lock: lock })
    }

    /// Makes sure that a folder which is only to be read holds no half-published result.
    pub fn settle(path: &Path) -> Result<()> {
        if path.join(COMMIT).is_dir() { Self::open(path).map(drop) } else { Ok(()) }
    }

    /// Keeps writers out of a run, which may be read-only, while the result lives.
    pub fn share(path: &Path) -> Result<File> {
        let lock = File::open(path.join(MARKER)).map_err(|_| Error::NoRun(path.into()))?;
        Self::settle(path)?;
        lock.try_lock_shared().map_err(|error| match error {
            TryLockError::WouldBlock => Error::Busy(path.into()),
            TryLockError::Error(cause) => Error::Read(path.into(), cause),
        })?;
        Ok(lock)
    }

    /// Starts a set of files that replace the run's.
    pub fn stage(&self) -> Result<Staging<'_>> {
        let path = self.path.join(STAGING);
        if path.exists() {
            fs::remove_dir_all(&path).map_err(Error::write(&path))?;
        }
        fs::create_dir_all(path.join(STATE)).map_err(Error::write(&path))?;
        Ok(Staging { run: &self.path, path })
    }
}

/// Files on their way into a run. Dropping this discards them.
pub(crate) struct Staging<'a> {
    run: &'a Path,
    path: PathBuf,
}

impl Staging<'_> {
    /// Where to write the file that is to become `name`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub fn write(
        &self,
        name: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<()> {
        let whole = || {
            let mut writer = BufWriter::with_capacity(1 << 16, File::create(self.path(name))?);
            write(&mut writer)?;
            writer.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
        };
        whole().map_err(Error::write(&self.run.join(name)))
    }

    /// Removes a file from the run, unless a new one has been written.
    pub fn remove(&self, name: &str) -> Result<()> {
        if self.path(name).exists() { Ok(()) } else { self.write(&format!("{name}{REMOVED}"), |_| Ok(())) }
    }

    pub fn publish(self) -> Result<()> {
        let publish = || {
            for name in files(&self.path)? {
                File::options().append(true).open(self.path.join(name))?.sync_all()?;
            }
            fs::rename(&self.path, self.run.join(COMMIT))?;
            finish(self.run)
        };
        publish().map_err(Error::write(self.run))
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        // After publishing there is nothing left; after a failure, the next run removes what this cannot.
        _ = fs::remove_dir_all(&self.path);
    }
}

/// The files of a staged set, relative to it.
fn files(set: &Path) -> io::Result<Vec<PathBuf>> {
    let mut names = Vec::new();
    for folder in [Path::new(""), Path::new(STATE)].into_iter().filter(|folder| set.join(folder).is_dir()) {
        for entry in fs::read_dir(set.join(folder))? {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                names.push(folder.join(entry.file_name()));
            }
        }
    }
    Ok(names)
}

fn finish(run: &Path) -> io::Result<()> {
    let commit = run.join(COMMIT);
    if !commit.is_dir() {
        return Ok(());
    }
    for name in files(&commit)? {
        match name.to_str().and_then(|name| name.strip_suffix(REMOVED)).map(|name| run.join(name)) {
            Some(stale) if stale.exists() => fs::remove_file(stale)?,
            Some(_) => {}
            None => fs::rename(commit.join(&name), run.join(&name))?,
        }
    }
    fs::remove_dir_all(commit)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_commit_that_was_cut_short_is_finished_by_the_next_reader() {
        let scratch = tempfile::tempdir().unwrap();
        let run = scratch.path();
        let folder = Folder::create(run).unwrap();
        for name in ["a", "b", "stale"] {
            fs::write(run.join(name), "old").unwrap();
        }
        let staging = folder.stage().unwrap();
        for name in ["a", "b", "state/c"] {
            staging.write(name, |file| file.write_all(b"new")).unwrap();
        }
        staging.remove("stale").unwrap();
        fs::rename(run.join(STAGING), run.join(COMMIT)).unwrap();
        fs::rename(run.join(COMMIT).join("a"), run.join("a")).unwrap();
        drop(staging);
        assert!(matches!(Folder::settle(run), Err(Error::Busy(_))));
        drop(folder);

        Folder::settle(run).unwrap();
        assert!(["a", "b", "state/c"].iter().all(|name| fs::read(run.join(name)).unwrap() == b"new"));
        assert!(!run.join("stale").exists() && !run.join(COMMIT).exists());
    }
}
