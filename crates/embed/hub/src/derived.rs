//! Folders that are made once on this machine, and checked on each use.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::cache::Cache;
use crate::checkpoint::Checkpoint;
use crate::checksum::{Checksum, Expected, read_sha256};
use crate::error::Error;
use crate::files::{self, read_json, write_json};
use crate::names;

/// Lists a folder's files with their checksums.
const MANIFEST: &str = "whyclust-files.json";

impl Cache {
    /// A file that is made once from a checkpoint and kept in the cache, such as an exported graph.
    ///
    /// `make` runs if the file is missing or damaged. It gets a path with the final file name in a temporary
    /// folder; any other files that it writes beside it are kept and checked with it.
    pub fn derived<E: From<Error>>(
        &self,
        checkpoint: &Checkpoint,
        file_name: &str,
        make: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<PathBuf, E> {
        if !names::is_plain(&checkpoint.revision) {
            return Err(Error::BadRevision(checkpoint.revision.clone()).into());
        }
        if !names::is_plain(file_name) {
            return Err(Error::BadFileName(file_name.into()).into());
        }
        let file_name = names::as_path(file_name);
        let folder = self.root.join("derived").join(names::as_path(&checkpoint.revision)).join(&file_name);
        self.made_once(&folder, |staging| make(&staging.join(&file_name)))?;
        Ok(folder.join(file_name))
    }

    /// Ensures that `folder` holds, intact, the files that `make` writes into the folder it is given.
    ///
    /// Where locks do not work, several makers can run at once, each in a folder of its own. The first to finish
    /// wins, and whatever then goes wrong for the others does not matter.
    pub(crate) fn made_once<E: From<Error>>(
        &self,
        folder: &Path,
        make: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.is_whole(folder) {
            return Ok(());
        }
        let _turn = files::take_turn(folder);
        if self.is_whole(folder) {
            return Ok(());
        }
        if let Err(error) = self.make_and_publish(folder, make)
            && !self.is_whole(folder)
        {
            return Err(error);
        }
        files::sweep(folder);
        Ok(())
    }

    /// Whether a folder has a manifest, and every file in that is intact.
    fn is_whole(&self, folder: &Path) -> bool {
        let Some(files) = read_json::<Vec<Expected>>(&folder.join(MANIFEST)) else { return false };
        files.iter().all(|file| self.is_intact(folder, file))
    }

    /// Lets `make` fill a temporary folder, and renames that to `folder` unless another process was quicker.
    fn make_and_publish<E: From<Error>>(
        &self,
        folder: &Path,
        make: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<(), E> {
        files::create_parent(folder)?;
        let (parent, prefix) = files::unfinished(folder);
        let staging =
            tempfile::Builder::new().prefix(&prefix).tempdir_in(parent).map_err(Error::io(parent))?;
        let staging = staging.path();
        make(staging)?;
        let manifest = list(staging).map_err(Error::io(staging))?;
        write_json(&staging.join(MANIFEST), &manifest)?;
        if folder.exists() {
            if self.is_whole(folder) {
                return Ok(());
            }
            fs::remove_dir_all(folder).map_err(Error::io(folder))?;
        }
        Ok(files::rename(staging, folder).map_err(Error::io(folder))?)
    }
}

/// Describes a folder's files, once they have reached the disk.
fn list(folder: &Path) -> io::Result<Vec<Expected>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        // Windows syncs only a file that is open for writing, and its listings can show an old size.
        let file = File::options().write(true).open(entry.path())?;
        file.sync_all()?;
        files.push(Expected {
            path: entry.file_name().to_string_lossy().into_owned(),
            size: file.metadata()?.len(),
            checksum: Checksum::Sha256(read_sha256(&entry.path())?),
        });
    }
    Ok(files)
}
