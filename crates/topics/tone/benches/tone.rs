//! Learning the rule from texts of four clauses.

use ndarray::Array2;
use whyclust_tone::{Anchors, Clause, learn, phrases};

#[divan::bench(args = [1_000, 6_000], sample_count = 3)]
fn clauses(bencher: divan::Bencher, count: usize) {
    let noise = |rows: usize| {
        Array2::from_shape_fn((rows, 384), |(row, axis)| {
            ((row * row + rows) as f32 * axis as f32).sin() / 14.0
        })
    };
    let (anchors, x) = (Anchors(noise(phrases().count())), noise(count));
    let texts: Vec<Vec<Clause>> = (0..count / 4)
        .map(|text| (0..4).map(|at| Clause { row: 4 * text + at, contrasts: false }).collect())
        .collect();
    bencher.bench(|| learn(&anchors, x.view(), &texts));
}

fn main() {
    divan::main();
}
