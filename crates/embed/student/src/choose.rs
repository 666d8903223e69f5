//! Which texts the transformer reads.

use rayon::prelude::*;

/// Texts are chosen in so many rounds, each of which knows what the earlier ones cover.
const ROUNDS: usize = 20;
/// Each round looks at one in so many texts, which keeps it from taking many alike.
const STRIDE: usize = 4;
/// A text costs as much as its tokens and so many more.
const OVERHEAD_TOKENS: usize = 4;

/// How many texts have each of `vocabulary` tokens.
pub(crate) fn text_counts(texts: &[Vec<u32>], vocabulary: usize) -> Vec<u32> {
    let mut counts = vec![0; vocabulary];
    let mut last_text = vec![None; vocabulary];
    for (index, text) in texts.iter().enumerate() {
        for &token in text {
            let is_new_in_text = last_text[token as usize].replace(index) != Some(index);
            counts[token as usize] += u32::from(is_new_in_text);
        }
    }
    counts
}

/// About `count` of the texts, which have many tokens that are common in the corpus and rare among the others chosen.
pub fn choose(texts: &[Vec<u32>], count: usize) -> Vec<usize> {
    if count >= texts.len() {
        return (0..texts.len()).collect();
    }
    let mut coverage = Coverage::new(texts);
    let mut is_chosen = vec![false; texts.len()];
    for round in 0..ROUNDS {
        let mut gains: Vec<(usize, f32)> = (round % STRIDE..texts.len())
            .into_par_iter()
            .step_by(STRIDE)
            .filter(|&index| !is_chosen[index])
            .map(|index| (index, coverage.gain(&texts[index])))
            .collect();
        gains.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        for (index, _) in gains.into_iter().take(count.div_ceil(ROUNDS)) {
            is_chosen[index] = true;
            coverage.add(&texts[index]);
        }
    }
    (0..texts.len()).filter(|&index| is_chosen[index]).collect()
}

/// How well the texts chosen so far cover each token.
struct Coverage {
    /// What it is worth to learn the token: the root of the number of other texts that have it.
    worth: Vec<f32>,
    /// One more than its occurrences in the chosen texts.
    seen: Vec<f32>,
}

impl Coverage {
    fn new(texts: &[Vec<u32>]) -> Self {
        let vocabulary = texts.iter().flatten().max().map_or(0, |&last| last as usize + 1);
        let counts = text_counts(texts, vocabulary);
        let worth = counts.into_iter().map(|count| (count.saturating_sub(1) as f32).sqrt()).collect();
        Self { worth, seen: vec![1.0; vocabulary] }
    }

    /// What choosing a text would add, for each token that the transformer has to read.
    fn gain(&self, text: &[u32]) -> f32 {
        let mut tokens = text.to_vec();
        tokens.sort_unstable();
        tokens.dedup();
        let sum: f32 =
            tokens.iter().map(|&token| self.worth[token as usize] / self.seen[token as usize].powi(2)).sum();
        sum / (text.len() + OVERHEAD_TOKENS) as f32
    }

    fn add(&mut self, text: &[u32]) {
        for &token in text {
            self.seen[token as usize] += 1.0;
        }
    }
}
