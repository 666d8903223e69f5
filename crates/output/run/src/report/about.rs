//! What the page says of how the run was made.

use whyclust::NoteKind;
use whyclust_report::Report;

use crate::metrics::Metrics;
use crate::state::{State, Step};

/// The title, notes, facts and commands. Without `texts`, nothing that can quote the input or name a path.
pub(super) fn about(state: &State, metrics: &Metrics, texts: bool) -> Report {
    let notes = |wanted| {
        state.notes.iter().filter(|(kind, _)| *kind == wanted).map(|(_, text)| text.clone()).collect()
    };
    let (warnings, options) = (notes(NoteKind::Doubt), &state.options);
    let facts = [
        ("Program", Some(format!("whyclust {}", metrics.version))),
        ("Method", Some(options.clustering.method.name().into())),
        ("Unit", Some(metrics.unit.into())),
        ("Embedder", (texts || options.embedding.model.is_none()).then(|| metrics.embedder.clone())),
        ("Seed", Some(options.seed.to_string())),
        ("Edits", (!state.steps.is_empty()).then(|| state.steps.len().to_string())),
    ];
    let facts = facts.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect();
    if !texts {
        return Report { title: "Topics".into(), warnings, facts, ..Report::default() };
    }
    let command = |step: &Step| match step.words.split_once(' ') {
        // Codes that were typed in, and the like, have no command.
        Some((_, rest)) if rest.starts_with('(') => format!("# {}", step.words),
        Some((verb, rest)) if step.wave.is_some() || verb == "name" => format!("whyclust {verb} RUN {rest}"),
        _ => format!("whyclust edit RUN {}", step.words),
    };
    let commands = std::iter::once(state.command.clone())
        .filter(|fit| !fit.is_empty())
        .chain(state.steps.iter().map(command))
        .collect();
    Report {
        title: state.source.clone(),
        warnings,
        notes: notes(NoteKind::Choice),
        facts,
        commands,
        ..Report::default()
    }
}
