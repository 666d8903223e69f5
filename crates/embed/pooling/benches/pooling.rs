//! Learning and applying idf weights and averaged vectors on texts of 12 words.

use whyclust_pooling::{Reweighting, WordVectors};

#[divan::bench(args = [2_000, 20_000], sample_count = 3)]
fn learn_and_apply(texts: usize) -> Reweighting {
    let words: Vec<String> = (0..5_000).map(|word| word.to_string()).collect();
    let terms = |text: usize| (1..13).map(|word| &*words[text * word % 5_000]).collect::<Vec<_>>();
    let parts = ndarray::Array2::ones((13, 384));
    let mut reweighting = Reweighting::new(true, WordVectors::Averaged);
    for text in 0..texts {
        reweighting.learn(&terms(text), parts.view());
    }
    for text in 0..texts {
        reweighting.apply(&terms(text), &mut parts.clone(), &mut [1.0; 13]);
    }
    reweighting
}

fn main() {
    divan::main();
}
