//! Whole texts or clauses.

use whyclust_context::{Context, Note, NoteKind, Setting, choices};
use whyclust_features::{Features, Result};
use whyclust_texts::{Corpus, Passages};

use crate::cutter::Cutter;
use crate::opinions::Opinions;

/// So many texts are looked at, and so many clauses of each.
const TEXTS: usize = 300;
const CLAUSES: usize = 4;
/// Feedback has several clauses in at least this share of its texts, and opinions of at least this strength.
const SEVERAL: f32 = 0.4;
const OPINIONATED: f32 = 0.35;
/// Fewer texts than this are read quicker than their clauses' topics.
const LEAST_TEXTS: usize = 50;
/// The most topics that clauses get unasked.
pub(crate) const MOST_TOPICS: usize = 30;

choices! {
    /// What gets a topic.
    Unit {
        /// Clauses for reviews, survey answers and other feedback; otherwise whole texts
        Auto = "auto",
        /// Each text gets one topic
        Text = "text",
        /// Each clause gets a topic, so a text can mention several
        Clause = "clause",
    }
}

/// A number of topics for so many clauses that a person can read, with room for some beside the `known` ones.
pub fn topics_for_clauses(clauses: usize, known: usize) -> usize {
    let usual = ((clauses as f64).sqrt() / 1.6).round().clamp(1.0, MOST_TOPICS as f64) as usize;
    usual.max(known + usual / 6)
}

impl Unit {
    /// Chooses for a corpus whose texts are each one passage, and says why.
    pub fn choose(whole: &Passages, features: &mut Features, context: &Context) -> Result<(Self, Note)> {
        let first = Corpus::from_texts(whole.units().texts().take(TEXTS).map(|text| text.text));
        let cut = Cutter { clauses: true, ignoring: None }.passages(first.into(), &features.stop);
        let texts = cut.corpus().distinct();
        let several = (0..texts).filter(|&text| cut.of(text).len() > 1).count() as f32 / texts as f32;
        let (unit, why) = if several < SEVERAL {
            (Self::Text, "most of these texts are a single statement")
        } else if texts < LEAST_TEXTS {
            (Self::Text, "there are few texts")
        } else if features.recipe.plain_transformer().is_none() {
            (Self::Text, "this model cannot tell whether they are feedback")
        } else {
            let clauses = (0..texts).flat_map(|text| cut.of(text).iter().take(CLAUSES)).map(|passage| cut.units().text(passage.unit()));
            let vectors = features.vectors(&Vec::from_iter(clauses), "reading a sample", context)?;
            let opinions = Opinions::embed(features, context)?;
            let strength = opinions.anchors.strength(vectors.dense_block());
            match strength >= OPINIONATED {
                true => (Self::Clause, "these texts read as feedback, and many make several points"),
                false => (Self::Text, "these texts do not read as feedback"),
            }
        };
        let (text, remedy) = match unit {
            Self::Clause => (format!("Each clause gets a topic: {why}."), "Set {} to text for one topic a text."),
            _ => (format!("Each whole text gets one topic: {why}."), "Set {} to clause for several."),
        };
        Ok((unit, Note::new(NoteKind::Choice, text).remedy(Setting::Unit, remedy)))
    }
}
