//! Staging a run's files.

use std::io::{self, Write};
use std::sync::Arc;

use ndarray::Array2;
use whyclust::{Context, Frame, Note, NoteKind};
use whyclust_files::{Error as FileError, Staging};

use crate::error::{Error, Result};
use crate::json;
use crate::keys::Role;
use crate::names::{self, *};
use crate::npy::write_npy;
use crate::results::Results;
use crate::sheet::Sheet;
use crate::state::Outputs;
use crate::wire::{SavedState, write_rows};

/// The results that a run with these outputs has.
pub(crate) fn wanted(outputs: &Outputs, mentions: bool, changes: bool) -> impl Iterator<Item = &'static str> {
    let optional = [
        (REPORT, !outputs.no_report),
        (WORKBOOK, outputs.xlsx),
        (OVER_TIME, outputs.date.is_some()),
        (BY_GROUP, !outputs.groups.is_empty()),
        (MENTIONS, mentions),
        (CHANGES, changes),
        (COORDINATES, outputs.coordinates),
    ];
    let optional = optional.into_iter().filter_map(|(name, wanted)| wanted.then_some(name));
    optional.chain([TABLE, DOCUMENTS, TOPICS, FINDINGS, METRICS, MODEL])
}

/// A long file, whose writing ends if the job is cancelled.
struct Heeding<'a>(&'a mut dyn Write, &'a Context);

impl Write for Heeding<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.report("writing", 0, None).map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A set of files on its way into a run.
pub(crate) struct Publisher<'a> {
    pub staging: Staging<'a>,
    pub context: &'a Context,
    /// A fit is too costly to lose for the sake of an optional file that is in use.
    pub is_fit: bool,
}

impl Publisher<'_> {
    /// Writes a file that the run can do without, or removes it if it is not `wanted` or cannot be made.
    fn optional(
        &self,
        name: &str,
        wanted: bool,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let staged = if wanted { self.staging.write(name, write) } else { self.staging.remove(name) };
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

    /// The rows, and how the model reads them. Only a wave changes these.
    pub fn foundation(&self, results: &Results) -> Result<()> {
        let corpus = results.analysis.corpus();
        self.staging.write(READING, |file| file.write_all(&results.analysis.model().reading.to_bytes()))?;
        self.staging.write(ROWS, |file| write_rows(file, &results.table))?;
        let Some(first) = corpus.text(0).vector else { return Ok(self.staging.remove(VECTORS)?) };
        let vector = |row| corpus.text(corpus.text_of(row)?).vector;
        let copy =
            |row, out: &mut [f32]| vector(row).into_iter().for_each(|vector| out.copy_from_slice(vector));
        Ok(self.staging.write(VECTORS, |file| write_npy(file, (corpus.rows(), first.len()), copy))?)
    }

    /// The state, and the frames from number `first` on.
    pub fn state(
        &self,
        results: &Results,
        frames: &[Arc<Frame>],
        first: usize,
        folder: &std::path::Path,
    ) -> Result<()> {
        for (edits, frame) in frames.iter().enumerate().skip(first) {
            self.staging.write(&names::frame(edits), |file| file.write_all(&frame.to_bytes()))?;
        }
        let exists = |name: &String| folder.join(name).exists();
        let stale = (frames.len()..)
            .map(names::frame)
            .take_while(exists)
            .chain((0..).map(model_before).take_while(exists));
        stale.into_iter().try_for_each(|name| self.staging.remove(&name))?;
        Ok(self.staging.write(STATE, |file| json::write_line(file, &SavedState::from(&results.state)))?)
    }

    /// Every result that an edit can change. After a fit, its times go into the state.
    pub fn outputs(&self, results: &mut Results) -> Result<()> {
        let (staging, outputs) = (&self.staging, &results.state.outputs);
        let (insights, mut metrics) = self.context.stage("writing", || {
            let insights = results.insights();
            staging.write(MODEL, |file| file.write_all(&results.analysis.model().to_bytes()))?;
            staging.write(TOPICS, |file| results.write_topics(&insights, file))?;
            staging.write(FINDINGS, |file| {
                json::write_pretty(
                    file,
                    &serde_json::json!({"findings": insights.findings, "notes": insights.notes}),
                )
            })?;
            self.optional(CHANGES, insights.changes.is_some(), |file| {
                json::write_pretty(file, &insights.changes)
            })?;
            let ((lines, table), metrics) = rayon::join(
                || {
                    rayon::join(
                        || {
                            staging.write(DOCUMENTS, |file| {
                                results.write_documents(&mut Heeding(file, self.context))
                            })
                        },
                        || {
                            staging.write(TABLE, |file| {
                                results.documents_sheet(false).write_csv(&mut Heeding(file, self.context))
                            })
                        },
                    )
                },
                || results.metrics(&insights),
            );
            lines.and(table)?;
            self.optional(MENTIONS, results.has_mentions(), |file| results.mentions_sheet().write_csv(file))?;
            for (name, role) in [(OVER_TIME, Role::Date), (BY_GROUP, Role::Group)] {
                self.optional(name, results.keys.with(role).next().is_some(), |file| {
                    results.breakdown_sheet(role).write_csv(file)
                })?;
            }
            self.optional(WORKBOOK, outputs.xlsx, |file| {
                Sheet::write_xlsx(results.workbook(&insights), file)
            })?;
            Ok::<_, Error>((insights, metrics?))
        })?;
        self.optional(REPORT, !outputs.no_report, |file| {
            file.write_all(
                results
                    .page(&insights.shown(!outputs.no_texts), !outputs.no_texts, self.context)
                    .map_err(io::Error::other)?
                    .as_bytes(),
            )
        })?;
        if self.is_fit {
            let rounded = |(stage, seconds): (&str, f64)| (stage.into(), (seconds * 1e3).round() / 1e3);
            results.state.seconds = self.context.seconds().into_iter().map(rounded).collect();
            metrics.seconds = results.seconds();
        }
        Ok(staging.write(METRICS, |file| json::write_pretty(file, &metrics))?)
    }

    /// Where the method placed each row; NaN for one that it did not place.
    pub fn coordinates(&self, results: &Results, points: Option<&Array2<f32>>) -> Result<()> {
        let (analysis, corpus) = (&results.analysis, results.analysis.corpus());
        let place = |row| {
            Some(
                points?.row(
                    analysis
                        .points()
                        .point(analysis.verdicts().lead_unit(analysis.model(), corpus.text_of(row)?))?,
                ),
            )
        };
        let fill = |row, out: &mut [f32]| match place(row) {
            Some(found) => found.assign_to(out),
            None => out.fill(f32::NAN),
        };
        let shape = (corpus.rows(), points.map_or(0, Array2::ncols));
        self.optional(COORDINATES, results.state.outputs.coordinates, |file| write_npy(file, shape, fill))
    }

    pub fn publish(self) -> Result<()> {
        self.staging.publish()?.iter().for_each(|kept| self.context.note(Note::new(NoteKind::Files, kept)));
        Ok(())
    }
}
