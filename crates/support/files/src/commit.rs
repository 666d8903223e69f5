//! Moving a committed set of files into place. It can be cut short at any step, and taken up again.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use crate::error::{Error, Result};
use crate::ledger::{self, COMMIT, LEDGER, Ledger, STATE};
use crate::system;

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
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(
            formatter,
            "{} may hold work of yours, so it was moved to {}.",
            self.from.display(),
            self.to.display()
        )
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
    for folder in ["", &format!("{STATE}/")] {
        if !set.join(folder).is_dir() {
            continue;
        }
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
    let installer = Installer {
        folder,
        commit: &commit,
        old_ledger: ledger::load(folder),
        new_ledger: ledger::load(&commit).unwrap_or_default(),
    };
    // One file that is in use does not hold up the others.
    let mut first_error = None;
    for name in names(&commit).map_err(Error::write(folder))? {
        if name != LEDGER
            && let Err(cause) = installer.install(&name, kept)
        {
            first_error.get_or_insert(Error::Unfinished(folder.join(name.trim_end_matches(REMOVED)), cause));
        }
    }
    if let Some(error) = first_error {
        return Err(error);
    }
    if commit.join(LEDGER).exists() {
        fs::rename(commit.join(LEDGER), folder.join(LEDGER)).map_err(Error::write(folder))?;
    }
    fs::remove_dir_all(commit).map_err(Error::write(folder))
}

/// Moves the files of a commit into their folder.
struct Installer<'a> {
    folder: &'a Path,
    commit: &'a Path,
    old_ledger: Option<Ledger>,
    new_ledger: Ledger,
}

impl Installer<'_> {
    /// Puts one file of the commit in place, or makes the removal that it stands for.
    fn install(&self, committed_name: &str, kept: &mut Vec<Kept>) -> io::Result<()> {
        let is_removal = committed_name.ends_with(REMOVED);
        let name = committed_name.strip_suffix(REMOVED).unwrap_or(committed_name);
        let source = self.commit.join(committed_name);
        let target = self.folder.join(name);
        system::check_replaceable(&target)?;
        let is_ours = self.is_as_we_wrote_it(name);
        if fs::symlink_metadata(&target).is_ok() {
            if !is_ours && !ledger::matches(&target, self.new_ledger.get(name)) {
                kept.push(set_aside(&target)?);
            } else if is_removal {
                fs::remove_file(&target)?;
            }
        }
        if is_removal { fs::remove_file(source) } else { fs::rename(source, target) }
    }

    fn is_as_we_wrote_it(&self, name: &str) -> bool {
        match &self.old_ledger {
            Some(old_ledger) => ledger::matches(&self.folder.join(name), old_ledger.get(name)),
            // In a folder that has never had a ledger, only the place of a file can show that it is ours.
            None => name.starts_with(STATE) && !self.folder.join(LEDGER).exists(),
        }
    }
}
