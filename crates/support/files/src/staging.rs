//! Files on their way into a folder.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::commit::{self, Kept, REMOVED};
use crate::error::{Error, Result};
use crate::inputs::Inputs;
use crate::ledger::{self, COMMIT, LEDGER, Ledger, STATE};
use crate::system;

const STAGING: &str = "staging";

/// Files that are written aside and then published together. Dropping this discards them.
#[derive(Debug)]
pub struct Staging<'a> {
    folder: &'a Path,
    inputs: &'a Inputs,
    ledger: &'a mut Option<Ledger>,
    kept: &'a mut Vec<Kept>,
    /// Where the files wait.
    path: PathBuf,
    /// The hash of each new file; `None` for one that leaves the ledger.
    changes: Mutex<BTreeMap<String, Option<String>>>,
}

/// A file that hashes what is written to it.
struct HashingFile {
    file: File,
    hasher: blake3::Hasher,
}

impl Write for HashingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Writes and syncs a `draft` with the permissions of the `target` that it will replace. Returns its hash.
fn write_draft(
    draft: &Path,
    target: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<String> {
    let file = HashingFile { file: system::create_like(draft, target)?, hasher: blake3::Hasher::new() };
    let mut writer = BufWriter::with_capacity(1 << 16, file);
    write(&mut writer)?;
    let HashingFile { file, hasher } = writer.into_inner().map_err(io::IntoInnerError::into_error)?;
    system::sync(&file)?;
    Ok(hasher.finalize().to_string())
}

/// Removes the staging folders that earlier writers left in `state`, as far as it can.
fn remove_old_stagings(state: &Path) -> io::Result<()> {
    for entry in fs::read_dir(state)? {
        let entry = entry?;
        if is_staging_name(&entry.file_name().to_string_lossy()) {
            _ = fs::remove_dir_all(entry.path());
        }
    }
    Ok(())
}

fn is_staging_name(name: &str) -> bool {
    let Some(process_id) = name.strip_prefix(STAGING) else { return false };
    process_id.bytes().all(|byte| byte == b'-' || byte.is_ascii_digit())
}

impl<'a> Staging<'a> {
    pub(crate) fn new(
        folder: &'a Path,
        inputs: &'a Inputs,
        ledger: &'a mut Option<Ledger>,
        kept: &'a mut Vec<Kept>,
    ) -> Result<Self> {
        let state = folder.join(STATE);
        // Each writer has its own name, so that two do not mix their files where there are no locks.
        let path = state.join(format!("{STAGING}-{}", std::process::id()));
        remove_old_stagings(&state).map_err(Error::write(&state))?;
        fs::create_dir_all(path.join(STATE)).map_err(Error::write(&state))?;
        Ok(Self { folder, inputs, ledger, kept, path, changes: Mutex::default() })
    }

    fn record(&self, name: &str, hash: Option<String>) {
        self.changes.lock().unwrap_or_else(PoisonError::into_inner).insert(name.into(), hash);
    }

    /// Writes the file that is to become `name`, which may start with `state/`. A failure leaves the set as it was.
    pub fn write(&self, name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let draft = self.path.join(name);
        let target = self.folder.join(name);
        if self.inputs.contains(&target) {
            return Err(Error::OwnInput(target));
        }
        system::check_replaceable(&target).map_err(Error::blocked(&target))?;
        match write_draft(&draft, &target, write) {
            Ok(hash) => {
                self.record(name, Some(hash));
                Ok(())
            }
            Err(cause) => {
                _ = fs::remove_file(&draft);
                Err(Error::Write(target, cause))
            }
        }
    }

    /// Removes a file that the folder wrote earlier, unless a new one has been staged. An input stays, and so does a
    /// file that the ledger shows to be someone else's.
    pub fn remove(&self, name: &str) -> Result<()> {
        let target = self.folder.join(name);
        if self.path.join(name).exists() {
            return Ok(());
        }
        self.record(name, None);
        let may_be_ours = self.ledger.as_ref().is_none_or(|ledger| ledger.contains_key(name));
        if !may_be_ours || !target.is_file() || self.inputs.contains(&target) {
            return Ok(());
        }
        system::check_replaceable(&target).map_err(Error::blocked(&target))?;
        File::create(self.path.join(format!("{name}{REMOVED}"))).map_err(Error::write(&target))?;
        Ok(())
    }

    /// Commits the files, puts them in place, and returns the files that were moved out of their way.
    ///
    /// After any error but [`Error::Unfinished`], nothing has changed.
    pub fn publish(self) -> Result<Vec<Kept>> {
        let changes = std::mem::take(&mut *self.changes.lock().unwrap_or_else(PoisonError::into_inner));
        let mut new_ledger = self.ledger.clone().unwrap_or_default();
        new_ledger.retain(|name, _| !changes.contains_key(name));
        let written: Ledger = changes.into_iter().filter_map(|(name, hash)| Some((name, hash?))).collect();
        new_ledger.extend(written.clone());
        // Where there are no locks, another writer may have come in between.
        let is_whole = written.keys().all(|name| self.path.join(name).is_file());
        if !is_whole || ledger::load(self.folder) != *self.ledger || self.folder.join(COMMIT).exists() {
            return Err(Error::Busy(self.folder.into()));
        }
        self.write(LEDGER, |file| file.write_all(&ledger::encode(&new_ledger)))?;
        for name in commit::names(&self.path).map_err(Error::write(self.folder))? {
            let target = self.folder.join(name.trim_end_matches(REMOVED));
            system::check_replaceable(&target).map_err(Error::blocked(&target))?;
        }
        // A folder that takes no new files is found out before the commit.
        tempfile::tempfile_in(self.folder).map_err(Error::write(self.folder))?;
        system::sync_folder(&self.path.join(STATE));
        system::sync_folder(&self.path);
        // This rename is the commit.
        fs::rename(&self.path, self.folder.join(COMMIT)).map_err(Error::write(self.folder))?;
        system::sync_folder(&self.folder.join(STATE));
        *self.ledger = Some(new_ledger);
        commit::finish(self.folder, self.kept)?;
        Ok(std::mem::take(self.kept))
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        // After publishing there is nothing left; after a failure, the next writer removes what this cannot.
        _ = fs::remove_dir_all(&self.path);
    }
}
