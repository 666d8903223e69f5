//! Choosing the leaders of one topic.

use ndarray::Array2;
use whyclust_statements::{Leaders, Saying};

#[divan::bench(args = [300, 1500])]
fn leaders(bencher: divan::Bencher, count: usize) {
    let vectors =
        Array2::from_shape_fn((count, 384), |(row, axis)| (((row % 40 + 1) * axis) as f32).sin() / 14.0);
    let words: Vec<[u32; 2]> = (0..count as u32).map(|row| [row % 40, 40 + row % 211]).collect();
    let sayings: Vec<Saying> =
        words.iter().map(|terms| Saying { terms, tone: None, weight: 1.0, form: 1.0 }).collect();
    bencher.bench(|| Leaders::choose(vectors.view(), &sayings, 0.5, 10));
}

fn main() {
    divan::main();
}
