//! An analysis with the table and the state that belong to it.

use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;
use whyclust::{
    Analysis, Branch, Diagnostics, Document, NewSubject, Options, Theme, Topic, TopicAgreement, short,
};
use whyclust_corpus::Table;
use whyclust_findings::Effect;

use crate::insights::Insights;
use crate::json;
use crate::keys::Keys;
use crate::state::{Outputs, State, Step};

const BLOCK: usize = 1024;

/// All that a run's files are made from.
pub struct Results {
    /// The analysis.
    pub analysis: Analysis,
    /// The input.
    pub table: Table,
    pub(crate) keys: Keys,
    pub(crate) state: State,
}

/// An entry of `topics.json`.
#[derive(Serialize)]
pub(crate) struct RatedTopic<'a> {
    #[serde(flatten)]
    pub topic: &'a Topic,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<Effect>,
}

impl Results {
    /// A row's line of `documents.jsonl`.
    pub fn document(&self, row: usize) -> Document {
        let mut document = self.analysis.document(row);
        if let Err(reason) = self.table.rows[row].text {
            document.reason = Some(reason.to_string());
        }
        document
    }

    fn blocks<T: Send>(&self, make: impl Fn(Document) -> T + Sync) -> impl Iterator<Item = T> {
        let rows = self.table.rows.len();
        (0..rows).step_by(BLOCK).flat_map(move |start| {
            (start..rows.min(start + BLOCK))
                .into_par_iter()
                .map(|row| make(self.document(row)))
                .collect::<Vec<_>>()
        })
    }

    /// Every row's document, in order, made a block at a time.
    pub fn documents(&self) -> impl Iterator<Item = Document> {
        self.blocks(|document| document)
    }

    /// The edits in force, oldest first.
    pub fn steps(&self) -> &[Step] {
        &self.state.steps
    }

    /// The settings of the fit.
    pub fn options(&self) -> &Options {
        &self.state.options
    }

    /// The parts that its columns play.
    pub fn outputs(&self) -> &Outputs {
        &self.state.outputs
    }

    /// What the method found, before any edit.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.state.diagnostics
    }

    /// How well the codes could be told at the last lesson, for the topics that are still there.
    pub fn agreement(&self) -> Vec<TopicAgreement> {
        let last = self
            .state
            .steps
            .iter()
            .map(|step| &step.agreement)
            .rfind(|agreement| !agreement.is_empty())
            .unwrap_or(&self.state.agreement);
        last.iter().filter(|own| self.analysis.model().frame.topic(own.topic).is_ok()).copied().collect()
    }

    /// The last wave's new subjects that are not topics yet, each with its place among all that it had.
    pub fn new_subjects(&self) -> impl Iterator<Item = (usize, &NewSubject)> {
        let since =
            &self.state.steps[self.state.steps.iter().rposition(|step| step.wave.is_some()).unwrap_or(0)..];
        let subjects = since.first().into_iter().flat_map(|step| &step.wave).flat_map(|wave| &wave.subjects);
        subjects.enumerate().filter(|(at, _)| since.iter().all(|step| step.accepted != Some(*at)))
    }

    /// Rows that have a text.
    pub fn rows_with_text(&self) -> usize {
        self.analysis.corpus().texts().map(|text| text.copies).sum()
    }

    /// The rows of the distinct texts whose topics an edit has changed.
    pub fn rows_of(&self, moved: &crate::Moved) -> usize {
        moved.iter().map(|&(text, _)| self.analysis.corpus().text(text).copies).sum()
    }

    /// A topic's place in [`Analysis::topics`].
    pub(crate) fn place(&self, topic: usize) -> usize {
        self.analysis.topics().partition_point(|other| other.id < topic)
    }

    /// The place of a row's main topic; with none, one past the last. `None` for a row with no text.
    pub(crate) fn class(&self, row: usize) -> Option<usize> {
        Some(self.analysis.marks(row)?.main().map_or(self.analysis.topics().len(), |topic| self.place(topic)))
    }

    /// A row's text as it was read; empty if it has none.
    pub fn written(&self, row: usize) -> &str {
        self.table.rows[row].text.as_deref().unwrap_or_default()
    }

    pub(crate) fn write_documents(&self, file: &mut dyn Write) -> io::Result<()> {
        let line = |document: Document| {
            let mut line = Vec::new();
            json::write_line(&mut line, &document).map(|()| line)
        };
        self.blocks(line).try_for_each(|line| file.write_all(&line?))
    }

    pub(crate) fn rated_topics(&self, insights: &Insights) -> Vec<RatedTopic<'_>> {
        let rounded = |own: Effect| {
            let [cost, cost_low, cost_high, gain, gain_low, gain_high, per_complaint] = [
                own.cost,
                own.cost_low,
                own.cost_high,
                own.gain,
                own.gain_low,
                own.gain_high,
                own.per_complaint,
            ]
            .map(short);
            Effect {
                mean: own.mean.map(short),
                cost,
                cost_low,
                cost_high,
                gain,
                gain_low,
                gain_high,
                per_complaint,
                ..own
            }
        };
        let rating = |at: usize| insights.ratings.as_ref().map(|ratings| rounded(ratings.effects[at]));
        self.analysis
            .topics()
            .iter()
            .enumerate()
            .map(|(at, topic)| RatedTopic { topic, rating: rating(at) })
            .collect()
    }

    pub(crate) fn write_topics(&self, insights: &Insights, file: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct File<'a> {
            topics: Vec<RatedTopic<'a>>,
            themes: Vec<Theme>,
            tree: &'a [Branch],
        }
        json::write_pretty(
            file,
            &File {
                topics: self.rated_topics(insights),
                themes: self.analysis.themes(),
                tree: self.analysis.model().frame.tree(),
            },
        )
    }
}
