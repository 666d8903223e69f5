//! An open run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use whyclust::{Context, Edit, Frame, Marks, Model, Note, NoteKind, Whyclust};
use whyclust_files::{Error as FileError, Folder, Snapshot};

use crate::advice::input_note;
use crate::destinations::Page;
use crate::error::{Error, Result};
use crate::input::Input;
use crate::keys::Keys;
use crate::names::{REPORT, STORE};
use crate::publish::{Publisher, wanted};
use crate::request::{Change, Plan, quoted};
use crate::results::Results;
use crate::state::{State, Step, Wave};
use crate::stored::{self, Stored};

/// A run whose analysis is in memory. Unless it is only being read, no other process writes to its folder.
pub struct Run {
    /// The analysis, and all else that its files are made from.
    pub results: Results,
    /// Whether an edit saves only the run's state, which is quick, and leaves its results to [`Self::flush`].
    pub defers: bool,
    path: PathBuf,
    folder: Option<Folder>,
    /// The frame of the fit, and after each edit.
    pub(crate) frames: Vec<Arc<Frame>>,
    /// So many of them are in the folder. None if that holds an earlier format, or other rows.
    saved: usize,
    /// The edits that have been taken back, the last first.
    undone: Vec<(Step, Arc<Frame>)>,
}

/// The distinct texts whose topics an edit changes, each with the topics that it had.
pub type Moved = Vec<(usize, Marks)>;

fn restore(input: Input, model: Model, state: State, context: &Context) -> Result<Results> {
    let (table, corpus) = input.into_corpus(&state.wave_starts())?;
    let keys = Keys::read(&table, &state.outputs, state.waves())?;
    Ok(Results {
        analysis: Whyclust::builder()
            .options(state.options.clone())
            .context(context)
            .restore(corpus, model)?,
        table,
        keys,
        state,
    })
}

fn lock(path: &Path, context: &Context) -> Result<Folder> {
    Folder::settle(path).iter().for_each(|kept| context.note(Note::new(NoteKind::Files, kept)));
    Ok(Folder::open(path)?)
}

fn load(path: &Path) -> Result<(Stored, Input)> {
    Snapshot::lend(path, |files: &Snapshot| Ok((Stored::load(files)?, stored::input(files)?)))
}

impl Run {
    pub(crate) fn new(
        results: Results,
        path: &Path,
        folder: Option<Folder>,
        frames: Vec<Arc<Frame>>,
        saved: usize,
    ) -> Self {
        Self { results, defers: false, path: path.into(), folder, frames, saved, undone: Vec::new() }
    }

    /// Opens a run to edit it.
    pub fn open(path: &Path, context: &Context) -> Result<Self> {
        Self::load(path, Some(lock(path, context)?), context)
    }

    /// Opens a run that another process may be writing to, and writes nothing.
    pub fn read(path: &Path, context: &Context) -> Result<Self> {
        Self::load(path, None, context)
    }

    fn load(path: &Path, folder: Option<Folder>, context: &Context) -> Result<Self> {
        let (stored, input) = load(path)?;
        let (model, Stored { state, frames, is_current, .. }) = (stored.model(), stored);
        let results = restore(input, model, state, &lend_store(path, folder.is_some(), context))?;
        let saved = if is_current { frames.len() } else { 0 };
        Ok(Self::new(results, path, folder, frames, saved))
    }

