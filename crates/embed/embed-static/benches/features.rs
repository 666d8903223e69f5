//! Tf-idf on generated texts of 20 words.

use divan::Bencher;
use whyclust_embed_static::{Vectorizer, Weighting};

#[divan::bench(args = [1_000, 20_000], sample_count = 5)]
fn fit_and_transform(bencher: Bencher, count: usize) {
    // Low word numbers come up more often than high ones.
    let word = |place: usize| format!("word{} ", place * 7919 % 20_011 % (1 + place % 20 * 1000));
    let texts: Vec<String> = (0..count).map(|text| (20 * text..20 * text + 20).map(word).collect()).collect();
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    bencher.bench(|| Vectorizer::fit(&texts, Weighting::TfIdf).unwrap().transform(&texts));
}

fn main() {
    divan::main();
}
