//! Which texts the transformer reads.

use rayon::prelude::*;

const ROUNDS: usize = 20;
/// Each round looks at one in so many texts, which keeps it from taking many alike.
const STRIDE: usize = 4;

/// How many texts have each of `vocabulary` tokens.
pub(crate) fn holders(texts: &[Vec<u32>], vocabulary: usize) -> Vec<u32> {
    let (mut holders, mut last) = (vec![0; vocabulary], vec![usize::MAX; vocabulary]);
    for (at, token) in
        texts.iter().enumerate().flat_map(|(at, text)| text.iter().map(move |&token| (at, token as usize)))
    {
        holders[token] += u32::from(std::mem::replace(&mut last[token], at) != at);
    }
    holders
}

/// About `count` of the texts, which have many tokens that are common in the corpus and rare among the others chosen.
pub fn choose(texts: &[Vec<u32>], count: usize) -> Vec<usize> {
    if count >= texts.len() {
        return (0..texts.len()).collect();
    }
    let vocabulary = texts.iter().flatten().max().map_or(0, |&last| last as usize + 1);
    let worth: Vec<f32> = holders(texts, vocabulary)
        .into_iter()
        .map(|holders| (holders.saturating_sub(1) as f32).sqrt())
        .collect();
    let (mut seen, mut is_chosen) = (vec![1.0f32; vocabulary], vec![false; texts.len()]);
    for round in 0..ROUNDS {
        let gain = |at: usize| {
            let mut tokens = texts[at].clone();
            tokens.sort_unstable();
            tokens.dedup();
            let sum: f32 =
                tokens.iter().map(|&token| worth[token as usize] / seen[token as usize].powi(2)).sum();
            (sum / (texts[at].len() + 4) as f32, at)
        };
        let open = (round % STRIDE..texts.len()).into_par_iter().step_by(STRIDE).filter(|&at| !is_chosen[at]);
        let mut gains: Vec<(f32, usize)> = open.map(gain).collect();
        gains.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, at) in gains.into_iter().take(count.div_ceil(ROUNDS)) {
            is_chosen[at] = true;
            texts[at].iter().for_each(|&token| seen[token as usize] += 1.0);
        }
    }
    (0..texts.len()).filter(|&at| is_chosen[at]).collect()
}
