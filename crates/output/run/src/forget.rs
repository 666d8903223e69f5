//! Erasing rows from a run for good.

use std::collections::BTreeSet;
use std::path::Path;

use whyclust::{Context, Note, NoteKind, Row};
use whyclust_files::{Error as FileError, Snapshot};
use whyclust_forget::{Places, Traces};
use whyclust_rows::Input;

use crate::error::{Error, Result};
use crate::frames::{Frames, SavedFrame};
use crate::names::STORE;
use crate::run::{Run, lend_store};
use crate::stored::{Stored, load_with_input};
use crate::{columns, store};

impl Run {
    /// The rows that go if these are erased. The answer boxes of one respondent go together, since they share their cells.
    pub fn rows_to_erase(&self, rows: &[Row]) -> Result<BTreeSet<Row>> {
        let table = &self.results.table;
        let count = table.rows.len();
        if let Some(&row) = rows.iter().find(|row| row.0 >= count) {
            return Err(whyclust::model::Error::NoRow { row, rows: count }.into());
        }
        let respondents = columns::respondents(table, &self.results.record.wave_starts());
        let respondent = |row: &Row| respondents.get(row.0).copied().unwrap_or(row.0);
        let wanted: BTreeSet<usize> = rows.iter().map(respondent).collect();
        let erased: BTreeSet<Row> =
            Row::first(count).filter(|row| wanted.contains(&respondent(row))).collect();
        let first_wave = self.results.record.waves().next().map_or(count, |wave| wave.first_row.0);
        if Row::first(first_wave).all(|row| erased.contains(&row) || table.rows[row.0].text.is_err()) {
            return Err(Error::NothingLeft);
        }
        Ok(erased)
    }

    /// Erases rows from every file of the run, its history and its store. This cannot be undone.
    ///
    /// One commit replaces the files, and the store is cleared after it. If that is cut short, the same call finishes it.
    pub fn forget(mut self, rows: &[Row], context: &Context) -> Result<Self> {
        let rows = self.rows_to_erase(rows)?;
        let path = self.path.clone();
        let mut folder = self.folder.take().ok_or_else(|| Error::ReadOnly(path.clone()))?;
        let context = &lend_store(&path, true, context);
        let (stored, input) = self.without(&rows, context)?;
        let earlier_revisions: Vec<_> = self.versions().iter().map(|version| version.revision).collect();
        let copies = self.copies_of(&rows);
        let defers = self.defers;
        // This frees the store.
        drop(self);

        let in_store = |cause| FileError::Write(path.join(STORE), cause);
        store::remove_memos(&path.join(STORE), |_| true).map_err(in_store)?;
        let mut run = Self::restore(&path, stored, input, None, context)?;
        run.name_again(context)?;
        let revisions = run.versions().into_iter().map(|version| version.revision);
        run.results.record.follow_revisions(earlier_revisions.into_iter().zip(revisions));
        run.follow_history();
        run.publish_whole(&mut folder, context)?;
        run.folder = Some(folder);
        run.defers = defers;
        run.results.analysis.features().prune(context)?;

        for text in copies.into_iter().chain(foreign_files(&path)?) {
            context.note(Note::new(NoteKind::Doubt, text));
        }
        Ok(run)
    }

    /// The run's state and rows, without some rows and all that only those gave.
    fn without(&self, rows: &BTreeSet<Row>, context: &Context) -> Result<(Stored, Input)> {
        let analysis = &self.results.analysis;
        let points = analysis.points(context)?;
        let features = analysis.features();
        let (mut stored, whole) = load_with_input(&self.path)?;
        let mut input = whole.clone();
        input.erase(rows);
        let left =
            stored.reading.cutter.cut(input.corpus(&stored.record.wave_starts())?.into(), &features.stop);
        let places = Places::new(analysis, points, &left);
        let mut traces = Traces::of(rows, &whole);
        if let Some(ratings) = &analysis.columns().rating {
            traces.spare_ratings(&ratings.name);
        }
        let scrubbed = traces.reading_without(&stored.reading, &features, context)?;
        let mut frames = Vec::new();
        for saved in &stored.frames.0 {
            frames.push(SavedFrame::new(traces.frame_without(&saved.frame, &scrubbed, &places)?));
        }
        traces.take_out_of_record(&mut stored.record);
        Ok((Stored { reading: scrubbed.reading.into(), frames: Frames(frames), ..stored }, input))
    }

    /// Gives the topics of every frame the names and themes that they have lost, and the last one its sizes.
    fn name_again(&mut self, context: &Context) -> Result<()> {
        let analysis = &self.results.analysis;
        let (last, earlier) = self.frames.0.split_last_mut().expect("a run has the frame of its fit");
        *last = SavedFrame::new(analysis.model().frame.clone());
        for saved in
            earlier.iter_mut().filter(|saved| saved.frame.topics.iter().any(|topic| topic.name.is_empty()))
        {
            *saved = SavedFrame::new(analysis.under((*saved.frame).clone(), context)?.model.frame);
        }
        Ok(())
    }

    /// A note on the other rows that have the text of an erased one, if there are any.
    fn copies_of(&self, rows: &BTreeSet<Row>) -> Option<String> {
        let corpus = self.results.analysis.corpus();
        let texts: BTreeSet<_> = rows.iter().filter_map(|&row| corpus.text_of(row)).collect();
        let is_copy =
            |row: &Row| !rows.contains(row) && corpus.text_of(*row).is_some_and(|text| texts.contains(&text));
        let copies: Vec<Row> = Row::first(corpus.rows()).filter(is_copy).collect();
        let first = copies.first()?;
        Some(match copies.len() - 1 {
            0 => format!("Row {first} has the same text, and keeps it."),
            others => format!("Row {first} and {others} more have the same text, and keep it."),
        })
    }
}

/// A note on what lies in a run's folder that the run did not write, if anything does.
fn foreign_files(path: &Path) -> Result<Option<String>> {
    let files = Snapshot::new(path)?;
    let entries = path.read_dir().map_err(|cause| FileError::Read(path.into(), cause))?;
    let mut names: Vec<String> =
        entries.flatten().map(|entry| entry.file_name().to_string_lossy().into()).collect();
    names.retain(|name| !files.contains(name) && ![STORE, "state"].contains(&name.as_str()));
    names.sort();
    let text = format!(
        "These files in {} are yours, so they were left alone and may hold the rows: {}.",
        path.display(),
        names.join(", ")
    );
    Ok((!names.is_empty()).then_some(text))
}