    /// Opens a run, and adds the rows of a further table that it lacks under the same topics. `read` gives the table, from
    /// options that suit the run. Returns the run, and how many rows were added.
    pub fn add(
        path: &Path,
        source: &str,
        read: impl FnOnce(whyclust_corpus::Options) -> Result<Input>,
        context: &Context,
    ) -> Result<(Self, usize)> {
        let folder = lock(path, context)?;
        let (stored, mut input) = load(path)?;
        let (model, Stored { mut state, mut frames, is_current, .. }) = (stored.model(), stored);
        let (old, reading) = (&input.table, &model.reading);
        let exclude = state
            .outputs
            .columns()
            .iter()
            .filter_map(|name| old.column(name).ok())
            .map(|column| old.columns[column].clone())
            .collect();
        let new = read(whyclust_corpus::Options {
            prefer: reading.text_columns.clone(),
            stack: reading.stacked,
            exclude,
            ..Default::default()
        })?;
        new.table.notes.iter().for_each(|note| context.note(input_note(note)));
        let date = state.outputs.date.as_ref().map(|name| old.column(name)).transpose()?;
        let rows = crate::wave::unseen(old, &state.wave_starts(), date, &new.table);
        if rows.len() < new.table.rows.len() {
            let text = format!(
                "Left out {} of {} rows, which the run has already.",
                new.table.rows.len() - rows.len(),
                new.table.rows.len()
            );
            context.note(Note::new(NoteKind::Choice, text));
        }
        let context = &lend_store(path, true, context);
        if rows.is_empty() {
            let saved = if is_current { frames.len() } else { 0 };
            return Ok((
                Self::new(restore(input, model, state, context)?, path, Some(folder), frames, saved),
                0,
            ));
        }
        if rows.iter().all(|&row| new.table.rows[row].text.is_err()) {
            return Err(whyclust::features::Error::NoTexts.into());
        }
        if let Some((count, id)) = crate::wave::revised(old, &new.table, &rows) {
            let text = format!(
                "{count} of the added rows have the {id:?} and the text of a row of the run, but differ in another cell, so they count twice."
            );
            context.note(Note::new(NoteKind::Doubt, text));
        }
        let matched = old.matches(&new.table);
        let is_lacking = |name: &String| {
            old.column(name).is_ok_and(|column| !matched.contains(&Some(column)))
                && !state.outputs.ignore.contains(name)
        };
        for name in state
            .outputs
            .columns()
            .into_iter()
            .filter(is_lacking)
            .filter(|name| Some(name) != state.outputs.coded.as_ref())
        {
            context.note(Note::new(
                NoteKind::Doubt,
                format!("{source} has no column {name:?}, so its rows are blank there."),
            ));
        }
        let wave = Wave {
            source: source.into(),
            first_row: old.rows.len(),
            columns: old.columns.len(),
            subjects: Vec::new(),
        };
        input.append(&new, &rows)?;
        state.steps.push(Step {
            words: format!("add {}", quoted(source)),
            wave: Some(wave.clone()),
            ..Step::default()
        });
        let mut results = restore(input, model, state, context)?;
        let subjects = results.analysis.new_subjects(wave.first_row, context)?;
        results.state.steps.last_mut().expect("it was pushed").wave = Some(Wave { subjects, ..wave });
        frames.push(results.analysis.model().frame.clone().into());
        let (mut run, mut folder) = (Self::new(results, path, None, frames, 0), folder);
        run.publish(&mut folder, 0, context)?;
        (run.folder, run.saved) = (Some(folder), run.frames.len());
        Ok((run, rows.len()))
    }

    /// A context that has the run's store.
    pub fn context(&self, context: &Context) -> Context {
        lend_store(&self.path, self.folder.is_some(), context)
    }

    /// Its folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes an edit, and writes the run's files again.
    pub fn edit(&mut self, Change { plan, mut step }: Change, context: &Context) -> Result<Moved> {
        let edit = self.resolve(plan, context)?;
        let moved = self.change(context, |run, context| {
            let analysis = &mut run.results.analysis;
            let moved = analysis.edit(&edit, context)?.texts;
            if matches!(edit, Edit::Learn { .. }) {
                step.agreement = analysis.material(context).agreement()?;
            }
            run.frames.push(analysis.model().frame.clone().into());
            run.results.state.steps.push(step);
            Ok(moved)
        })?;
        self.undone.clear();
        Ok(moved)
    }

