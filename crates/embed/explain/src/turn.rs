//! Where a document turns from one subject to another.

use ndarray::Array2;

use crate::{Parts, Rule, Vector};

impl Rule {
    /// The word at which to cut a document in two, if the halves' best scores at the first level then exceed the whole's by
    /// more than `gain`. `x` is the document's vector, and a word for which `can_start` fails starts no half.
    pub fn turn(
        &self,
        parts: &Parts,
        x: &Vector,
        gain: f64,
        can_start: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let (level, words) = (&self.levels[0], parts.tokens.len() - 1);
        let (width, tokens) = (parts.dense.ncols(), parts.tokens[..words].iter().sum::<f32>());
        let mut scores: Array2<f32> = parts.dense.dot(&level.weights.slice(ndarray::s![.., ..width]).t());
        parts.sparse.iter().for_each(|entry| {
            scores.row_mut(entry.part).scaled_add(entry.value, &level.weights.column(width + entry.column))
        });
        scores /= x.length as f32;
        let shared =
            &scores.row(words) + &ndarray::Array1::from_iter(level.bias.iter().map(|&bias| bias as f32));
        (0..words).for_each(|word| scores.row_mut(word).scaled_add(parts.tokens[word] / tokens, &shared));
        scores.accumulate_axis_inplace(ndarray::Axis(0), |before, own| *own += before);

        let (all, best) = (scores.row(words.checked_sub(1)?), |scores: ndarray::ArrayView1<f32>| {
            scores.fold(f32::MIN, |best, &score| best.max(score))
        });
        let has_tokens = |at: usize| {
            [&parts.tokens[..at], &parts.tokens[at..words]].iter().all(|half| half.iter().sum::<f32>() > 0.0)
        };
        let cuts = (1..words)
            .filter(|&at| can_start(at) && has_tokens(at))
            .map(|at| (best(scores.row(at - 1)) + best((&all - &scores.row(at - 1)).view()), at));
        cuts.max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|(both, _)| f64::from(both - best(all)) > gain)
            .map(|(_, at)| at)
    }
}
