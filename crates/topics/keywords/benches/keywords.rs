//! Keywords and coherence on generated documents of 30 words, at two sizes.

use std::iter::repeat_with;

use divan::Bencher;
use rand::{Rng, SeedableRng};
use whyclust_keywords::{Config, Counts, Token, Weighting};

fn main() {
    divan::main();
}

/// Zipf-like words from a vocabulary of 50,000; the 100 commonest have two digits or fewer.
fn documents(count: usize) -> Vec<String> {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let mut word = || format!("{} ", 50_000f64.powf(rng.r#gen()) as usize);
    (0..count).map(|_| repeat_with(&mut word).take(30).collect()).collect()
}

#[divan::bench(args = [20_000, 200_000], sample_count = 3)]
fn keywords(bencher: Bencher, count: usize) {
    let documents = documents(count);
    bencher.bench(|| {
        let mut counts = Counts::new(Config::default());
        for (index, text) in documents.iter().enumerate() {
            let tokens =
                text.split_whitespace().map(|term| Token { term, stop: term.len() <= 2, joined: true });
            counts.add(index % 20, &tokens.collect::<Vec<_>>());
        }
        counts.keywords(&Weighting::default(), 50)
    });
}

#[divan::bench(args = [20_000, 200_000], sample_count = 3)]
fn coherence(bencher: Bencher, count: usize) {
    let texts = documents(count);
    let documents: Vec<Vec<&str>> = texts.iter().map(|text| text.split_whitespace().collect()).collect();
    let topics: Vec<Vec<&str>> = documents[..20].iter().map(|words| words[..10].to_vec()).collect();
    bencher.bench(|| whyclust_keywords::coherence(&documents, &topics));
}
