//! An open run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use whyclust::edit::open_subjects;
use whyclust::{Context, Outcome, Step, Whyclust};
use whyclust_export::{Page, Record, Results, Revision, note_kept};
use whyclust_files::{Error as FileError, Folder, Snapshot};
use whyclust_rows::{Input, Replaced};

use crate::columns;
use crate::error::{Error, Result};
use crate::frames::{Frames, SavedFrame};
use crate::names::{ANSWERS, DOCUMENTS, REPORT, STORE};
use crate::publish::{Publisher, Renewal, wanted};
use crate::stored::{Stored, state_key, with_input};

/// A run whose analysis is in memory. Unless it is only being read, no other process writes to its folder.
pub struct Run {
    /// The analysis, and all else that its files are made from.
    pub results: Results,
    /// Whether an edit saves only the run's state, which is quick, and leaves its results to [`Self::flush`].
    pub defers: bool,
    pub(crate) path: PathBuf,
    /// `None` if it is only being read.
    pub(crate) folder: Option<Folder>,
    pub(crate) frames: Frames,
    /// The rows that waves have updated, as they were.
    pub(crate) replaced: Vec<Replaced>,
    /// So many of the frames are in the folder. None is if that holds an earlier format, or other rows.
    pub(crate) saved: usize,
    /// Whether the results in the folder are from before the last step.
    pub(crate) is_stale: bool,
    /// The edits that have been taken back, the last first.
    pub(crate) undone: Vec<(Step, SavedFrame)>,
}

/// All of a run that an edit changes.
pub(crate) struct State {
    pub outcome: Outcome,
    pub record: Record,
    pub frames: Frames,
}

pub(crate) fn lock(path: &Path, context: &Context) -> Result<Folder> {
    note_kept(Folder::settle(path), context);
    Ok(Folder::open(path)?)
}

pub(crate) fn lend_store(path: &Path, is_writable: bool, context: &Context) -> Context {
    let store = path.join(STORE);
    if is_writable { context.clone().with_store(store) } else { context.clone().with_read_only_store(store) }
}

impl Run {
    /// A run that is not tied to its folder yet, and of which nothing is taken to be saved.
    pub(crate) fn new(path: &Path, results: Results, frames: Frames, replaced: Vec<Replaced>) -> Self {
        let mut run = Self {
            results,
            defers: false,
            path: path.into(),
            folder: None,
            frames,
            replaced,
            saved: 0,
            is_stale: false,
            undone: Vec::new(),
        };
        run.follow_history();
        run
    }

    /// Opens a run to edit it.
    pub fn open(path: &Path, context: &Context) -> Result<Self> {
        let folder = lock(path, context)?;
        Ok(Self { folder: Some(folder), ..Self::reopen(path, &lend_store(path, true, context))? })
    }

    /// Opens a run that another process may be writing to, and writes nothing.
    pub fn read(path: &Path, context: &Context) -> Result<Self> {
        Self::reopen(path, &lend_store(path, false, context))
    }

    /// The run as its folder holds it, but not tied to that.
    pub(crate) fn reopen(path: &Path, context: &Context) -> Result<Self> {
        let with_key = |files: &Snapshot| with_input(files).map(|loaded| (loaded, state_key(files)));
        let ((stored, input), key) = Snapshot::lend(path, with_key)?;
        Self::restore(path, stored, input, Some(key), context)
    }

    /// Applies a stored model to its rows again, unless the store has the outcome under `key`.
    pub(crate) fn restore(
        path: &Path,
        stored: Stored,
        input: Input,
        key: Option<[u8; 32]>,
        context: &Context,
    ) -> Result<Self> {
        let model = stored.model();
        let Stored { record, frames, is_current, is_stale, .. } = stored;
        let corpus = input.corpus(&record.wave_starts())?;
        let columns = columns::for_counting(&input, &record.outputs, record.wave_starts())?;
        let Input { table, replaced, .. } = input;
        let builder = Whyclust::builder().options(record.options.clone()).columns(columns).context(context);
        let results = Results {
            analysis: builder.kept_under(key).restore(corpus, model)?,
            table,
            record,
            revision: Revision::default(),
        };
        let saved = if is_current { frames.0.len() } else { 0 };
        Ok(Self { saved, is_stale, ..Self::new(path, results, frames, replaced) })
    }

    /// Sets what follows from the steps: the revision, and the subjects on offer.
    pub(crate) fn follow_history(&mut self) {
        self.results.revision = self.versions().last().expect("a run has the frame of its fit").revision;
        self.results.analysis.offer_subjects(open_subjects(&self.results.record.steps));
    }

    /// A context that has the run's store.
    pub fn context(&self, context: &Context) -> Context {
        lend_store(&self.path, self.folder.is_some(), context)
    }

    /// Its folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where a language model's answers can be kept, by a front that has no file of the user's to put them beside.
    pub fn answers_path(&self) -> Result<PathBuf> {
        let store = self.path.join(STORE);
        std::fs::create_dir_all(&store).map_err(|cause| FileError::Write(store.clone(), cause))?;
        Ok(store.join(ANSWERS))
    }

