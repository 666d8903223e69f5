//! From the rule's scores to tones.

/// What a clause takes from the mean score of its text's other clauses, and from each of its neighbours.
const FROM_TEXT: f32 = 0.3;
const FROM_NEIGHBOR: f32 = 0.2;
/// A tone of this size or less is no opinion.
const NEUTRAL: f32 = 0.25;

/// A clause whose own score is smaller than this takes less of a side from its context.
const PLAIN_SCORE: f32 = 1.0;

/// How much of a clause's score counts, from 0 to 1: little if its `own` words take no side, or if it scores low by the rule
/// of [`opinion`](crate::opinion).
pub fn conviction(own: f32, opinion: f32) -> f32 {
    (own.abs() / PLAIN_SCORE).min(1.0) / (1.0 + (-opinion).exp())
}

/// The tone of a score, from -1 to 1.
pub fn tone(score: f32) -> f32 {
    (score / 3.0).tanh()
}

/// What the rest of a text adds to the score of each of its clauses. A clause that `contrasts`, as after "but", tends to
/// the opposite of the one before it.
pub fn context(scores: &[f32], contrasts: &[bool]) -> Vec<f32> {
    let (sum, others) = (scores.iter().sum::<f32>(), scores.len().saturating_sub(1).max(1) as f32);
    let link = |later: usize, neighbor: usize| if contrasts[later] { -2.0 } else { 1.0 } * scores[neighbor];
    let around = |at: usize| {
        let before = if at > 0 { link(at, at - 1) } else { 0.0 };
        let after = if at + 1 < scores.len() { link(at + 1, at + 1) } else { 0.0 };
        FROM_TEXT * (sum - scores[at]) / others + FROM_NEIGHBOR * (before + after)
    };
    (0..scores.len()).map(around).collect()
}

/// What a tone counts as.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// Praise.
    Positive,
    /// A complaint.
    Negative,
    /// No opinion, or as much of one as of the other.
    Neutral,
}

impl Class {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Positive, Self::Negative, Self::Neutral];

    /// The class of a tone, or of a sum of tones.
    pub fn of(tone: f32) -> Self {
        match tone {
            _ if tone > NEUTRAL => Self::Positive,
            _ if tone < -NEUTRAL => Self::Negative,
            _ => Self::Neutral,
        }
    }

    /// `positive`, `negative` or `neutral`.
    pub fn name(self) -> &'static str {
        ["positive", "negative", "neutral"][self as usize]
    }

    /// The class of a name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|class| class.name() == name)
    }

    /// The tone that stands for it: 1, -1 or 0.
    pub fn tone(self) -> f32 {
        [1.0, -1.0, 0.0][self as usize]
    }
}
