//! What the workbench has in hand: one run at a time, and the file that was last dropped on it.
//!
//! Tabs can show different runs. A request names its own, which is opened again if another has taken its place.

use std::collections::BTreeMap;
use std::fs::DirEntry;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::Deserialize;
use serde_json::{Value, json};
use whyclust::{Context, Row};
use whyclust_corpus::Source;
use whyclust_corpus::limits::TABLE_BYTES;
use whyclust_llm::Client;
use whyclust_run::{Run, Saved};

use crate::error::{Error, Result};
use crate::open::Open;

/// The run that a tab shows, and the revision of it.
#[derive(Deserialize)]
pub(crate) struct Basis {
    pub run: Option<String>,
    pub revision: Option<String>,
}

pub(crate) struct Desk {
    pub folder: PathBuf,
    /// The language model that the user named at the start, if any.
    pub llm: Option<Client>,
    open: Option<Open>,
    /// The folder of each run that has been open, by its name. A request can name only these, and never a path.
    shown: BTreeMap<String, PathBuf>,
    file: Option<Source>,
    /// How many files have been dropped. Calls name the last one by this number.
    files: usize,
}

const NO_RUN: Error = Error::Refused("no run is open");

fn is_same_folder(first: &Path, second: &Path) -> bool {
    first.canonicalize().is_ok_and(|first| second.canonicalize().is_ok_and(|second| first == second))
}

/// The name of a folder that holds a run, and when that was written, in seconds since 1970.
fn listed(entry: &DirEntry) -> Option<(String, u64)> {
    let written = entry.path().join("model.whyclust").metadata().ok()?.modified().ok()?;
    Some((entry.file_name().into_string().ok()?, written.duration_since(UNIX_EPOCH).ok()?.as_secs()))
}

impl Desk {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), llm: None, open: None, shown: BTreeMap::new(), file: None, files: 0 }
    }

    pub fn start_with(&mut self, path: &Path, context: &Context) -> Result<()> {
        if Saved::is_run(path) {
            return self.open_path(path, context);
        }
        let source = Source::Path(path.into());
        if !path.exists() {
            // The reader has the message for a missing file.
            whyclust_corpus::preview(&source, &Default::default(), 1)?;
        }
        self.receive(source);
        Ok(())
    }

    pub fn open(&self) -> Result<&Open> {
        self.open.as_ref().ok_or(NO_RUN)
    }

    pub fn open_mut(&mut self) -> Result<&mut Open> {
        self.open.as_mut().ok_or(NO_RUN)
    }

    /// Opens the run that a tab shows. With none, the open one stays.
    pub fn turn_to(&mut self, name: Option<&str>, context: &Context) -> Result<()> {
        let Some(name) = name else { return Ok(()) };
        let path = self.shown.get(name).ok_or(Error::Refused("this workbench has shown no such run"))?;
        self.open_path(&path.clone(), context)
    }

    /// Opens the run that a tab shows, and refuses if the tab has missed a change to it.
    pub fn require(&mut self, basis: &Basis, context: &Context) -> Result<()> {
        let name = basis.run.as_deref().ok_or(NO_RUN)?;
        self.turn_to(Some(name), context)?;
        if basis.revision == Some(self.open()?.revision()) { Ok(()) } else { Err(Error::Stale) }
    }

    pub fn open_listed(&mut self, name: &str, context: &Context) -> Result<()> {
        if self.runs().iter().all(|(listed, _)| listed != name) {
            return Err(Error::Refused("the working folder has no such run"));
        }
        self.open_path(&self.folder.join(name), context)
    }

    fn open_path(&mut self, path: &Path, context: &Context) -> Result<()> {
        if self.open.as_ref().is_some_and(|open| is_same_folder(open.run.path(), path)) {
            return Ok(());
        }
        self.take(Run::open(path, context)?, context)
    }

    /// Makes a run the open one.
    pub fn take(&mut self, run: Run, context: &Context) -> Result<()> {
        let name = self.name_of(run.path());
        self.shown.insert(name.clone(), run.path().into());
        let open = Open::new(name, run)?;
        self.flush(context)?;
        self.open = Some(open);
        Ok(())
    }

    /// A run keeps the name that it was first shown under, by whichever path it is opened later.
    fn name_of(&self, path: &Path) -> String {
        match self.shown.iter().find(|(_, shown)| is_same_folder(shown, path)) {
            Some((name, _)) => name.clone(),
            None => path.strip_prefix(&self.folder).unwrap_or(path).to_string_lossy().into(),
        }
    }

    /// Lets `work` have the open run's folder, and opens the run again if that fails.
    pub fn replace(&mut self, context: &Context, work: impl FnOnce(&Path) -> Result<Run>) -> Result<()> {
        let path = self.open()?.run.path().to_owned();
        self.open = None;
        match work(&path) {
            Ok(run) => self.take(run, context),
            Err(error) => {
                self.take(Run::open(&path, &Context::default())?, context)?;
                Err(error)
            }
        }
    }

    /// Erases rows for good. The file that was last dropped may hold them too, so it is let go.
    pub fn forget(&mut self, rows: &[Row], context: &Context) -> Result<()> {
        self.replace(context, |path| Ok(Run::open(path, context)?.forget(rows, context)?))?;
        self.file = None;
        Ok(())
    }

    pub fn flush(&mut self, context: &Context) -> Result<()> {
        if let Some(open) = &mut self.open {
            open.run.flush(context)?;
        }
        Ok(())
    }

    /// Keeps a file, and returns its number.
    pub fn receive(&mut self, source: Source) -> usize {
        self.file = Some(source);
        self.files += 1;
        self.files
    }

    pub fn file(&self, number: usize) -> Result<Source> {
        match &self.file {
            Some(source) if number == self.files => Ok(source.clone()),
            _ => Err(Error::Refused("another file has been dropped since; drop this one again")),
        }
    }

    /// The runs in the working folder, the latest first: each one's name, and when it was written.
    fn runs(&self) -> Vec<(String, u64)> {
        let Ok(entries) = self.folder.read_dir() else { return Vec::new() };
        let run_folders = entries.flatten().filter(|entry| Saved::is_run(&entry.path()));
        let mut runs: Vec<_> = run_folders.filter_map(|entry| listed(&entry)).collect();
        runs.sort_by_key(|(name, written)| (std::cmp::Reverse(*written), name.clone()));
        runs
    }

    /// All that a tab draws itself from.
    pub fn state(&self) -> Result<Value> {
        Ok(json!({
            "runs": self.runs(),
            "file": self.file.is_some().then_some(self.files),
            "mostBytes": TABLE_BYTES,
            "llm": self.llm.as_ref().map(|client| json!({"model": client.model(), "address": client.address()})),
            "run": self.open.as_ref().map(Open::state).transpose()?,
        }))
    }
}
