//! What the workbench has in hand: a run, and the file that was last dropped on it.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use whyclust::{Context, TopicAgreement};
use whyclust_corpus::Source;
use whyclust_corpus::limits::TABLE_BYTES;
use whyclust_run::{Map, Run, Saved, Step};

use crate::error::{Error, Result};

pub(crate) struct Open {
    pub run: Run,
    pub map: Map,
    /// What the edits that can be made again did, the next one last.
    pub undone: Vec<String>,
}

pub(crate) struct Desk {
    pub folder: PathBuf,
    open: Option<Open>,
    /// The last file, and its number among all.
    file: (usize, Option<Source>),
    /// Counts the changes, so that a tab which has missed one can be told.
    pub version: u64,
}

fn mean(agreement: &[TopicAgreement]) -> Option<(usize, f64)> {
    let coded: usize = agreement.iter().map(|own| own.coded).sum();
    (coded > 0).then(|| {
        (coded, agreement.iter().map(|own| own.agreement * own.coded as f64).sum::<f64>() / coded as f64)
    })
}

impl Desk {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), open: None, file: (0, None), version: 0 }
    }

    pub fn start_with(&mut self, path: &Path, context: &Context) -> Result<()> {
        if Saved::is_run(path) {
            return self.take(Run::open(path, context)?, context);
        }
        let source = Source::Path(path.into());
        if !path.exists() {
            whyclust_corpus::preview(&source, &Default::default(), 1)?;
        }
        self.receive(source);
        Ok(())
    }

    pub fn open(&mut self) -> Result<&mut Open> {
        self.open.as_mut().ok_or(Error::Refused("no run is open"))
    }

    /// Makes a run the open one.
    pub fn take(&mut self, mut run: Run, context: &Context) -> Result<()> {
        let map = run.results.map(&run.context(&Context::default()))?;
        run.defers = true;
        self.flush(context)?;
        (self.open, self.version) = (Some(Open { run, map, undone: Vec::new() }), self.version + 1);
        Ok(())
    }

    /// Lets `work` have the open run's folder, and opens the run again if that fails.
    pub fn replace(&mut self, context: &Context, work: impl FnOnce(&Path) -> Result<Run>) -> Result<()> {
        let path = self.open()?.run.path().to_owned();
        self.open = None;
        match work(&path) {
            Ok(run) => self.take(run, context),
            Err(error) => self.take(Run::open(&path, &Context::default())?, context).and(Err(error)),
        }
    }

    pub fn flush(&mut self, context: &Context) -> Result<()> {
        Ok(self.open.iter_mut().try_for_each(|open| open.run.flush(context))?)
    }

    pub fn receive(&mut self, source: Source) -> Value {
        self.file = (self.file.0 + 1, Some(source));
        self.file.0.into()
    }

    pub fn file(&self, number: usize) -> Result<Source> {
        self.file
            .1
            .clone()
            .filter(|_| number == self.file.0)
            .ok_or(Error::Refused("another file has been dropped since; drop this one again"))
    }

    /// The runs in the working folder, the latest first: each one's name, and when it was written.
    pub fn runs(&self) -> Vec<(String, u64)> {
        let listed = |entry: std::fs::DirEntry| {
            let written = entry
                .path()
                .join("model.whyclust")
                .metadata()
                .ok()?
                .modified()
                .ok()?
                .duration_since(std::time::UNIX_EPOCH)
                .ok()?;
            Some((
                entry.file_name().into_string().ok().filter(|_| Saved::is_run(&entry.path()))?,
                written.as_secs(),
            ))
        };
        let mut runs =
            Vec::from_iter(self.folder.read_dir().into_iter().flatten().flatten().filter_map(listed));
        runs.sort_by(|a, b| (b.1, &a.0).cmp(&(a.1, &b.0)));
        runs
    }

    pub fn open_listed(&mut self, name: &str, context: &Context) -> Result<()> {
        let (listed, _) = self
            .runs()
            .into_iter()
            .find(|(own, _)| own == name)
            .ok_or(Error::Refused("the working folder has no such run"))?;
        let path = self.folder.join(listed);
        let is_open = self
            .open
            .as_ref()
            .is_some_and(|open| open.run.path().canonicalize().ok() == path.canonicalize().ok());
        if is_open { Ok(()) } else { self.take(Run::open(&path, context)?, context) }
    }

    /// All that a tab draws itself from.
    pub fn state(&self) -> Result<Value> {
        let mut state = json!({"version": self.version, "runs": self.runs(), "file": self.file.1.as_ref().map(|_| self.file.0), "mostBytes": TABLE_BYTES, "run": null});
        if let Some(Open { run, map, undone }) = &self.open {
            let (results, frame) = (&run.results, &run.results.analysis.model().frame);
            let coded = results.analysis.corpus().texts().filter(|text| frame.is_coded(&text.key)).count();
            let step = |(words, Step { wave, agreement, .. }): (String, &Step)| json!({"words": words, "wave": wave.is_some(), "agreement": mean(agreement)});
            state["run"] = json!({
                "report": results.screens(&results.insights(), map, true)?,
                "folder": run.path().strip_prefix(&self.folder).unwrap_or(run.path()).to_string_lossy(),
                "steps": Vec::from_iter(run.history().into_iter().zip(results.steps()).map(step)),
                "redo": run.redoable().and(undone.last()),
                "agreement": results.agreement(),
                "coded": coded,
            });
        }
        Ok(state)
    }
}
