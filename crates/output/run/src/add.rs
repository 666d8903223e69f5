//! Adding a wave of rows to a run.

use std::path::Path;

use whyclust::{Action, Context, Note, NoteKind, Row, Step, Wave};
use whyclust_corpus::Table;
use whyclust_export::Record;
use whyclust_readback::{Revised, revised, unseen};

use crate::error::Result;
use crate::frames::SavedFrame;
use crate::input::Input;
use crate::notes::note_input;
use crate::run::{Run, lend_store, lock};
use crate::stored::{Stored, load_with_input};

impl Run {
    /// Opens a run, and adds the rows of a further table that it lacks under the same topics. `read` gives the table, from
    /// options that suit the run. Returns the run, and how many rows were added.
    pub fn add(
        path: &Path,
        source: &str,
        read: impl FnOnce(whyclust_corpus::Options) -> Result<Input>,
        context: &Context,
    ) -> Result<(Self, usize)> {
        let mut folder = lock(path, context)?;
        let context = &lend_store(path, true, context);
        let (mut stored, mut input) = load_with_input(path)?;
        let further = read(reading_options(&stored, &input.table))?;
        note_input(&further.table.notes, context);
        let rows = new_rows(&stored.record, &input.table, &further.table, context)?;
        if rows.is_empty() {
            let mut run = Self::restore(path, stored, input, context)?;
            run.folder = Some(folder);
            return Ok((run, 0));
        }
        note_missing_columns(&stored.record, &input.table, &further.table, source, context);

        let mut wave = Wave {
            source: source.into(),
            first_row: Row(input.table.rows.len()),
            columns: input.table.columns.len(),
            subjects: Vec::new(),
        };
        input.append(&further, &rows)?;
        stored.record.steps.push(step_of(wave.clone()));
        stored.frames.0.extend(stored.frames.0.last().cloned());
        let mut run = Self::restore(path, stored, input, context)?;

        // Only now are the wave's subjects and the topics' sizes known.
        wave.subjects = run.results.analysis.find_new_subjects(context)?;
        run.results.record.steps.pop();
        run.results.record.steps.push(step_of(wave));
        run.frames.0.pop();
        run.frames.0.push(SavedFrame::new(run.results.analysis.model().frame.clone()));
        run.follow_history();
        run.publish_whole(&mut folder, context)?;
        run.folder = Some(folder);
        Ok((run, rows.len()))
    }
}

fn step_of(wave: Wave) -> Step {
    Step { action: Action::Wave(wave), agreement: Vec::new() }
}

/// How to read a further table: its text is where the run's was, and not in a column that plays another part.
fn reading_options(stored: &Stored, table: &Table) -> whyclust_corpus::Options {
    let other_parts = stored.record.outputs.columns();
    let columns = other_parts.iter().filter_map(|name| table.column(name).ok());
    whyclust_corpus::Options {
        prefer: stored.reading.text_columns.clone(),
        stack: stored.reading.stacked,
        exclude: columns.map(|column| table.columns[column].clone()).collect(),
        ..Default::default()
    }
}

/// The rows of a further table that the run lacks. Notes say what is left out, and what may count twice.
fn new_rows(record: &Record, old: &Table, further: &Table, context: &Context) -> Result<Vec<usize>> {
    let date = record.outputs.date.as_ref().map(|name| old.column(name)).transpose()?;
    let rows = unseen(old, &record.wave_starts(), date, further);
    let given = further.rows.len();
    if rows.len() < given {
        let text = format!("Left out {} of {given} rows, which the run has already.", given - rows.len());
        context.note(Note::new(NoteKind::Choice, text));
    }
    if !rows.is_empty() && rows.iter().all(|&row| further.rows[row].text.is_err()) {
        return Err(whyclust::features::Error::NoTexts.into());
    }
    if let Some(Revised { rows, id_column }) = revised(old, further, &rows) {
        let text = format!(
            "{rows} of the added rows have the {id_column:?} and the text of a row of the run, \
             but differ in another cell, so they count twice."
        );
        context.note(Note::new(NoteKind::Doubt, text));
    }
    Ok(rows)
}

/// Tells of each column that topics are counted by, and that a further table lacks.
fn note_missing_columns(record: &Record, old: &Table, further: &Table, source: &str, context: &Context) {
    let outputs = &record.outputs;
    let matched = old.matches(further);
    for name in outputs.columns() {
        let is_only_for_fit = outputs.ignore.contains(&name) || outputs.coded.as_ref() == Some(&name);
        let is_missing = old.column(&name).is_ok_and(|column| !matched.contains(&Some(column)));
        if is_missing && !is_only_for_fit {
            context.note(Note::new(
                NoteKind::Doubt,
                format!("{source} has no column {name:?}, so its rows are blank there."),
            ));
        }
    }
}
