//! Staging a run's files.

use std::io::{self, Write};
use std::path::Path;

use ndarray::Array2;
use whyclust::model::Decided;
use whyclust::tally::Role;
use whyclust::{Context, Insights, Note, NoteKind, Row, TextId};
use whyclust_corpus::NoText;
use whyclust_export::{Metrics, Record, Results, Sheet, note_kept, write_line, write_npy, write_pretty};
use whyclust_files::{Error as FileError, Snapshot, Staging};
use whyclust_rows::{Replaced, write_rows};
use whyclust_settings::Outputs;
use whyclust_workbook::{breakdown_sheet, write_workbook};

use crate::error::{Error, Result};
use crate::frames::Frames;
use crate::names::*;
use crate::wire::SavedState;

/// The results that a run with these outputs has. Pooled ratings are a group that the outputs do not name.
pub(crate) fn wanted(
    outputs: &Outputs,
    has_mentions: bool,
    has_pools: bool,
) -> impl Iterator<Item = &'static str> + use<> {
    let optional = [
        (REPORT, !outputs.no_report),
        (WORKBOOK, outputs.xlsx),
        (OVER_TIME, outputs.date.is_some()),
        (BY_GROUP, has_pools || !outputs.groups.is_empty()),
        (MENTIONS, has_mentions),
        (COORDINATES, outputs.coordinates),
    ];
    let optional = optional.into_iter().filter_map(|(name, is_wanted)| is_wanted.then_some(name));
    optional.chain([TABLE, DOCUMENTS, TOPICS, STATEMENTS, FINDINGS, METRICS, MODEL])
}

/// A long file, whose writing ends if the job is cancelled.
struct Cancellable<'a> {
    file: &'a mut dyn Write,
    context: &'a Context,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.context.report("writing", 0, None).map_err(io::Error::other)?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Which of a run's results are written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Renewal {
    All,
    /// The folder's `documents.jsonl` still holds.
    AllButDocuments,
}

/// A set of files on its way into a run.
pub(crate) struct Publisher<'a> {
    pub staging: Staging<'a>,
    pub results: &'a Results,
    pub context: &'a Context,
    /// A fit is too costly to lose for the sake of an optional file that is in use.
    pub is_fit: bool,
}

