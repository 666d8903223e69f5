//! Moving a committed set of files into place. It can be cut short at any step, and taken up again.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use crate::error::{Error, Result};
use crate::ledger::{self, COMMIT, LEDGER, STATE};

/// In a commit, an empty file with this ending stands for the removal of the file without it.
pub(crate) const REMOVED: &str = ".removed";

/// A file that was in the way and might hold the user's work, and where it is now.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Kept {
    /// Where it was.
    pub from: PathBuf,
    /// Where it is.
    pub to: PathBuf,
}

impl fmt::Display for Kept {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (from, to) = (self.from.display(), self.to.display());
        write!(f, "{from} may hold work of yours, so it was moved to {to}.")
    }
}

/// Moves `table.csv` to `table.kept-1.csv`, or the first such name that is free.
pub(crate) fn set_aside(path: &Path) -> io::Result<Kept> {
    let named = |number: u64| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!(".kept-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    let to = (1..).map(named).find(|to| fs::symlink_metadata(to).is_err()).expect("some name is free");
    fs::rename(path, &to)?;
    Ok(Kept { from: path.into(), to })
}

/// The names of the files in a set.
pub(crate) fn names(set: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for folder in ["", &format!("{STATE}/")].into_iter().filter(|folder| set.join(folder).is_dir()) {
        for entry in fs::read_dir(set.join(folder))? {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                names.push(format!("{folder}{}", entry.file_name().to_string_lossy()));
            }
        }
    }
    names.sort();
    Ok(names)
}

/// Puts the folder's commit in place, if it has one, and adds to `kept` what was in the way.
///
/// The old ledger goes last, so until the end it says which files may be replaced.
pub(crate) fn finish(folder: &Path, kept: &mut Vec<Kept>) -> Result<()> {
    let commit = folder.join(COMMIT);
    if !commit.is_dir() {
        return Ok(());
    }
    let (old, new) = (ledger::load(folder), ledger::load(&commit).unwrap_or_default());
    let mut place = |name: &str| {
        let removed = name.strip_suffix(REMOVED);
        let (own, source) = (removed.unwrap_or(name), commit.join(name));
        let target = folder.join(own);
        crate::system::check_replaceable(&target)?;
        // Before there was a ledger, only the place of a file could show that it was ours.
        let is_ours = match &old {
            Some(old) => ledger::matches(&target, old.get(own)),
            None => own.starts_with(STATE) && !folder.join(LEDGER).exists(),
        };
        let exists = fs::symlink_metadata(&target).is_ok();
        if exists && !is_ours && !ledger::matches(&target, new.get(own)) {
            kept.push(set_aside(&target)?);
        } else if exists && removed.is_some() {
            fs::remove_file(&target)?;
        }
        if removed.is_some() { fs::remove_file(source) } else { fs::rename(source, target) }
    };
    let names = names(&commit).map_err(Error::write(folder))?;
    // One file that is in use does not hold up the others.
    let placed = names.iter().filter(|name| *name != LEDGER).map(|name| {
        place(name).map_err(|cause| Error::Unfinished(folder.join(name.trim_end_matches(REMOVED)), cause))
    });
    placed.collect::<Vec<_>>().into_iter().collect::<Result<()>>()?;
    if commit.join(LEDGER).exists() {
        fs::rename(commit.join(LEDGER), folder.join(LEDGER)).map_err(Error::write(folder))?;
    }
    fs::remove_dir_all(commit).map_err(Error::write(folder))
}
