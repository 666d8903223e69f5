//! Fitting the rule, and explaining texts with it.

use divan::Bencher;
use ndarray::Array2;
use whyclust_explain::{Discriminant, Parts, Rule, Vectors};

fn corpus(n: usize) -> (Vectors, Vec<usize>) {
    let value =
        |(i, j): (usize, usize)| (((i % 50 * j) as f32).sin() + ((i * 7 + j * j) as f32).cos()) / 20.0;
    let vectors = Vectors::dense(Array2::from_shape_fn((n, 384), value));
    let labels = (0..n).map(|i| i % 50).collect();
    (vectors, labels)
}

#[divan::bench(args = [2_000, 20_000], sample_count = 3)]
fn fit(bencher: Bencher, n: usize) {
    let (vectors, labels) = corpus(n);
    bencher.bench(|| Rule::fit(&vectors, &labels, &Discriminant::default()));
}

#[divan::bench(args = [10, 500])]
fn explain(bencher: Bencher, words: usize) {
    let (vectors, labels) = corpus(1_000);
    let rule = Rule::fit(&vectors, &labels, &Discriminant::default()).expect("the labels are valid");
    let (word_vectors, _) = corpus(words + 1);
    let parts = Parts::dense(word_vectors.dense_block().to_owned(), vec![1.0; words + 1]);
    bencher.bench(|| {
        let x = parts.vector();
        rule.contest(&x, None, None).map(|contest| parts.attribute(&x, &contest.direction))
    });
}

fn main() {
    divan::main();
}