impl Publisher<'_> {
    /// Writes a file that the run can do without. It is removed if it has no `contents`, or cannot be made.
    fn optional<T>(
        &self,
        name: &str,
        contents: Option<T>,
        write: impl FnOnce(T, &mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let staged = match contents {
            Some(contents) => self.staging.write(name, |file| write(contents, file)),
            None => self.staging.remove(name),
        };
        let cause = match staged {
            Err(FileError::Write(_, cause)) => self.staging.remove(name).map(|()| cause)?,
            Err(FileError::Blocked(_, cause)) if self.is_fit => cause,
            other => return Ok(other?),
        };
        self.context.report("writing", 0, None)?;
        let text =
            format!("{name} could not be written for this result ({cause}). The other files are whole.");
        self.context.note(Note::new(NoteKind::Files, text));
        Ok(())
    }

    fn long(&self, name: &str, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        Ok(self.staging.write(name, |file| write(&mut Cancellable { file, context: self.context }))?)
    }

    /// The rows, and how the model reads them. Only a wave changes these.
    pub fn foundation(&self, replaced: &[Replaced]) -> Result<()> {
        let analysis = &self.results.analysis;
        let corpus = analysis.corpus();
        self.staging.write(READING, |file| file.write_all(&analysis.model().reading.to_bytes()))?;
        self.staging
            .write(ROWS, |file| write_rows(file, &self.results.table, analysis.columns(), replaced))?;
        let Some(first) = corpus.text(TextId(0)).vector else { return Ok(self.staging.remove(VECTORS)?) };
        let fill = |row: Row, values: &mut [f32]| {
            if let Some(vector) = corpus.text_of(row).and_then(|text| corpus.text(text).vector) {
                values.copy_from_slice(vector);
            }
        };
        Ok(self.staging.write(VECTORS, |file| write_npy(file, corpus.rows(), first.len(), fill))?)
    }

    /// The record, and all but the first `saved` frames.
    pub fn state(
        &self,
        record: &Record,
        frames: &Frames,
        saved: usize,
        is_stale: bool,
        folder: &Path,
    ) -> Result<()> {
        frames.write(&self.staging, saved)?;
        for name in history_beyond(folder, record.steps.len()) {
            self.staging.remove(&name)?;
        }
        Ok(self.staging.write(STATE, |file| write_line(file, &SavedState::new(record, is_stale)))?)
    }

    /// Every result that an edit can change. The metrics are returned, since a fit still has to add its times.
    pub fn outputs(&self, renewal: Renewal) -> Result<Metrics> {
        let outputs = &self.results.record.outputs;
        let insights =
            self.context.stage("writing", || Ok::<_, Error>(self.results.analysis.outcome().insights()))?;
        // The map may need the embedder, so it is drawn before the work is shared out. The analysis keeps it.
        if !outputs.no_report && !outputs.no_texts {
            _ = self.results.map(self.context);
        }
        let write_tables = || self.context.stage("writing", || self.tables(&insights, renewal));
        let write_report = || {
            self.optional(REPORT, (!outputs.no_report).then_some(&insights), |insights, file| {
                let page =
                    self.results.page(insights, !outputs.no_texts, self.context).map_err(io::Error::other)?;
                file.write_all(page.as_bytes())
            })
        };
        let (metrics, report) = rayon::join(write_tables, write_report);
        report.and(metrics)
    }

    fn tables(&self, insights: &Insights, renewal: Renewal) -> Result<Metrics> {
        let results = self.results;
        self.staging.write(MODEL, |file| file.write_all(&results.analysis.model().to_bytes()))?;
        self.staging.write(TOPICS, |file| results.write_topics(insights, file))?;
        self.staging.write(STATEMENTS, |file| results.write_statements(file))?;
        self.staging.write(FINDINGS, |file| write_pretty(file, &results.findings_json(insights)))?;
        self.optional(CHANGES, results.wave_changes(insights), |changes, file| write_pretty(file, &changes))?;
        let write_lines = || match renewal {
            Renewal::All => self.long(DOCUMENTS, |file| results.write_documents(file)),
            Renewal::AllButDocuments => Ok(()),
        };
        let write_table = || self.long(TABLE, |file| results.documents_sheet(false).write_csv(file));
        let ((lines, table), metrics) =
            rayon::join(|| rayon::join(write_lines, write_table), || results.metrics(insights, self.context));
        lines?;
        table?;
        self.optional(MENTIONS, results.has_mentions().then(|| results.mentions_sheet()), Sheet::write_csv)?;
        self.optional(OVER_TIME, breakdown_sheet(results, Role::Date), Sheet::write_csv)?;
        self.optional(BY_GROUP, breakdown_sheet(results, Role::Group), Sheet::write_csv)?;
        self.optional(WORKBOOK, results.record.outputs.xlsx.then_some(insights), |insights, file| {
            write_workbook(results, insights, file)
        })?;
        Ok(metrics?)
    }

    pub fn metrics(&self, metrics: &Metrics) -> Result<()> {
        Ok(self.staging.write(METRICS, |file| write_pretty(file, metrics))?)
    }

    /// Where the method placed each row's clearest mention; NaN for a row that it did not place.
    pub fn coordinates(&self, of_points: Option<&Array2<f32>>) -> Result<()> {
        let analysis = &self.results.analysis;
        let verdicts = &analysis.outcome().verdicts;
        let points = analysis.points(self.context)?;
        let place_of = |row: Row| {
            let text = verdicts.corpus().text_of(row)?;
            let clause =
                Decided::clearest(&verdicts.decided(analysis.model(), text), verdicts.on_text(text).main())
                    .clause;
            Some(of_points?.row(points.point(verdicts.clauses().of(text)[clause].id())?))
        };
        let fill = |row: Row, values: &mut [f32]| match place_of(row) {
            Some(place) => place.assign_to(values),
            None => values.fill(f32::NAN),
        };
        let width = self.results.record.outputs.coordinates.then(|| of_points.map_or(0, Array2::ncols));
        self.optional(COORDINATES, width, |width, file| {
            write_npy(file, verdicts.corpus().rows(), width, fill)
        })
    }

    /// Takes the places of erased rows out of the coordinates that a folder has.
    pub fn blank_coordinates(&self, folder: &Path) -> Result<()> {
        let rows = &self.results.table.rows;
        let is_erased = |row: Row| rows.get(row.0).is_some_and(|row| row.text == Err(NoText::Erased));
        if !Row::first(rows.len()).any(is_erased) {
            return Ok(());
        }
        let Ok(file) = Snapshot::new(folder)?.open(COORDINATES) else { return Ok(()) };
        let places = whyclust_corpus::read_vectors_from(file, &folder.join(COORDINATES))?;
        let fill = |row: Row, values: &mut [f32]| {
            if is_erased(row) {
                values.fill(f32::NAN);
            } else {
                places.row(row.0).assign_to(values);
            }
        };
        Ok(self.staging.write(COORDINATES, |file| write_npy(file, places.nrows(), places.ncols(), fill))?)
    }

    pub fn publish(self) -> Result<()> {
        note_kept(self.staging.publish()?, self.context);
        Ok(())
    }
}
