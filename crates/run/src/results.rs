//! Writing the files of a run.

use std::io::Write;

use rayon::prelude::*;
use serde::Serialize;
use whyclust::{Branch, Context, Corpus, Document, Fit, Theme, Topic};

use crate::breakdown::{Breakdown, Keys};
use crate::folder::{DOCUMENTS, MODEL, Staging, TOPICS};
use crate::state::{self, State};
use crate::{Error, Input, Metrics, Result, json, write_npy};

const COORDINATES: &str = "coordinates.npy";
const WORKBOOK: &str = "topics.xlsx";
const OVER_TIME: &str = "topics_over_time.csv";
const BY_GROUP: &str = "topics_by_group.csv";
const METRICS: &str = "metrics.json";
pub(crate) const REPORT: &str = "report.html";
pub(crate) const TABLE: &str = "documents.csv";

/// The files that a fit may replace or remove in its folder.
pub const FILES: &[&str] =
    &[MODEL, DOCUMENTS, TABLE, TOPICS, METRICS, REPORT, COORDINATES, WORKBOOK, OVER_TIME, BY_GROUP];

/// A fit with the rows that it was made from.
pub(crate) struct Results<'a> {
    pub fit: &'a Fit,
    pub corpus: &'a Corpus<'a>,
    pub input: &'a Input,
    pub keys: &'a Keys,
}

#[derive(Serialize)]
struct TopicsFile<'a> {
    topics: &'a [Topic],
    themes: &'a [Theme],
    tree: &'a [Branch],
}

impl Results<'_> {
    pub fn document(&self, row: usize) -> Document {
        let mut document = self.fit.document(self.corpus, row);
        if let Err(reason) = self.input.table.rows[row].text {
            document.reason = Some(reason.to_string());
        }
        document
    }

    /// Every row's document, in order, made a block at a time.
    pub fn documents(&self) -> impl Iterator<Item = Document> {
        const BLOCK: usize = 1024;
        let rows = self.corpus.rows();
        let block = move |start: usize| {
            (start..rows.min(start + BLOCK)).into_par_iter().map(|row| self.document(row))
        };
        (0..rows).step_by(BLOCK).flat_map(move |start| block(start).collect::<Vec<_>>())
    }

    /// A topic's place in [`Fit::topics`].
    pub fn place(&self, topic: usize) -> usize {
        self.fit.topics.partition_point(|other| other.id < topic)
    }

    /// The place of a row's topic; for noise, one past the last. `None` for a row with no text.
    pub fn class(&self, row: usize) -> Option<usize> {
        self.corpus.text_of(row)?;
        Some(self.fit.topic_of(self.corpus, row).map_or(self.fit.topics.len(), |topic| self.place(topic)))
    }

    /// Writes every file that an edit can change, and returns the metrics and the optional files among them.
    pub fn write(
        &self,
        staging: &Staging,
        state: &mut State,
        context: &Context,
    ) -> Result<(Metrics, Vec<&'static str>)> {
        let Fit { model, topics, themes, labels, .. } = self.fit;
        let [over_time, by_group] =
            [&self.keys.dates, &self.keys.groups].map(|keys| Some(Breakdown::new(self, keys.as_ref()?)));
        let mut metrics = Metrics::new(self, state)?;
        context.stage("writing", || {
            staging.write(MODEL, |file| file.write_all(&model.to_bytes()))?;
            staging.write(TOPICS, |file| {
                json::write_pretty(file, &TopicsFile { topics, themes, tree: model.tree() })
            })?;
            let lines = || {
                staging.write(DOCUMENTS, |file| {
                    self.documents().try_for_each(|line| json::write_line(file, &line))
                })
            };
            let (lines, table) = rayon::join(lines, || self.write_csv(staging));
            lines.and(table)?;
            for (name, breakdown) in [(OVER_TIME, &over_time), (BY_GROUP, &by_group)] {
                breakdown.iter().try_for_each(|breakdown| breakdown.write(topics, &staging.path(name)))?;
            }
            if state.outputs.xlsx {
                self.write_workbook(&staging.path(WORKBOOK))?;
            }
            Ok::<_, Error>(())
        })?;
        if !state.outputs.no_report {
            let page = self.report(state, &metrics, !state.no_texts, context)?;
            staging.write(REPORT, |file| file.write_all(page.as_bytes()))?;
        }
        if state.seconds.is_empty() {
            let rounded =
                |(stage, seconds): (&str, f64)| (stage.into(), ((seconds * 1e3).round() / 1e3).into());
            state.seconds = context.seconds().into_iter().map(rounded).collect();
        }
        metrics.seconds.clone_from(&state.seconds);
        state.labels.clone_from(labels);
        staging.write(METRICS, |file| json::write_pretty(file, &metrics))?;
        staging.write(state::FILE, |file| json::write_line(file, state))?;
        let (written, stale): (Vec<_>, Vec<_>) =
            [REPORT, WORKBOOK, OVER_TIME, BY_GROUP].into_iter().partition(|name| staging.path(name).exists());
        stale.into_iter().try_for_each(|name| staging.remove(name))?;
        Ok((metrics, written))
    }

    /// Writes the method's coordinates if `wanted`: NaN for a row that the method did not place.
    pub fn write_coordinates(&self, staging: &Staging, wanted: bool) -> Result<()> {
        if !wanted {
            return staging.remove(COORDINATES);
        }
        let (rows, place) = (self.corpus.rows(), |row| self.fit.coordinates(self.corpus, row));
        let columns = (0..rows).find_map(place).map_or(0, |first| first.len());
        let fill = |row, out: &mut [f32]| match place(row) {
            Some(found) => found.assign_to(out),
            None => out.fill(f32::NAN),
        };
        staging.write(COORDINATES, |file| write_npy(file, (rows, columns), fill))
    }
}
