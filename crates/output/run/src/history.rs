//! Making edits, taking them back, and telling what they were.

use whyclust::{Context, Edit, Outcome, Preview, Step, Wave};
use whyclust_corpus::Source;
use whyclust_readback::{History, Version};

use crate::error::{Error, Result};
use crate::frames::SavedFrame;
use crate::run::{Run, State, lend_store};
use crate::stored::{Stored, load_with_input};

impl Run {
    /// Works out what an edit would do, and changes nothing.
    pub fn preview(&self, edit: &Edit, context: &Context) -> Result<Preview> {
        Ok(self.results.analysis.preview(edit, &self.context(context))?)
    }

    /// Makes an edit, and writes the run's files again. Returns how many rows have other topics now.
    pub fn edit(&mut self, edit: &Edit, context: &Context) -> Result<usize> {
        self.make(self.preview(edit, context)?, context)
    }

    /// The same for an edit that has been worked out already.
    pub fn make(&mut self, preview: Preview, context: &Context) -> Result<usize> {
        let moved_rows = preview.moved_rows();
        let mut state = self.state();
        state.record.steps.push(self.results.analysis.step_of(&preview, &self.context(context))?);
        state.frames.0.push(SavedFrame::new(preview.outcome.model.frame.clone()));
        self.commit(State { outcome: preview.outcome, ..state }, self.defers, context)?;
        self.undone.clear();
        Ok(moved_rows)
    }

    /// The edit that a table of codes asks for.
    pub fn lesson(&self, source: &Source, context: &Context) -> Result<Edit> {
        Ok(History { results: &self.results, versions: &self.versions(), context: &self.context(context) }
            .lesson(source)?)
    }

    /// The edit that a table of topics asks for.
    pub fn new_frame(&self, source: &Source, context: &Context) -> Result<Edit> {
        Ok(History { results: &self.results, versions: &self.versions(), context: &self.context(context) }
            .new_frame(source)?)
    }

    pub(crate) fn versions(&self) -> Vec<Version> {
        let whyclust_export::Results { analysis, table, record, .. } = &self.results;
        let boxes = table.boxes(&analysis.model().reading.questions);
        self.frames.versions(analysis.corpus(), &record.steps, &self.replaced, &boxes)
    }

    /// Works out what [`Self::undo`] would take back and leave, and changes nothing.
    pub fn preview_undo(&self, context: &Context) -> Result<(Step, Outcome)> {
        let mut state = self.state();
        let step = state.record.steps.pop().ok_or(Error::NothingToUndo)?;
        state.frames.0.pop();
        let outcome = match step.wave() {
            Some(wave) => self.without_wave(wave, state, context)?.results.analysis.outcome().clone(),
            None => self.results.analysis.under(state.frames.last().clone(), &self.context(context))?,
        };
        Ok((step, outcome))
    }

    /// Takes back the last edit or wave that is still in force, and returns it.
    pub fn undo(&mut self, context: &Context) -> Result<Step> {
        let mut state = self.state();
        let step = state.record.steps.pop().ok_or(Error::NothingToUndo)?;
        let frame = state.frames.0.pop().expect("a step has a frame");
        if let Some(wave) = step.wave() {
            self.take_back(wave, state, context)?;
        } else {
            self.go_to_last_frame(state, context)?;
            self.undone.push((step.clone(), frame));
        }
        Ok(step)
    }

    /// Makes again the last edit that was taken back while the run has been open. A wave must be added again.
    pub fn redo(&mut self, context: &Context) -> Result<Step> {
        let (step, frame) = self.undone.last().ok_or(Error::NothingToRedo)?.clone();
        let mut state = self.state();
        state.record.steps.push(step.clone());
        state.frames.0.push(frame);
        self.go_to_last_frame(state, context)?;
        self.undone.pop();
        Ok(step)
    }

    fn go_to_last_frame(&mut self, state: State, context: &Context) -> Result<()> {
        let outcome = self.results.analysis.under(state.frames.last().clone(), &self.context(context))?;
        self.commit(State { outcome, ..state }, self.defers, context)
    }

    /// The run with the record and frames from before a wave, and without its rows. It is not tied to its folder.
    fn without_wave(&self, wave: &Wave, earlier: State, context: &Context) -> Result<Self> {
        let (stored, mut input) = load_with_input(&self.path)?;
        input.take_back(wave, earlier.record.steps.len());
        let stored = Stored { record: earlier.record, frames: earlier.frames, ..stored };
        Self::restore(&self.path, stored, input, None, &lend_store(&self.path, false, context))
    }

    fn take_back(&mut self, wave: &Wave, earlier: State, context: &Context) -> Result<()> {
        let mut run = self.without_wave(wave, earlier, context)?;
        let folder = self.folder.as_mut().ok_or_else(|| Error::ReadOnly(self.path.clone()))?;
        run.publish_whole(folder, &lend_store(&self.path, true, context))?;
        run.folder = self.folder.take();
        run.defers = self.defers;
        *self = run;
        Ok(())
    }

    /// What each step in force did, in a sentence, the first first.
    pub fn history(&self) -> Vec<String> {
        let steps = self.results.record.steps.iter().zip(self.frames.0.windows(2));
        steps.map(|(step, frames)| step.sentence(&frames[0].frame, &frames[1].frame)).collect()
    }

    /// The same for the edit that [`Self::redo`] would make again.
    pub fn redoable(&self) -> Option<String> {
        self.undone.last().map(|(step, after)| step.sentence(self.frames.last(), &after.frame))
    }
}
