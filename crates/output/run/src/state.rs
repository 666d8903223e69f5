//! What a run remembers besides its model and rows, so that its files can be written again after an edit.

use whyclust::{Diagnostics, NewSubject, NoteKind, Options, TopicAgreement};
use whyclust_bins::Period;

/// The parts that columns play besides the text, and what to write besides the files of every run.
#[derive(Debug, Clone, Default)]
pub struct Outputs {
    /// A column of true classes to score the topics against.
    pub label: Option<String>,
    /// A column of dates to count topics over.
    pub date: Option<String>,
    /// How those are spelled, if the column alone does not tell.
    pub date_format: Option<String>,
    /// The length of a period, in place of the one that suits the dates.
    pub period: Option<Period>,
    /// Columns to count topics by.
    pub groups: Vec<String>,
    /// A column of ratings.
    pub rating: Option<String>,
    /// Columns that must not decide topics.
    pub ignore: Vec<String>,
    /// A column in which some rows have codes.
    pub coded: Option<String>,
    /// Write `topics.xlsx`, which is the default when the input is a workbook.
    pub xlsx: bool,
    /// Write `coordinates.npy`.
    pub coordinates: bool,
    /// Leave out `report.html`.
    pub no_report: bool,
    /// Leave the texts out of it.
    pub no_texts: bool,
}

impl Outputs {
    /// The columns that play one of these parts, and so are not the text.
    pub fn columns(&self) -> Vec<String> {
        [&self.label, &self.date, &self.rating, &self.coded]
            .into_iter()
            .flatten()
            .chain(&self.groups)
            .chain(&self.ignore)
            .cloned()
            .collect()
    }
}

/// One edit of a run.
#[derive(Debug, Clone, Default)]
pub struct Step {
    /// What it did, as it is typed after `whyclust edit RUN`. A wave is `add FILE`, after `whyclust`.
    pub words: String,
    /// The rows that it added.
    pub wave: Option<Wave>,
    /// Which of the last wave's new subjects it made a topic.
    pub accepted: Option<usize>,
    /// After a lesson: how well the codes can be told.
    pub agreement: Vec<TopicAgreement>,
}

/// Rows that were added to a run.
#[derive(Debug, Clone, Default)]
pub struct Wave {
    /// The name of their file.
    pub source: String,
    /// The first of them.
    pub first_row: usize,
    /// How many columns the run had before.
    pub columns: usize,
    /// Their new subjects.
    pub subjects: Vec<NewSubject>,
}

#[derive(Debug, Clone)]
pub(crate) struct State {
    /// The input's name.
    pub source: String,
    /// The command that repeats the fit.
    pub command: String,
    pub options: Options,
    pub outputs: Outputs,
    /// As the front of the fit worded them.
    pub notes: Vec<(NoteKind, String)>,
    pub seconds: Vec<(String, f64)>,
    pub diagnostics: Diagnostics,
    /// Of the codes that the fit was given.
    pub agreement: Vec<TopicAgreement>,
    /// The edits in force, oldest first.
    pub steps: Vec<Step>,
    /// Whether the results in the folder are from before the last of them.
    pub is_stale: bool,
}

impl State {
    pub fn waves(&self) -> impl DoubleEndedIterator<Item = &Wave> {
        self.steps.iter().filter_map(|step| step.wave.as_ref())
    }

    pub fn wave_starts(&self) -> Vec<usize> {
        self.waves().map(|wave| wave.first_row).collect()
    }
}