    /// Lets `look` see what an edit would do, and takes it back. Nothing is written.
    pub fn preview<T>(
        &mut self,
        change: &Change,
        context: &Context,
        look: impl FnOnce(&Results, Moved) -> T,
    ) -> Result<T> {
        let (edit, context) = (self.resolve(change.plan.clone(), context)?, self.context(context));
        let moved = self.results.analysis.edit(&edit, &context)?.texts;
        let seen = look(&self.results, moved);
        self.go_back().map(|()| seen)
    }

    /// Returns to the frame of the last edit.
    fn go_back(&mut self) -> Result<()> {
        let (frame, context) =
            ((*self.frames[self.frames.len() - 1]).clone(), self.context(&Context::default()));
        Ok(self.results.analysis.set_frame(frame, &context).map(drop)?)
    }

    /// A corrected copy of our table may be older than some edits, and what those changed is no correction. So it is read
    /// against the frame that it fits best, of those since the last wave.
    fn resolve(&mut self, plan: Plan, context: &Context) -> Result<Edit> {
        let codes = match plan {
            Plan::Edit(edit) => return Ok(edit),
            Plan::Lesson(codes) => codes,
        };
        let first =
            self.results.state.steps.iter().rposition(|step| step.wave.is_some()).map_or(0, |step| step + 1);
        let (mut best, earlier) =
            (codes.against(&self.results)?, self.frames[first..self.frames.len() - 1].to_vec());
        if !best.may_be_from(&earlier) {
            return best.into_edit(&codes, &self.results.analysis.model().frame);
        }
        let context = self.context(context);
        let searched = earlier.iter().rev().try_for_each(|frame| {
            if best.may_be_from(&earlier) {
                self.results.analysis.set_frame((**frame).clone(), &context)?;
                best.keep_better(codes.against(&self.results)?);
            }
            Ok::<_, Error>(())
        });
        self.go_back().and(searched)?;
        best.into_edit(&codes, &self.results.analysis.model().frame)
    }

    /// Takes back the last edit that is still in force, and returns it.
    pub fn undo(&mut self, context: &Context) -> Result<Step> {
        let step = self.results.state.steps.last().ok_or(Error::NothingToUndo)?.clone();
        let Some(wave) = &step.wave else {
            let frame = self.change(context, |run, context| {
                run.results.state.steps.pop();
                let frame = run.frames.pop().expect("an edit has a frame");
                run.results.analysis.set_frame((*run.frames[run.frames.len() - 1]).clone(), context)?;
                Ok(frame)
            })?;
            self.undone.push((step.clone(), frame));
            return Ok(step);
        };
        self.folder.as_ref().ok_or_else(|| Error::ReadOnly(self.path.clone()))?;
        let (mut input, mut state, frames) =
            (load(&self.path)?.1, self.results.state.clone(), self.frames[..self.frames.len() - 1].to_vec());
        input.truncate(wave.first_row, wave.columns);
        state.steps.pop();
        let model = Model {
            reading: self.results.analysis.model().reading.clone(),
            frame: (*frames[frames.len() - 1]).clone(),
        };
        let mut earlier = Self::new(
            restore(input, model, state, &lend_store(&self.path, false, context))?,
            &self.path,
            None,
            frames,
            0,
        );
        earlier.publish(
            self.folder.as_mut().expect("it was there"),
            0,
            &lend_store(&self.path, true, context),
        )?;
        *self =
            Self { folder: self.folder.take(), saved: earlier.frames.len(), defers: self.defers, ..earlier };
        Ok(step)
    }

    /// The edit that [`Self::redo`] would make again.
    pub fn redoable(&self) -> Option<&Step> {
        self.undone.last().map(|(step, _)| step)
    }

    /// Makes again the last edit that was taken back while the run has been open. A wave must be added again.
    pub fn redo(&mut self, context: &Context) -> Result<Step> {
        let (step, frame) = self.undone.last().ok_or(Error::NothingToRedo)?.clone();
        self.change(context, |run, context| {
            run.results.analysis.set_frame((*frame).clone(), context)?;
            run.frames.push(frame);
            run.results.state.steps.push(step);
            Ok(())
        })?;
        Ok(self.undone.pop().expect("it was there").0)
    }

