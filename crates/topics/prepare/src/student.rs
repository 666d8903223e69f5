//! When a student stands in for the transformer.

use whyclust_context::{Context, Note, NoteKind, Setting};
use whyclust_features::{Lesson, Teaching};
use whyclust_glossary::{percent, with_commas};
use whyclust_methods::Method;
use whyclust_model::Result;
use whyclust_space::Space;
use whyclust_texts::Distinct;

use crate::exam::{Marks, examine};
use crate::options::Options;
use crate::prepare::Prepared;

/// From so many distinct texts a student is tried unasked. With fewer it would save a few seconds at most.
const MANY_TEXTS: usize = 10_000;
/// The same for other models than the default English one. Their tables of tokens can take minutes to make, once.
const MANY_TEXTS_FOR_OTHER_MODELS: usize = 50_000;
/// It is examined on so many texts that it was not taught, and not at all in a corpus of less than five times that.
const HELD_OUT: usize = 600;
/// A second lesson has twice the texts of the first, and at most so many. The time of a lesson grows with their cube.
const LONGEST_LESSON: usize = 6_000;

/// A student that has yet to show that it gives the transformer's topics.
pub(crate) struct Trial {
    lesson: Lesson,
    is_first: bool,
}

fn note_on_student(text: &str) -> Note {
    let text =
        format!("Fast mode: the transformer read a sample, and a student of it reads all texts.{text}");
    Note::new(NoteKind::Choice, text).remedy(Setting::NoFast, "{} has the transformer read every text.")
}

impl Prepared {
    /// Puts a student in the transformer's place, if that was asked for, or would save much and can be examined.
    pub(crate) fn try_student(&mut self, options: &Options, context: &Context) -> Result<()> {
        let has_tone = self.cutter.by_clause || options.tone || self.asks_for_tone();
        let can_be_examined = !has_tone
            && options.known.is_empty()
            && options.clustering.method == Method::Diffusion
            && self.sample >= 5 * HELD_OUT;
        let recipe = &self.features.recipe;
        let many = if recipe.is_english_only() { MANY_TEXTS } else { MANY_TEXTS_FOR_OTHER_MODELS };
        let is_worth_a_trial =
            can_be_examined && self.clauses.count() >= many && recipe.plain_transformer().is_some();
        if !options.fast.unwrap_or(is_worth_a_trial) {
            return Ok(());
        }
        if can_be_examined {
            let lesson = self.teach(Teaching { taught: None, held_out: HELD_OUT }, context)?;
            self.trial = Some(Trial { lesson, is_first: true });
            return Ok(());
        }
        self.teach(Teaching::default(), context)?;
        self.features.keep_student();
        let on_tone = if has_tone { " Tones are less exact, since it does not see word order." } else { "" };
        context.note(note_on_student(on_tone));
        Ok(())
    }

    fn teach(&mut self, teaching: Teaching, context: &Context) -> Result<Lesson> {
        let sample: Vec<Distinct> = self.clauses.distinct().take(self.sample).collect();
        Ok(self.features.distil(&sample, teaching, context)?)
    }

    /// Whether the clusters of a space can stand. If not, the embedder is now a better taught student, or the transformer.
    pub(crate) fn approves(
        &mut self,
        space: &Space,
        labels: &[Option<usize>],
        options: &Options,
        context: &Context,
    ) -> Result<bool> {
        let Some(Trial { lesson, is_first }) = self.trial.take() else { return Ok(true) };
        let eraser = &self.features.recipe.eraser;
        let Marks { agreement, has_passed, is_promising } =
            context.stage("examining the student", || examine(&lesson, eraser, space, labels, options))?;
        let measured =
            format!("{} of {} texts that it was not taught", percent(agreement), with_commas(HELD_OUT));
        if has_passed || options.fast.is_some() {
            self.features.keep_student();
            let doubt = if has_passed { "" } else { ", which is too few to rely on" };
            context.note(note_on_student(&format!(" It gave the transformer's topic to {measured}{doubt}.")));
            return Ok(true);
        }
        self.dismiss_student();
        let taught = LONGEST_LESSON.min(2 * lesson.taught);
        // A student that needs more than a quarter of the texts saves too little.
        if is_first && is_promising && 4 * taught <= self.sample {
            let teaching = Teaching { taught: Some(taught), held_out: HELD_OUT };
            let lesson = context.stage("embedding", || self.teach(teaching, context))?;
            self.trial = Some(Trial { lesson, is_first: false });
        } else {
            let text = format!(
                "The transformer reads every text, since a quick student of it found other topics (the same for {measured})."
            );
            context.note(
                Note::new(NoteKind::Choice, text).remedy(Setting::Fast, "{} takes the student all the same."),
            );
        }
        Ok(false)
    }
}
