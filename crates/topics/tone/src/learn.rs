//! Refining the phrases' direction on a corpus.

use std::iter::repeat_n;

use ndarray::{Array1, ArrayView2, Axis, concatenate};
use whyclust_regression::{Linear, logistic};

use crate::phrases::Anchors;
use crate::scale::context;

/// How often the rule labels the corpus and is fitted again.
const ROUNDS: usize = 6;
/// The share of each side that is clear enough to learn from.
const CLEAREST: f32 = 0.5;
/// The weights in the regression: of a clause, of an opinion among the phrases, and of a neutral phrase.
const CLAUSE_WEIGHT: f32 = 3.0;
const OPINION_WEIGHT: f32 = 4.0;
const NEUTRAL_WEIGHT: f32 = 40.0;
/// That of a noun of the corpus. These keep the rule from taking a subject that is mostly praised for praise.
const NOUN_WEIGHT: f32 = 10.0;
/// A clause counts as an opinion unless it is this far on the side of plain statements.
const BENEFIT_OF_DOUBT: f32 = 1.5;
/// The rule already knows a clause's own words, so in learning the rest of the text counts so many times as much.
const CONTEXT_IN_LEARNING: f32 = 1.75;
/// The rarer side counts as much as the other, but no clause of it for more than this many.
const MOST_BALANCE: f32 = 4.0;
/// The regression's targets: the probability of praise.
const PRAISE: f32 = 1.0;
const COMPLAINT: f32 = 0.0;
const NEITHER: f32 = 0.5;

/// One clause of a text.
#[derive(Debug, Clone, Copy)]
pub struct Clause {
    /// The row of its vector.
    pub row: usize,
    /// Whether a word like "but" sets it against the clause before.
    pub contrasts: bool,
}

/// A clause with the score that the rule and its context give it.
struct Scored {
    row: usize,
    score: f32,
}

/// A clause to learn from.
struct Example {
    row: usize,
    target: f32,
    weight: f32,
}

/// What the rule of a corpus is learnt from. Each row is a unit vector, with any further features beside it.
#[derive(Debug, Clone, Copy)]
pub struct Rows<'a> {
    /// The phrases.
    pub anchors: &'a Anchors,
    /// The corpus's common nouns, which take no side by themselves.
    pub nouns: ArrayView2<'a, f32>,
    /// Some of its clauses.
    pub clauses: ArrayView2<'a, f32>,
}

/// The rule for a corpus, from some of its texts. No label or rating is used: the rule starts from the phrases, and is
/// fitted again and again to the clauses that it is surest of.
pub fn learn(material: Rows, texts: &[Vec<Clause>]) -> Linear {
    let mut rule = fit(material, &[]);
    for _ in 0..ROUNDS {
        let examples = clearest(&rule.scores(material.clauses), texts);
        rule = fit(material, &examples);
    }
    rule
}

/// The logistic regression on all phrases and nouns, and some clauses.
fn fit(Rows { anchors, nouns, clauses }: Rows, examples: &[Example]) -> Linear {
    let [positive, negative, neutral] = anchors.sides();
    let mut targets = Vec::new();
    let mut weights = Vec::new();
    for (side, target, weight) in [
        (positive, PRAISE, OPINION_WEIGHT),
        (negative, COMPLAINT, OPINION_WEIGHT),
        (neutral, NEITHER, NEUTRAL_WEIGHT),
        (nouns, NEITHER, NOUN_WEIGHT),
    ] {
        targets.extend(repeat_n(target, side.nrows()));
        weights.extend(repeat_n(weight, side.nrows()));
    }
    targets.extend(examples.iter().map(|example| example.target));
    weights.extend(examples.iter().map(|example| example.weight));

    let rows: Vec<usize> = examples.iter().map(|example| example.row).collect();
    let inputs = concatenate![Axis(0), anchors.0, nouns, clauses.select(Axis(0), &rows)];
    logistic(inputs.view(), Array1::from(targets).view(), Array1::from(weights).view())
}

/// The rule that is positive for an opinion of either side, and negative for a plain statement, or for a non-answer such
/// as those whose unit vectors are given.
pub fn opinion(anchors: &Anchors, non_answers: ArrayView2<f32>) -> Linear {
    let inputs = concatenate![Axis(0), anchors.0, non_answers];
    let [positive, negative, _] = anchors.sides();
    let total = inputs.nrows();
    let opinions = positive.nrows() + negative.nrows();
    let targets = Array1::from_shape_fn(total, |row| f32::from(row < opinions));
    // Both classes weigh the same in all.
    let weights = targets.mapv(|target| {
        let class_size = if target > 0.0 { opinions } else { total - opinions };
        5.0 * total as f32 / class_size as f32
    });
    let rule = logistic(inputs.view(), targets.view(), weights.view());
    Linear { bias: rule.bias + BENEFIT_OF_DOUBT, ..rule }
}

/// The clearest complaints, then the clearest praise.
fn clearest(scores: &Array1<f32>, texts: &[Vec<Clause>]) -> Vec<Example> {
    let mut scored = scores_in_context(scores, texts);
    scored.sort_by(|a, b| a.score.total_cmp(&b.score));
    let (complaints, praise) = scored.split_at(scored.partition_point(|clause| clause.score < 0.0));
    let kept = |side: &[Scored]| (CLEAREST * side.len() as f32) as usize;
    let complaints = &complaints[..kept(complaints)];
    let praise = &praise[praise.len() - kept(praise)..];

    let half = (complaints.len() + praise.len()) as f32 / 2.0;
    let mut examples = Vec::new();
    for (side, target) in [(complaints, COMPLAINT), (praise, PRAISE)] {
        let weight = CLAUSE_WEIGHT * (half / side.len() as f32).min(MOST_BALANCE);
        examples.extend(side.iter().map(|clause| Example { row: clause.row, target, weight }));
    }
    examples
}

fn scores_in_context(scores: &Array1<f32>, texts: &[Vec<Clause>]) -> Vec<Scored> {
    let mut scored = Vec::new();
    for clauses in texts {
        let alone: Vec<f32> = clauses.iter().map(|clause| scores[clause.row]).collect();
        let contrasts: Vec<bool> = clauses.iter().map(|clause| clause.contrasts).collect();
        for (clause, from_context) in clauses.iter().zip(context(&alone, &contrasts)) {
            scored.push(Scored {
                row: clause.row,
                score: scores[clause.row] + CONTEXT_IN_LEARNING * from_context,
            });
        }
    }
    scored
}
