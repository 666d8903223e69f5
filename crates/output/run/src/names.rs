//! The names of a run's files.

use std::path::Path;

pub(crate) const MODEL: &str = "model.whyclust";
pub(crate) const DOCUMENTS: &str = "documents.jsonl";
pub(crate) const TABLE: &str = "documents.csv";
pub(crate) const TOPICS: &str = "topics.json";
pub(crate) const METRICS: &str = "metrics.json";
pub(crate) const REPORT: &str = "report.html";
pub(crate) const COORDINATES: &str = "coordinates.npy";
pub(crate) const WORKBOOK: &str = "topics.xlsx";
pub(crate) const OVER_TIME: &str = "topics_over_time.csv";
pub(crate) const BY_GROUP: &str = "topics_by_group.csv";

pub(crate) const MENTIONS: &str = "mentions.csv";
pub(crate) const FINDINGS: &str = "findings.json";
pub(crate) const STATEMENTS: &str = "statements.json";
pub(crate) const CHANGES: &str = "changes.json";

/// The results that a run can have.
pub const FILES: &[&str] = &[
    MODEL,
    DOCUMENTS,
    TABLE,
    TOPICS,
    METRICS,
    REPORT,
    COORDINATES,
    WORKBOOK,
    OVER_TIME,
    BY_GROUP,
    MENTIONS,
    FINDINGS,
    STATEMENTS,
    CHANGES,
];

pub(crate) const STORE: &str = "store";
/// In the store.
pub(crate) const ANSWERS: &str = "answers.txt";
pub(crate) const STATE: &str = "state/run.json";
pub(crate) const ROWS: &str = "state/rows.json";
pub(crate) const VECTORS: &str = "state/vectors.npy";
pub(crate) const READING: &str = "state/reading.bin";

/// The frame after so many steps. Format 2 has one for each; later ones have only the fit's.
pub(crate) fn frame(steps: usize) -> String {
    format!("state/frame-{steps}.bin")
}

/// How step number `step`, counted from 1, changed the frame.
pub(crate) fn delta(step: usize) -> String {
    format!("state/step-{step}.bin")
}

/// In format 1, the model from before edit number `edit`, counted from 0.
pub(crate) fn model_before(edit: usize) -> String {
    format!("state/before-edit-{edit}.whyclust")
}

/// The files of a folder's history, of any format, that a run with so many steps does not have.
pub(crate) fn history_beyond(folder: &Path, steps: usize) -> Vec<String> {
    let exists = |name: &String| folder.join(name).exists();
    let mut names: Vec<String> = (steps + 1..).map(delta).take_while(exists).collect();
    names.extend((1..).map(frame).take_while(exists));
    names.extend((0..).map(model_before).take_while(exists));
    names
}
