//! A few texts in languages that the model cannot read.

use rayon::prelude::*;
use whyclust_context::{Context, Note, NoteKind, Setting};
use whyclust_features::Recipe;
use whyclust_texts::{ClauseId, Clauses};

/// If more than this share of the clauses is foreign, none is left out: the user has then asked for this model.
const MOST_FOREIGN: f64 = 0.2;

/// For each of the first `count` distinct clauses, whether it is to shape no topic. A note says how many are.
pub fn unreadable(
    clauses: &Clauses,
    count: usize,
    by_clause: bool,
    recipe: &Recipe,
    context: &Context,
) -> Vec<bool> {
    if !recipe.is_english_only() {
        return vec![false; count];
    }
    let is_foreign: Vec<bool> = (0..count)
        .into_par_iter()
        .map(|clause| whyclust_words::foreign(clauses.get(ClauseId(clause)).terms()).is_some())
        .collect();
    let foreign = is_foreign.iter().filter(|&&is_foreign| is_foreign).count();
    if foreign == 0 || foreign as f64 > MOST_FOREIGN * count as f64 {
        return vec![false; count];
    }
    let kind = if by_clause { "clauses" } else { "texts" };
    let message = format!(
        "Not in English, so marked unreadable and kept from shaping topics: {foreign} of {count} distinct {kind}."
    );
    let remedy = "Set {} to paraphrase-multilingual-MiniLM-L12-v2 to read them.";
    context.note(Note::new(NoteKind::Choice, message).remedy(Setting::Model, remedy));
    is_foreign
}
