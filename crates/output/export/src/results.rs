//! An analysis with the table and the record that belong to it.

use rayon::prelude::*;
use whyclust::{Analysis, Diagnostics, Document, NoteKind, Options, Row, Step, TopicAgreement, Wave};
use whyclust_corpus::Table;
use whyclust_settings::Outputs;

use crate::revision::Revision;

/// So many rows' documents are in memory at once.
const BLOCK: usize = 1024;

/// How a run was made, and what has been done to it since.
#[derive(Debug, Clone, Default)]
pub struct Record {
    /// The input's name.
    pub source: String,
    /// The command that repeats the fit.
    pub command: String,
    /// The settings of the fit.
    pub options: Options,
    /// The parts that columns play, and the optional files.
    pub outputs: Outputs,
    /// What the fit told the user, as its front worded it.
    pub notes: Vec<(NoteKind, String)>,
    /// The time of each stage of the fit.
    pub seconds: Vec<(String, f64)>,
    /// What the method found, before any edit.
    pub diagnostics: Diagnostics,
    /// How well the codes that the fit was given can be told.
    pub agreement: Vec<TopicAgreement>,
    /// The edits and waves in force, oldest first.
    pub steps: Vec<Step>,
    /// The secret that the codes of masked people are made with, if the run masks.
    pub mask_key: Option<String>,
    /// Each revision from before rows were erased, with the one that its state has now.
    pub former_revisions: Vec<(Revision, Revision)>,
}

impl Record {
    /// What a table's revision is called now. Erasing rows gives every state another.
    pub fn present_revision(&self, revision: Revision) -> Revision {
        let of_this_run = || self.former_revisions.iter().filter(|(former, _)| former.run == revision.run);
        match of_this_run().find(|(former, _)| *former == revision) {
            Some(&(_, present)) => present,
            None => of_this_run()
                .next()
                .map_or(revision, |(_, present)| Revision { run: present.run, ..revision }),
        }
    }

    /// Notes that some states have new revisions: for each, the former one and the new one.
    pub fn follow_revisions(&mut self, changes: impl Iterator<Item = (Revision, Revision)>) {
        for (former, present) in changes.filter(|(former, present)| former != present) {
            for (_, later) in self.former_revisions.iter_mut().filter(|(_, later)| *later == former) {
                *later = present;
            }
            self.former_revisions.push((former, present));
        }
    }

    /// The waves after the first that brought rows, oldest first.
    pub fn waves(&self) -> impl DoubleEndedIterator<Item = &Wave> {
        self.steps.iter().filter_map(Step::wave).filter(|wave| !wave.only_updates)
    }

    /// The times of the fit, as `metrics.json` has them.
    pub fn seconds_by_stage(&self) -> serde_json::Map<String, serde_json::Value> {
        self.seconds.iter().map(|(stage, seconds)| (stage.clone(), (*seconds).into())).collect()
    }

    /// The first row of each wave after the first.
    pub fn wave_starts(&self) -> Vec<Row> {
        self.waves().map(|wave| wave.first_row).collect()
    }
}

/// All that a run's files are made from.
pub struct Results {
    /// The analysis.
    pub analysis: Analysis,
    /// The input.
    pub table: Table,
    /// How the analysis came about.
    pub record: Record,
    /// The state that it is in.
    pub revision: Revision,
}

impl Results {
    /// A row's line of `documents.jsonl`.
    pub fn document(&self, row: Row) -> Document {
        let mut document = self.analysis.document(row);
        document.statements = Some(self.analysis.tally().statements_of(row).into_iter().collect());
        if let Err(reason) = self.table.rows[row.0].text {
            document.reason = Some(reason.to_string());
        }
        document
    }

    /// Something made of every row's document, in order, a block at a time.
    pub(crate) fn map_documents<T: Send>(
        &self,
        make: impl Fn(Document) -> T + Sync,
    ) -> impl Iterator<Item = T> {
        let rows = self.table.rows.len();
        (0..rows).step_by(BLOCK).flat_map(move |start| {
            let block = (start..rows.min(start + BLOCK)).into_par_iter();
            block.map(|row| make(self.document(Row(row)))).collect::<Vec<_>>()
        })
    }

    /// Every row's document, in order.
    pub fn documents(&self) -> impl Iterator<Item = Document> {
        self.map_documents(|document| document)
    }

    /// How well the codes could be told at the last lesson, for the topics that are still there.
    pub fn agreement(&self) -> Vec<TopicAgreement> {
        let of_steps = self.record.steps.iter().map(|step| &step.agreement);
        let last = of_steps.rev().find(|agreement| !agreement.is_empty()).unwrap_or(&self.record.agreement);
        last.iter().filter(|coded| self.analysis.outcome().topic(coded.topic).is_some()).copied().collect()
    }

    /// Rows that have a text.
    pub fn rows_with_text(&self) -> usize {
        self.analysis.tally().rows().texts()
    }

    /// A row's text as it was read; empty if it has none.
    pub fn written(&self, row: Row) -> &str {
        self.table.rows[row.0].text.as_deref().unwrap_or_default()
    }
}
