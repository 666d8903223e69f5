//! Whole texts or clauses.

use ndarray::ArrayView2;
use whyclust_context::{Context, Note, NoteKind, Setting, choices};
use whyclust_features::{Features, Result};
use whyclust_texts::{Clauses, Corpus, TextId};

use crate::cutter::Cutter;
use crate::opinions::Opinions;

/// So many texts are looked at, and so many clauses of each.
const SAMPLE_TEXTS: usize = 300;
const CLAUSES_PER_TEXT: usize = 4;

/// What a corpus must reach to count as feedback.
struct FeedbackTest {
    /// The least share of texts that have several clauses.
    several_clauses: f32,
    /// The least [`opinion_score`].
    opinion_score: f32,
}

/// Feedback passes one of these. The fewer texts have several clauses, the plainer their opinions must be.
const FEEDBACK_TESTS: [FeedbackTest; 2] = [
    FeedbackTest { several_clauses: 0.4, opinion_score: 0.36 },
    FeedbackTest { several_clauses: 0.15, opinion_score: 0.65 },
];
/// A [`cohesion`] above this shows texts that each keep to one subject.
const ONE_SUBJECT_COHESION: f32 = 0.6;
/// The excess, times this, counts against feedback.
const COHESION_PENALTY: f32 = 1.5;
/// In answers, at least this share of the texts have several clauses, half speak of their writer, and at most this share ask for something.
const SEVERAL_IN_ANSWERS: f32 = 0.12;
const MOST_REQUESTS: f32 = 0.2;
/// Most of them have no more words than this.
const ANSWER_WORDS: usize = 30;
const FIRST_PERSON: [&str; 8] = ["i", "my", "me", "we", "our", "i'm", "i've", "us"];
const REQUESTS: [&str; 5] = ["please", "how", "you", "your", "i'd"];
/// Fewer texts than this are read quicker than their clauses' topics.
const LEAST_TEXTS: usize = 50;
/// The most clusters that clauses are cut into unasked.
const MOST_CLUSTERS: usize = 42;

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

/// A number of topics for so many clauses that a person can read.
pub fn topics_for_clauses(clauses: usize) -> usize {
    (((clauses as f64).sqrt() / 1.4).round() as usize).clamp(1, MOST_CLUSTERS)
}

/// The kind of a corpus's texts, as far as it decides how they are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Genre {
    /// Opinions on one thing, often several in a text.
    Feedback,
    /// People tell of themselves, and some make several points.
    Answers,
    /// Anything else, with the reason for reading it whole.
    Other(&'static str),
}

impl Genre {
    /// Looks at a corpus whose texts are each one clause.
    pub fn of(whole: &Clauses, features: &mut Features, context: &Context) -> Result<Self> {
        let sample = Corpus::from_texts(whole.distinct().take(SAMPLE_TEXTS).map(|text| text.text));
        let sample = Cutter { by_clause: true, ..Cutter::default() }.cut(sample.into(), &features.stop);
        let several_clauses = share_of_texts(&sample, |text| sample.of(text).len() > 1);
        if several_clauses < SEVERAL_IN_ANSWERS {
            return Ok(Self::Other("most of these texts are a single statement"));
        }
        if sample.corpus().distinct() < LEAST_TEXTS {
            return Ok(Self::Other("there are few texts"));
        }
        if features.recipe.plain_transformer().is_none() {
            return Ok(Self::Other("this model cannot tell whether they are feedback"));
        }
        let score = opinion_score(&sample, features, context)?;
        let passes =
            |test: &FeedbackTest| several_clauses >= test.several_clauses && score >= test.opinion_score;
        Ok(if FEEDBACK_TESTS.iter().any(passes) {
            Self::Feedback
        } else if are_answers(&sample) {
            Self::Answers
        } else {
            Self::Other("these texts do not read as feedback")
        })
    }

    /// The unit that suits it, and a note that says why.
    pub fn unit(self) -> (Unit, Note) {
        let (unit, message) = match self {
            Self::Feedback => (Unit::Clause, "these texts read as feedback, and many make several points"),
            Self::Answers => (
                Unit::Clause,
                "these texts read as answers to an open question, and some make several points",
            ),
            Self::Other(reason) => (Unit::Text, reason),
        };
        let (opening, remedy) = match unit {
            Unit::Clause => ("Each clause gets a topic", "Set {} to text for one topic a text."),
            _ => ("Each whole text gets one topic", "Set {} to clause for several."),
        };
        (unit, Note::new(NoteKind::Choice, format!("{opening}: {message}.")).remedy(Setting::Unit, remedy))
    }
}

fn share_of_texts(sample: &Clauses, test: impl Fn(TextId) -> bool) -> f32 {
    let corpus = sample.corpus();
    corpus.ids().filter(|&text| test(text)).count() as f32 / corpus.distinct() as f32
}

/// Whether English texts are short statements about their writers. Requests and posts each keep to one subject.
fn are_answers(sample: &Clauses) -> bool {
    let corpus = sample.corpus();
    let has_any = |text: TextId, list: &[&str]| corpus.text(text).terms().any(|term| list.contains(&term));
    let is_request_or_post =
        |text: TextId| corpus.text(text).text.contains(['?', '#']) || has_any(text, &REQUESTS);
    share_of_texts(sample, |text| has_any(text, &FIRST_PERSON)) > 0.5
        && share_of_texts(sample, is_request_or_post) <= MOST_REQUESTS
        && share_of_texts(sample, |text| corpus.text(text).words.len() <= ANSWER_WORDS) > 0.5
}

/// How opinionated a sample's clauses are, less a penalty if its texts each keep to one subject.
fn opinion_score(sample: &Clauses, features: &mut Features, context: &Context) -> Result<f32> {
    let mut clauses = Vec::new();
    let mut text_of_clause = Vec::new();
    for text in sample.corpus().ids() {
        for clause in sample.of(text).iter().take(CLAUSES_PER_TEXT) {
            clauses.push(sample.get(clause.id()));
            text_of_clause.push(text);
        }
    }
    let vectors = features.vectors(&clauses, "reading a sample", context)?;
    let strength = Opinions::embed(features, context)?.anchors.strength(vectors.dense_block());
    let excess = (cohesion(vectors.dense_block(), &text_of_clause) - ONE_SUBJECT_COHESION).max(0.0);
    Ok(strength - COHESION_PENALTY * excess)
}

/// For two clauses of one text, the mean share of all clauses that are farther from the first than the second is.
fn cohesion(vectors: ArrayView2<f32>, text_of_clause: &[TextId]) -> f32 {
    let cosines = whyclust_regression::product(vectors, vectors.t());
    let clause_count = text_of_clause.len();
    let mut pairs = 0;
    let mut farther = 0;
    for first in 0..clause_count {
        for second in 0..clause_count {
            if first != second && text_of_clause[first] == text_of_clause[second] {
                let cosine = cosines[[first, second]];
                farther += cosines.row(first).iter().filter(|&&other| other < cosine).count();
                pairs += 1;
            }
        }
    }
    farther as f32 / (pairs * clause_count).max(1) as f32
}
