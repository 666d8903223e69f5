//! Adding a wave of rows to a run.

use std::path::Path;

use ndarray::Array2;
use whyclust::{Action, Context, Row, Step, Wave};
use whyclust_corpus::{Options, Table};
use whyclust_rows::Input;
use whyclust_waves::{Choices, Earlier, Plan, Summary};

use crate::error::{Error, Result};
use crate::frames::SavedFrame;
use crate::run::{Run, lend_store, lock};
use crate::stored::{Stored, load_with_input};
use crate::{columns, masking};

/// A further table for a run.
pub struct Addition<Read: FnOnce(Options) -> Result<Input>> {
    /// Its name, for the history.
    pub source: String,
    /// What the user says of its columns.
    pub choices: Choices,
    /// Gives it, from options that suit the run.
    pub read: Read,
}

/// A run as its folder holds it, and what a wave would do to it.
struct Planned {
    source: String,
    stored: Stored,
    input: Input,
    plan: Plan,
    /// Those of the wave's rows.
    vectors: Option<Array2<f32>>,
}

impl<Read: FnOnce(Options) -> Result<Input>> Addition<Read> {
    /// Says what [`Run::add`] would do, and changes nothing. It reads no text, so it cannot check ratings against their tone.
    pub fn dry_run(self, path: &Path, context: &Context) -> Result<Summary> {
        Ok(self.plan(path, context)?.plan.summary)
    }

    fn plan(self, path: &Path, context: &Context) -> Result<Planned> {
        let (stored, mut input) = load_with_input(path)?;
        let outputs = &stored.record.outputs;
        let mut wave = (self.read)(reading_options(&stored, &input.table, &self.choices))?;
        let mut source = self.source;
        let choices = self.choices.found_in(&wave.table)?;
        masking::before_wave(&mut wave.table, &mut source, &choices, &stored.record, &input.table, context)?;
        input.check_vectors_of(&wave)?;
        let columns = columns::for_counting(&input, outputs, stored.record.wave_starts())?;
        let numbers = std::mem::take(&mut wave.table.row_numbers);
        let earlier = Earlier { table: &input.table, outputs, columns: &columns };
        let plan = earlier.plan(wave.table, &choices).map_err(|error| Error::from(error).placed(&numbers))?;
        if plan.summary.new > 0
            && plan.ratings.is_none()
            && plan.measures.outcomes.is_none()
            && plan.table.rows.iter().all(|row| row.text.is_err())
        {
            return Err(whyclust::features::Error::NoTexts.into());
        }
        if !stored.frames.last().labels.is_empty() && plan.fates.iter().any(|fate| plan.changes_text(fate)) {
            return Err(Error::LabelledText);
        }
        for note in &plan.notes {
            context.note(note.clone());
        }
        input.days = columns.dates.map(|dates| dates.days);
        input.ratings = columns.rated;
        Ok(Planned { source, stored, input, plan, vectors: wave.vectors })
    }
}

impl Run {
    /// Opens a run, adds the rows of a further table that it lacks under the same topics, and updates those that have changed.
    pub fn add(
        path: &Path,
        addition: Addition<impl FnOnce(Options) -> Result<Input>>,
        context: &Context,
    ) -> Result<(Self, Summary)> {
        let mut folder = lock(path, context)?;
        let context = &lend_store(path, true, context);
        let Planned { source, mut stored, mut input, plan, vectors } = addition.plan(path, context)?;
        if plan.summary.new + plan.summary.updated == 0 {
            return Ok((Self { folder: Some(folder), ..Self::reopen(path, context)? }, plan.summary));
        }

        let mut wave = Wave {
            source,
            first_row: Row(input.table.rows.len()),
            columns: input.table.columns.len(),
            subjects: Vec::new(),
            only_updates: plan.summary.new == 0,
        };
        input.update(&plan, vectors.as_ref(), stored.record.steps.len());
        input.append(&plan, vectors.as_ref())?;
        stored.record.steps.push(step_of(wave.clone()));
        stored.frames.0.extend(stored.frames.0.last().cloned());
        let mut run = Self::restore(path, stored, input, None, context)?;
        let analysis = &run.results.analysis;
        analysis.columns().check_direction(analysis.tally())?;

        // Only now are the wave's subjects and the topics' sizes known.
        if !wave.only_updates {
            wave.subjects = analysis.find_new_subjects(context)?;
        }
        run.results.record.steps.pop();
        run.results.record.steps.push(step_of(wave));
        run.frames.0.pop();
        run.frames.0.push(SavedFrame::new(run.results.analysis.model().frame.clone()));
        run.follow_history();
        run.publish_whole(&mut folder, context)?;
        Ok((Self { folder: Some(folder), ..run }, plan.summary))
    }
}

fn step_of(wave: Wave) -> Step {
    Step { action: Action::Wave(wave), agreement: Vec::new() }
}

/// How to read a further table: as the run's was. Its text is in no column that plays another part.
fn reading_options(stored: &Stored, table: &Table, choices: &Choices) -> Options {
    let other_parts = stored.record.outputs.columns();
    let columns = other_parts.iter().filter_map(|name| table.column(name).ok());
    Options {
        prefer: stored.reading.text_columns.clone(),
        prefer_sheet: table.sheet.clone(),
        stack: stored.reading.stacked,
        exclude: columns.map(|column| table.columns[column].clone()).chain(choices.columns()).collect(),
        fillers: table.fillers.clone(),
        only_known_fillers: stored.record.options.read_all,
        raw_lists: !stored.reading.reads_lists,
        ..Default::default()
    }
}
