//! What a run remembers besides its model and rows, so that its files can be written again after an edit.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use whyclust::{Diagnostics, Edit, Label};

use crate::{Error, Result, json};

pub(crate) const FILE: &str = "state/run.json";
pub(crate) const FORMAT: u32 = 1;

/// What to write besides the files of every run.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outputs {
    /// A column of true classes to score the topics against.
    pub label: Option<String>,
    /// A column of dates to count topics over.
    pub date: Option<String>,
    /// How those are spelled, if the column alone does not tell.
    pub date_format: Option<String>,
    /// A column to count topics by.
    pub group: Option<String>,
    /// Write `topics.xlsx`, which is the default when the input is a workbook.
    pub xlsx: bool,
    /// Write `coordinates.npy`.
    pub coordinates: bool,
    /// Leave out `report.html`.
    pub no_report: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub format: u32,
    /// The input's name.
    pub source: String,
    /// The command that repeats the fit.
    pub command: String,
    pub settings: Value,
    pub outputs: Outputs,
    /// Whether `report.html` leaves out the texts.
    #[serde(default)]
    pub no_texts: bool,
    pub notes: Vec<String>,
    pub seconds: Map<String, Value>,
    pub diagnostics: Diagnostics,
    pub labels: Vec<Label>,
    /// Oldest first, each with the labels from before it.
    pub edits: Vec<(Edit, Vec<Label>)>,
}

impl State {
    pub fn load(run: &Path) -> Result<Self> {
        let path = run.join(FILE);
        if !path.exists() {
            return Err(Error::NoRun(run.into()));
        }
        let value: Value = json::read(&path)?;
        if value["format"].as_u64() > Some(FORMAT.into()) {
            return Err(Error::Newer(run.into()));
        }
        serde_json::from_value(value).map_err(|cause| Error::Damaged(path, cause.to_string()))
    }
}

/// How many edits the run in a folder has.
pub(crate) fn edits(run: &Path) -> usize {
    (0..).take_while(|&edit| run.join(snapshot(edit)).exists()).count()
}

/// Where the model from before edit number `edit`, counted from 0, is kept.
pub(crate) fn snapshot(edit: usize) -> String {
    format!("state/before-edit-{edit}.whyclust")
}