    /// The run's tables and its report: those of its files that are for people to open.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let is_readable =
            |name: &&str| [".html", ".xlsx", ".csv"].iter().any(|ending| name.ends_with(ending));
        let has_pools = !self.results.analysis.model().frame.pools.is_empty();
        let names =
            wanted(&self.results.record.outputs, self.results.has_mentions(), has_pools).filter(is_readable);
        names.map(|name| self.path.join(name)).filter(|path| path.is_file())
    }

    /// Writes the results, if they are from before the last edit.
    pub fn flush(&mut self, context: &Context) -> Result<()> {
        if self.is_stale { self.commit(self.state(), false, context) } else { Ok(()) }
    }

    /// The report, with or without the texts.
    pub fn page(&self, texts: bool, context: &Context) -> Result<String> {
        let insights = self.results.analysis.outcome().insights();
        Ok(self.results.page(&insights, texts, &self.context(context))?)
    }

    /// Whether a path is that of the report in a run's folder. To write any other, it is enough to [`Self::read`] the run.
    pub fn is_own_report(run: &Path, output: &Path) -> bool {
        let folder_of = |file: &Path| std::path::absolute(file).ok()?.parent()?.canonicalize().ok();
        output.ends_with(REPORT) && folder_of(output) == folder_of(&run.join(REPORT))
    }

    /// Writes the report, with or without the texts, and returns its path. With no `output` it replaces the run's
    /// own, and later edits keep the choice.
    pub fn report(&mut self, texts: bool, output: Option<&Path>, context: &Context) -> Result<PathBuf> {
        let in_run = self.path.join(REPORT);
        if let Some(output) = output.filter(|output| !Self::is_own_report(&self.path, output)) {
            Page::new(output)?.write(&self.page(texts, context)?, context)?;
            return Ok(output.into());
        }
        let mut state = self.state();
        state.record.outputs.no_report = false;
        state.record.outputs.no_texts = !texts;
        self.commit(state, self.defers, context)?;
        match in_run.metadata() {
            Ok(_) => Ok(in_run),
            Err(cause) => Err(FileError::Write(in_run, cause).into()),
        }
    }

    /// A copy of the present state, which shares its large parts.
    pub(crate) fn state(&self) -> State {
        State {
            outcome: self.results.analysis.outcome().clone(),
            record: self.results.record.clone(),
            frames: self.frames.clone(),
        }
    }

    fn swap(&mut self, state: State) -> State {
        let previous = State {
            outcome: self.results.analysis.adopt(state.outcome),
            record: std::mem::replace(&mut self.results.record, state.record),
            frames: std::mem::replace(&mut self.frames, state.frames),
        };
        self.follow_history();
        previous
    }

    /// Goes to another state and publishes it, with its results unless it `defers` those. If that cannot be committed, the
    /// run in memory stays as it was too.
    pub(crate) fn commit(&mut self, state: State, defers: bool, context: &Context) -> Result<()> {
        let context = self.context(context);
        let mut folder = self.folder.take().ok_or_else(|| Error::ReadOnly(self.path.clone()))?;
        let previous = self.swap(state);
        let is_stale = defers && self.saved > 0;
        let has_same_rows = Arc::ptr_eq(&previous.outcome.tally, &self.results.analysis.outcome().tally);
        let renewal = if is_stale {
            None
        } else if has_same_rows && self.has_fresh_documents() {
            Some(Renewal::AllButDocuments)
        } else {
            Some(Renewal::All)
        };
        let published = self.publish(&mut folder, renewal, &context);
        self.folder = Some(folder);
        if let Ok(()) | Err(Error::File(FileError::Unfinished(..))) = published {
            self.saved = self.frames.0.len();
            self.is_stale = is_stale;
        } else {
            self.swap(previous);
        }
        published
    }

    /// Whether the folder's `documents.jsonl` is that of its state, and as it was written.
    fn has_fresh_documents(&self) -> bool {
        self.saved > 0
            && !self.is_stale
            && Snapshot::new(&self.path).is_ok_and(|files| files.open(DOCUMENTS).is_ok())
    }

    /// Writes what a folder lacks of the run. With no `renewal`, that is only the state, and its results are stale.
    fn publish(&self, folder: &mut Folder, renewal: Option<Renewal>, context: &Context) -> Result<()> {
        let path = folder.path().to_owned();
        let publisher =
            Publisher { staging: folder.stage()?, results: &self.results, context, is_fit: false };
        if self.saved == 0 {
            publisher.foundation(&self.replaced)?;
            publisher.blank_coordinates(&path)?;
        }
        if let Some(renewal) = renewal {
            publisher.metrics(&publisher.outputs(renewal)?)?;
        }
        let is_stale = renewal.is_none();
        publisher.state(&self.results.record, &self.frames, self.saved, is_stale, &path)?;
        publisher.publish()?;
        if !is_stale {
            self.keep_outcome(&path, context);
        }
        Ok(())
    }

    /// Spares the next process the scoring of all rows. The commit is made by now, so a failure here costs only that time.
    pub(crate) fn keep_outcome(&self, path: &Path, context: &Context) {
        let analysis = &self.results.analysis;
        if let Ok(files) = Snapshot::new(path)
            && analysis.model().frame == *self.frames.last()
        {
            _ = analysis.keep(state_key(&files), context);
        }
    }

    /// Writes all of the run into a folder, whatever that holds.
    pub(crate) fn publish_whole(&mut self, folder: &mut Folder, context: &Context) -> Result<()> {
        self.saved = 0;
        self.publish(folder, Some(Renewal::All), context)?;
        self.saved = self.frames.0.len();
        self.is_stale = false;
        Ok(())
    }
}
