//! Refining the phrases' direction on a corpus.

use ndarray::{Array1, ArrayView2, Axis, concatenate};
use whyclust_regression::{Linear, logistic};

use crate::phrases::Anchors;
use crate::scale::context;

const ROUNDS: usize = 6;
/// The share of each side that is clear enough to learn from.
const CLEAREST: f32 = 0.5;
/// The importance of a clause, of an opinion among the phrases, and of a neutral phrase.
const CLAUSE: f32 = 3.0;
const OPINION: f32 = 4.0;
const NEUTRAL: f32 = 40.0;
/// The rarer side counts as much as the other, but no clause of it for more than this many.
const MOST_BALANCE: f32 = 4.0;

/// One clause of a text.
#[derive(Debug, Clone, Copy)]
pub struct Clause {
    /// The row of its vector.
    pub row: usize,
    /// Whether a word like "but" sets it against the clause before.
    pub contrasts: bool,
}

/// The rule for a corpus, from some of its texts and their clauses' unit vectors. No label or rating is used.
pub fn learn(anchors: &Anchors, x: ArrayView2<f32>, texts: &[Vec<Clause>]) -> Linear {
    let [positive, negative, neutral] = anchors.sides().map(|side| side.nrows());
    let sides = [(positive, 1.0, OPINION), (negative, 0.0, OPINION), (neutral, 0.5, NEUTRAL)];
    let fit = |taught: &[(usize, f32, f32)]| {
        let rows = x.select(Axis(0), &Vec::from_iter(taught.iter().map(|&(row, ..)| row)));
        let known =
            sides.iter().flat_map(|&(count, target, weight)| std::iter::repeat_n((target, weight), count));
        let (targets, weights): (Vec<f32>, Vec<f32>) =
            known.chain(taught.iter().map(|&(_, target, weight)| (target, weight))).unzip();
        logistic(
            concatenate![Axis(0), anchors.0, rows].view(),
            Array1::from(targets).view(),
            Array1::from(weights).view(),
        )
    };
    (0..ROUNDS).fold(fit(&[]), |rule, _| fit(&clearest(&rule.scores(x), texts)))
}

/// The rule that is positive for an opinion of either side, and negative for a plain statement, or for a non-answer such
/// as those whose unit vectors are given.
pub fn opinion(anchors: &Anchors, non_answers: ArrayView2<f32>) -> Linear {
    let x = concatenate![Axis(0), anchors.0, non_answers];
    let (all, neutral) = (x.nrows(), anchors.sides()[2].nrows() + non_answers.nrows());
    let targets = Array1::from_shape_fn(all, |row| f32::from(row < all - neutral));
    let weights =
        targets.mapv(|target| 5.0 * all as f32 / if target > 0.0 { all - neutral } else { neutral } as f32);
    logistic(x.view(), targets.view(), weights.view())
}

/// The clearest clauses of each side, with their targets and weights.
fn clearest(scores: &Array1<f32>, texts: &[Vec<Clause>]) -> Vec<(usize, f32, f32)> {
    let mut judged: Vec<(f32, usize)> = Vec::new();
    for clauses in texts {
        let (own, contrasts): (Vec<f32>, Vec<bool>) =
            clauses.iter().map(|clause| (scores[clause.row], clause.contrasts)).unzip();
        // The rule already knows a clause's own words; what it can learn from is the rest of the text.
        judged.extend(
            (own.iter().zip(context(&own, &contrasts)).zip(clauses))
                .map(|((own, around), clause)| (own + 2.0 * around, clause.row)),
        );
    }
    judged.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (low, high) = judged.split_at(judged.partition_point(|&(score, _)| score < 0.0));
    let kept = |side: &[(f32, usize)]| (CLEAREST * side.len() as f32) as usize;
    let (low, high) = (&low[..kept(low)], &high[high.len() - kept(high)..]);
    let half = (low.len() + high.len()) as f32 / 2.0;
    let side = |side: &[(f32, usize)], target: f32| {
        let weight = CLAUSE * (half / side.len() as f32).min(MOST_BALANCE);
        Vec::from_iter(side.iter().map(|&(_, row)| (row, target, weight)))
    };
    [side(low, 0.0), side(high, 1.0)].concat()
}
