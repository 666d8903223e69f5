//! What the page says of how the run was made.

use serde_json::Value;
use whyclust::Edit;
use whyclust_report::Report;

use crate::Metrics;
use crate::state::State;

/// A note with these words casts doubt on the whole result.
const DOUBT: &str = "clear topics";
/// A note with these words is about one job's speed, and not about the result.
const HOUSEKEEPING: &str = "vector store";

/// The title, notes, facts and commands. Without `texts`, nothing that can quote the input or name a path.
pub(super) fn about(state: &State, metrics: &Metrics, texts: bool) -> Report {
    let notes = state.notes.iter().filter(|note| !note.contains(HOUSEKEEPING)).cloned();
    let (warnings, notes) = notes.partition(|note| note.contains(DOUBT));
    let setting = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
    let may_name_model = texts || state.settings.get("model").is_some_and(Value::is_null);
    let facts = [
        ("Program", Some(format!("whyclust {}", metrics.version))),
        ("Method", Some(setting(&state.settings["method"]))),
        ("Embedder", may_name_model.then(|| metrics.embedder.clone())),
        ("Seed", Some(setting(&state.settings["seed"]))),
        ("Edits", (!state.edits.is_empty()).then(|| state.edits.len().to_string())),
    ];
    let facts = facts.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect();
    if !texts {
        return Report { title: "Topics".into(), warnings, facts, ..Report::default() };
    }
    let edits = state.edits.iter().map(|(edit, _)| format!("whyclust edit RUN {}", arguments(edit)));
    let commands =
        std::iter::once(state.command.clone()).filter(|fit| !fit.is_empty()).chain(edits).collect();
    Report { title: state.source.clone(), warnings, notes, facts, commands, ..Report::default() }
}

/// An edit as it is typed into a shell.
fn arguments(edit: &Edit) -> String {
    match edit {
        Edit::Rename { topic, name } => {
            let end_of_flags = if name.starts_with('-') { "-- " } else { "" };
            format!("rename {topic} {end_of_flags}{}", shlex::try_quote(name).unwrap_or_default())
        }
        _ => edit.to_string(),
    }
}
