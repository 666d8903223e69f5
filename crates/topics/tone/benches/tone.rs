//! Learning the rule from texts of four clauses.

use ndarray::Array2;
use whyclust_tone::{Anchors, Clause, Rows, learn, phrases};

#[divan::bench(args = [1_000, 6_000], sample_count = 3)]
fn clauses(bencher: divan::Bencher, count: usize) {
    let noise = |rows: usize| {
        Array2::from_shape_fn((rows, 384), |(row, axis)| {
            ((row * row + rows) as f32 * axis as f32).sin() / 14.0
        })
    };
    let anchors = Anchors(noise(phrases().count()));
    let vectors = noise(count);
    let clauses: Vec<Clause> = (0..count).map(|row| Clause { row, contrasts: false }).collect();
    let texts: Vec<Vec<Clause>> = clauses.chunks_exact(4).map(<[Clause]>::to_vec).collect();
    let nouns = noise(100);
    bencher.bench(|| learn(Rows { anchors: &anchors, nouns: nouns.view(), clauses: vectors.view() }, &texts));
}

fn main() {
    divan::main();
}
