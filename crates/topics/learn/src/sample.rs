//! Which clauses a model learns from.

use whyclust_context::{Context, Note, NoteKind, Setting};
use whyclust_glossary::ClauseId;
use whyclust_model::{Error, Model, Result};
use whyclust_texts::Clauses;

const TEXTS: usize = 200_000;
/// More clauses add time, and change little.
const CLAUSES: usize = 40_000;

/// The most distinct texts or clauses of one wave to learn from: as many as the user has asked for, or else the usual number.
pub fn sample_size(asked: Option<usize>, by_clause: bool) -> usize {
    asked.unwrap_or(if by_clause { CLAUSES } else { TEXTS })
}

/// Tells the user if a fit learns from only some of the clauses, or from vectors that have no words.
pub fn note_on_sample(clauses: &Clauses, sampled: usize, by_clause: bool, context: &Context) {
    if clauses.distinct().next().is_some_and(|clause| clause.vector.is_some()) {
        let text =
            "With your own vectors there are no word attributions; topics are described by their keywords.";
        context.note(Note::new(NoteKind::Choice, text));
    }
    if sampled < clauses.count() {
        let kind = if by_clause { "clauses" } else { "texts" };
        let text = format!(
            "Learning from {sampled} of {} distinct {kind}; the rule assigns the others.",
            clauses.count()
        );
        context.note(Note::new(NoteKind::Choice, text).remedy(Setting::Sample, "{} sets how many."));
    }
}

/// The clauses that a fitted model learnt from, and a sample of those that each later wave brought.
pub fn sampled_in_waves(clauses: &Clauses, model: &Model, asked: Option<usize>) -> Result<Vec<ClauseId>> {
    let reading = &model.reading;
    let mut waves = clauses.waves();
    // Labels go by the clauses' places. Without them, a wave may have replaced some texts.
    let first_wave = waves.next().filter(|first| first.len() >= model.frame.labels.len());
    let first_wave = first_wave.ok_or(Error::Damaged("not the one that belongs to these rows"))?;
    let later = waves.flat_map(|wave| wave.take(sample_size(asked, reading.cutter.by_clause)));
    Ok(first_wave.take(reading.sample).chain(later).map(ClauseId).collect())
}

#[test]
fn a_size_that_is_asked_for_is_honoured_even_if_it_is_a_usual_one() {
    assert_eq!(sample_size(Some(TEXTS), true), TEXTS);
    assert_eq!(sample_size(Some(CLAUSES), false), CLAUSES);
    assert_eq!(sample_size(None, true), CLAUSES);
}
