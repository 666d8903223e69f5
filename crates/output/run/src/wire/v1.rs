//! `state/run.json` of format 1, and its migration.

use serde::Deserialize;
use serde_json::{Map, Value};
use whyclust::{Edit, Label, NoteKind, Unit};

use super::settings::Settings;
use super::state::{FORMAT, Roles, SavedDiagnostics, SavedState, SavedStep};
use crate::request::Change;

#[derive(Deserialize)]
struct SavedOutputs {
    group: Option<String>,
    #[serde(flatten)]
    others: Roles,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SavedEdit {
    Rename { topic: usize, name: String },
    Merge { topics: Vec<usize> },
    Split { topic: usize, k: usize },
    Move { row: usize, topic: usize },
}

impl From<SavedEdit> for SavedStep {
    fn from(edit: SavedEdit) -> Self {
        let change = Change::of(match edit {
            SavedEdit::Rename { topic, name } => Edit::Rename { topic, name },
            SavedEdit::Merge { topics } => Edit::Merge { topics },
            SavedEdit::Split { topic, k } => Edit::Split { topic, k },
            SavedEdit::Move { row, topic } => Edit::Move { row, mention: None, topic },
        });
        Self { words: change.step.words, ..Self::default() }
    }
}

#[derive(Deserialize)]
pub(crate) struct State {
    source: String,
    command: String,
    settings: Settings,
    outputs: SavedOutputs,
    #[serde(default)]
    no_texts: bool,
    notes: Vec<String>,
    seconds: Map<String, Value>,
    diagnostics: SavedDiagnostics,
    labels: Vec<SavedLabel>,
    /// Oldest first, each with the labels from before it.
    edits: Vec<(SavedEdit, Vec<SavedLabel>)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SavedLabel {
    Rule,
    Topic(usize),
    Noise,
}

impl State {
    /// The state in today's format, and the labels after no edit, one edit, and so on.
    pub fn migrate(self) -> (SavedState, Vec<Vec<Label>>) {
        let Self {
            source,
            command,
            mut settings,
            outputs: SavedOutputs { group, others: mut outputs },
            no_texts,
            notes,
            seconds,
            diagnostics,
            labels,
            edits,
        } = self;
        (outputs.no_texts, outputs.groups) = (no_texts, Vec::from_iter(group));
        (settings.unit, settings.read_all) = (Unit::Text.name().into(), true);
        // Notes had no kinds, and were told apart by their words.
        let note = |text: String| {
            let kinds = [("vector store", NoteKind::Speed), ("clear topics", NoteKind::Doubt)];
            let kind = kinds.into_iter().find(|(words, _)| text.contains(words)).map(|(_, kind)| kind);
            (kind.unwrap_or_default().name().into(), text)
        };
        let label = |label| match label {
            SavedLabel::Rule => Label::Rule,
            SavedLabel::Topic(id) => Label::Topic(id),
            SavedLabel::Noise => Label::Noise,
        };
        let (edits, before): (Vec<_>, Vec<_>) =
            edits.into_iter().map(|(edit, labels)| (SavedStep::from(edit), labels)).unzip();
        let labels = before
            .into_iter()
            .chain([labels])
            .map(|labels| labels.into_iter().map(label).collect())
            .collect();
        let notes = notes.into_iter().map(note).collect();
        let seconds =
            seconds.into_iter().filter_map(|(stage, seconds)| Some((stage, seconds.as_f64()?))).collect();
        (
            SavedState {
                format: FORMAT,
                stale: false,
                agreement: Vec::new(),
                source,
                command,
                settings,
                outputs,
                notes,
                seconds,
                diagnostics,
                edits,
            },
            labels,
        )
    }
}
