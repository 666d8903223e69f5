//! Finding the distinct points among vectors of 384 numbers, with 14 axes taken out.

use ndarray::Array2;
use whyclust_erase::Eraser;
use whyclust_explain::Vectors;
use whyclust_learn::SampleVectors;

fn waves(rows: usize) -> Array2<f32> {
    Array2::from_shape_fn((rows, 384), |(row, column)| ((1 + row) as f32 * (1 + column) as f32).sin())
}

#[divan::bench(args = [5000, 40_000], sample_count = 3)]
fn sample_vectors(bencher: divan::Bencher, rows: usize) {
    let mut eraser = Eraser::default();
    eraser.extend(waves(14).view(), 14, 1e-6);
    bencher
        .with_inputs(|| Vectors::dense(waves(rows)))
        .bench_values(|vectors| SampleVectors::new(vectors, &eraser, 0));
}

fn main() {
    divan::main();
}
