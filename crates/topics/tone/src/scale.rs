//! From the rule's scores to tones.

use whyclust_regression::sigmoid;

/// What a clause takes from the mean score of its text's other clauses, and from each of its neighbours.
const FROM_TEXT: f32 = 0.3;
const FROM_NEIGHBOR: f32 = 0.2;

/// A clause whose own score is smaller than this takes less of a side from its context.
const PLAIN_SCORE: f32 = 1.0;

/// What a question adds to the score of an answer that names something, on the side that it asks for.
pub const FROM_QUESTION: f32 = 4.0;

/// How much of a clause's score counts, from 0 to 1. It is little if the clause's `score` without its context takes no side,
/// or if the clause scores low by the rule of [`opinion`](crate::opinion).
pub fn conviction(score: f32, opinion: f32) -> f32 {
    (score.abs() / PLAIN_SCORE).min(1.0) * sigmoid(opinion)
}

/// The tone of a score, from -1 to 1.
pub fn tone(score: f32) -> f32 {
    (score / 3.0).tanh()
}

/// What the rest of a text adds to the score of each of its clauses. A clause that `contrasts`, as after "but", tends to
/// the opposite of the one before it.
pub fn context(scores: &[f32], contrasts: &[bool]) -> Vec<f32> {
    let sum: f32 = scores.iter().sum();
    let other_clauses = scores.len().saturating_sub(1).max(1) as f32;
    // The weight of the link between a clause and the one before it.
    let link = |clause: usize| if contrasts[clause] { -2.0 } else { 1.0 };
    let from_others = |clause: usize| {
        let before = if clause > 0 { link(clause) * scores[clause - 1] } else { 0.0 };
        let after = if clause + 1 < scores.len() { link(clause + 1) * scores[clause + 1] } else { 0.0 };
        FROM_TEXT * (sum - scores[clause]) / other_clauses + FROM_NEIGHBOR * (before + after)
    };
    (0..scores.len()).map(from_others).collect()
}