    /// Writes the results, if they are from before the last edit.
    pub fn flush(&mut self, context: &Context) -> Result<()> {
        if !self.results.state.is_stale {
            return Ok(());
        }
        let defers = std::mem::take(&mut self.defers);
        let done = self.change(context, |_, _| Ok(()));
        self.defers = defers;
        done
    }

    /// The report, with or without the texts.
    pub fn page(&self, texts: bool, context: &Context) -> Result<String> {
        self.results.page(&self.results.insights().shown(texts), texts, &self.context(context))
    }

    /// Writes the report, with or without the texts, and returns its path. With no `output` it replaces the run's
    /// own, and later edits keep the choice.
    pub fn report(&mut self, texts: bool, output: Option<&Path>, context: &Context) -> Result<PathBuf> {
        let own = self.path.join(REPORT);
        let folder = |file: &Path| std::path::absolute(file).ok()?.parent()?.canonicalize().ok();
        match output.filter(|output| !(output.ends_with(REPORT) && folder(output) == folder(&own))) {
            Some(output) => {
                Page::new(output)?.write(&self.page(texts, context)?, context).map(|()| output.into())
            }
            None => {
                self.change(context, |run, _| {
                    (run.results.state.outputs.no_report, run.results.state.outputs.no_texts) =
                        (false, !texts);
                    Ok(())
                })?;
                own.metadata().map(|_| own.clone()).map_err(|cause| FileError::Write(own, cause).into())
            }
        }
    }

    /// Makes a change and publishes it. If it cannot be committed, the run in memory goes back too.
    fn change<T>(
        &mut self,
        context: &Context,
        change: impl FnOnce(&mut Self, &Context) -> Result<T>,
    ) -> Result<T> {
        let (context, state, frames) =
            (&self.context(context), self.results.state.clone(), self.frames.clone());
        let mut folder = self.folder.take().ok_or_else(|| Error::ReadOnly(self.path.clone()))?;
        let done = change(self, context)
            .and_then(|done| self.publish(&mut folder, self.saved, context).map(|()| done));
        self.folder = Some(folder);
        if let Ok(_) | Err(Error::File(FileError::Unfinished(..))) = done {
            self.saved = self.frames.len();
        } else {
            self.results
                .analysis
                .set_frame((*frames[frames.len() - 1]).clone(), &self.context(&Context::default()))?;
            (self.results.state, self.frames) = (state, frames);
        }
        done
    }

    /// Writes the run into a folder that has its rows and its first `saved` frames, if that is any.
    pub(crate) fn publish(&mut self, folder: &mut Folder, saved: usize, context: &Context) -> Result<()> {
        let path = folder.path().to_owned();
        let publisher = Publisher { staging: folder.stage()?, context, is_fit: false };
        if saved == 0 {
            publisher.foundation(&self.results)?;
        }
        self.results.state.is_stale = self.defers && saved > 0;
        if !self.results.state.is_stale {
            publisher.outputs(&mut self.results)?;
        }
        publisher.state(&self.results, &self.frames, saved, &path)?;
        publisher.publish()
    }

    /// The run's tables and its report: those of its files that are for people to open.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let readable = |name: &&str| [".html", ".xlsx", ".csv"].iter().any(|ending| name.ends_with(ending));
        wanted(&self.results.state.outputs, self.results.has_mentions(), false)
            .filter(readable)
            .map(|name| self.path.join(name))
            .filter(|path| path.is_file())
    }
}

fn lend_store(path: &Path, writable: bool, context: &Context) -> Context {
    let (context, store) = (context.clone(), path.join(STORE));
    if writable { context.with_store(store) } else { context.with_read_only_store(store) }
}
