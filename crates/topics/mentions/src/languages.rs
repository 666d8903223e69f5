//! A few texts in languages that the model cannot read.

use rayon::prelude::*;
use whyclust_context::{Context, Note, NoteKind, Setting};
use whyclust_features::Recipe;
use whyclust_texts::Corpus;

/// More than this share cannot be left out. The user has then asked for this model.
const MOST: f64 = 0.2;

/// For each of the first `count` units, whether it is to shape no topic. A note says how many are.
pub fn unreadable(units: &Corpus, count: usize, recipe: &Recipe, context: &Context) -> Vec<bool> {
    let is_foreign =
        |unit: usize| recipe.is_english_only() && whyclust_words::foreign(units.text(unit).terms()).is_some();
    let mut flags: Vec<bool> = (0..count).into_par_iter().map(is_foreign).collect();
    match flags.iter().filter(|&&flag| flag).count() {
        0 => {}
        foreign if foreign as f64 > MOST * count as f64 => flags.fill(false),
        foreign => {
            let text = format!(
                "Not in English, so marked unreadable and kept from shaping topics: {foreign} of {count} distinct passages."
            );
            context.note(
                Note::new(NoteKind::Choice, text)
                    .remedy(Setting::Model, "Set {} to paraphrase-multilingual-MiniLM-L12-v2 to read them."),
            );
        }
    }
    flags
}
