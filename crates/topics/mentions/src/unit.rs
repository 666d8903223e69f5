//! Whole texts or clauses.

use ndarray::ArrayView2;
use whyclust_context::{Context, Note, NoteKind, Setting, choices};
use whyclust_features::{Features, Result};
use whyclust_texts::{Corpus, Passages};

use crate::cutter::Cutter;
use crate::opinions::Opinions;

/// So many texts are looked at, and so many clauses of each.
const TEXTS: usize = 300;
const CLAUSES: usize = 4;
/// Feedback has several clauses in at least this share of its texts, and is at least this opinionated. The fewer texts have
/// several, the plainer their opinions must be.
const FEEDBACK: [(f32, f32); 2] = [(0.4, 0.36), (0.15, 0.65)];
/// The clauses of a text on one subject are nearer to each other than to this share of all clauses, and each step above it
/// counts so much against feedback.
const COHESION: (f32, f32) = (0.6, 1.5);
/// Fewer texts than this are read quicker than their clauses' topics.
const LEAST_TEXTS: usize = 50;
/// The most clusters that clauses are cut into unasked, and the most of them that stay subjects.
const MOST_CLUSTERS: usize = 36;
pub(crate) const MOST_SUBJECTS: usize = 30;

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
    let usual = (((clauses as f64).sqrt() / 1.4).round() as usize).clamp(1, MOST_CLUSTERS);
    usual.max(known + usual / 6)
}

/// For two clauses of one text, the mean share of all clauses that are farther from the first.
fn cohesion(x: ArrayView2<f32>, owners: &[usize]) -> f32 {
    let cosines = whyclust_regression::product(x, x.t());
    let pairs = (0..owners.len()).flat_map(|a| {
        (0..owners.len()).filter(move |&b| a != b && owners[a] == owners[b]).map(move |b| (a, b))
    });
    let farther = Vec::from_iter(
        pairs.map(|(a, b)| cosines.row(a).iter().filter(|&&other| other < cosines[[a, b]]).count()),
    );
    farther.iter().sum::<usize>() as f32 / (farther.len() * owners.len()).max(1) as f32
}

impl Unit {
    /// Chooses for a corpus whose texts are each one passage, and says why.
    pub fn choose(whole: &Passages, features: &mut Features, context: &Context) -> Result<(Self, Note)> {
        let first = Corpus::from_texts(whole.units().texts().take(TEXTS).map(|text| text.text));
        let cut = Cutter { clauses: true, ignoring: None }.passages(first.into(), &features.stop);
        let texts = cut.corpus().distinct();
        let several = (0..texts).filter(|&text| cut.of(text).len() > 1).count() as f32 / texts as f32;
        let (unit, why) = if FEEDBACK.iter().all(|&(least, _)| several < least) {
            (Self::Text, "most of these texts are a single statement")
        } else if texts < LEAST_TEXTS {
            (Self::Text, "there are few texts")
        } else if features.recipe.plain_transformer().is_none() {
            (Self::Text, "this model cannot tell whether they are feedback")
        } else {
            let clauses = (0..texts)
                .flat_map(|text| cut.of(text).iter().take(CLAUSES))
                .map(|passage| cut.units().text(passage.unit()));
            let vectors = features.vectors(&Vec::from_iter(clauses), "reading a sample", context)?;
            let owners = Vec::from_iter(
                (0..texts).flat_map(|text| std::iter::repeat_n(text, cut.of(text).len().min(CLAUSES))),
            );
            let strength = Opinions::embed(features, context)?.anchors.strength(vectors.dense_block());
            let score =
                strength - COHESION.1 * (cohesion(vectors.dense_block(), &owners) - COHESION.0).max(0.0);
            match FEEDBACK.iter().any(|&(least, opinionated)| several >= least && score >= opinionated) {
                true => (Self::Clause, "these texts read as feedback, and many make several points"),
                false => (Self::Text, "these texts do not read as feedback"),
            }
        };
        let (text, remedy) = match unit {
            Self::Clause => {
                (format!("Each clause gets a topic: {why}."), "Set {} to text for one topic a text.")
            }
            _ => (format!("Each whole text gets one topic: {why}."), "Set {} to clause for several."),
        };
        Ok((unit, Note::new(NoteKind::Choice, text).remedy(Setting::Unit, remedy)))
    }
}
