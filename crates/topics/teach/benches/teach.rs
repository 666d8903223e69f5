//! Spreading codes to 20,000 points.

use whyclust_teach::{Coded, Lesson};

#[divan::bench(args = [100, 1_000], sample_count = 3)]
fn coded(bencher: divan::Bencher, count: usize) {
    let vectors =
        ndarray::Array2::from_shape_fn((20_000, 256), |(row, axis)| ((row * axis) as f32).sin() / 11.4);
    let rows: Vec<Coded> = (0..count).map(|row| Coded::new(row, vec![row % 20])).collect();
    bencher.bench(|| Lesson::new(vectors.view(), &[Some(0); 20_000], 20).teach(&rows));
}

fn main() {
    divan::main();
}
