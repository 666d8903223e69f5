//! Where a text turns from one subject to another.

use ndarray::{Array1, Array2, ArrayView1, Axis, s};

use crate::{Level, Parts, Rule, Vector};

impl Rule {
    /// The word at which to cut a text in two, if the halves' best scores at the first level then exceed the whole's by
    /// more than `gain`. `x` is the text's vector, and a word for which `can_start` fails starts no half. The time is
    /// linear in the words.
    pub fn turn(
        &self,
        parts: &Parts,
        x: &Vector,
        gain: f64,
        can_start: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let words = parts.tokens.len() - 1;
        // Each half needs a word that the embedder has read.
        let first_read = parts.tokens[..words].iter().position(|&tokens| tokens > 0.0)?;
        let last_read = parts.tokens[..words].iter().rposition(|&tokens| tokens > 0.0)?;
        let mut cuts = (first_read + 1..=last_read).filter(|&cut| can_start(cut)).peekable();
        // Many clauses have no such word, and need no scores.
        cuts.peek()?;

        let running_scores = running_scores(&self.levels[0], parts, x);
        let whole = running_scores.row(words - 1);
        let score_of_halves = |cut: usize| {
            let first_half = running_scores.row(cut - 1);
            let second_half = &whole - &first_half;
            highest(first_half) + highest(second_half.view())
        };
        let (cut, score) =
            cuts.map(|cut| (cut, score_of_halves(cut))).max_by(|(_, a), (_, b)| a.total_cmp(b))?;
        (f64::from(score - highest(whole)) > gain).then_some(cut)
    }
}

/// A row for each word: what the words up to and including it add to each piece's score. The bias and the rest of the
/// text are shared out among the words by token count, so the last word's row is the whole text's scores.
fn running_scores(level: &Level, parts: &Parts, x: &Vector) -> Array2<f32> {
    let words = parts.tokens.len() - 1;
    let dense_width = parts.dense.ncols();
    let mut scores: Array2<f32> = parts.dense.dot(&level.weights.slice(s![.., ..dense_width]).t());
    for entry in &parts.sparse {
        let weights = level.weights.column(dense_width + entry.column);
        scores.row_mut(entry.part).scaled_add(entry.value, &weights);
    }
    scores /= x.length as f32;

    let bias: Array1<f32> = level.bias.iter().map(|&bias| bias as f32).collect();
    let shared = &scores.row(words) + &bias;
    let tokens: f32 = parts.tokens[..words].iter().sum();
    for word in 0..words {
        scores.row_mut(word).scaled_add(parts.tokens[word] / tokens, &shared);
    }
    scores.accumulate_axis_inplace(Axis(0), |before, score| *score += before);
    scores
}

fn highest(scores: ArrayView1<f32>) -> f32 {
    scores.fold(f32::MIN, |best, &score| best.max(score))
}
