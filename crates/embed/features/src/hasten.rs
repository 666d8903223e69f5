//! When a student stands in for the transformer.

use whyclust_context::{Context, Note, NoteKind, Setting};
use whyclust_texts::Distinct;

use crate::error::Result;
use crate::features::Features;

/// From so many distinct texts, a student that agrees so well with the transformer takes its place unasked.
const MANY_TEXTS: usize = 50_000;
const GOOD_AGREEMENT: f32 = 0.7;

/// What decides whether a fit takes a student.
#[derive(Debug, Clone, Copy)]
pub struct Haste {
    /// What the user has asked for, if anything.
    pub asked: Option<bool>,
    /// The distinct texts or clauses of the corpus.
    pub texts: usize,
    /// Whether tones are wanted, which suffer from a student.
    pub has_tone: bool,
    /// Whether the method is the one that students were measured with.
    pub is_default_method: bool,
}

impl Features {
    /// Puts a student of `sample` in the transformer's place, if that was asked for or saves much and loses little. A note
    /// says what came of a trial.
    pub fn hasten(&mut self, sample: &[Distinct], haste: Haste, context: &Context) -> Result<()> {
        let is_worth_a_trial = haste.texts >= MANY_TEXTS
            && !haste.has_tone
            && haste.is_default_method
            && self.recipe.plain_transformer().is_some();
        if !haste.asked.unwrap_or(is_worth_a_trial) {
            return Ok(());
        }
        let is_wanted = |agreement: f32| haste.asked.is_some() || agreement >= GOOD_AGREEMENT;
        let agreement = self.distil(sample, is_wanted, context)?;
        let measured = if agreement.is_nan() {
            "too few texts to measure their agreement".into()
        } else {
            format!("agreement {agreement:.2} on other texts")
        };
        let note = if is_wanted(agreement) {
            let tone =
                if haste.has_tone { " Tones are less exact, since it does not see word order." } else { "" };
            let text = format!(
                "Fast mode: the transformer read a sample, and a student of it reads all ({measured}).{tone}"
            );
            Note::new(NoteKind::Choice, text)
                .remedy(Setting::NoFast, "{} has the transformer read every text.")
        } else {
            let text =
                format!("The transformer reads every text, since a student of it did poorly ({measured}).");
            Note::new(NoteKind::Choice, text).remedy(Setting::Fast, "{} takes the student all the same.")
        };
        context.note(note);
        Ok(())
    }
}
