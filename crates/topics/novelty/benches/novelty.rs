//! A wave after 20,000 texts.

#[divan::bench(args = [200, 1_000], sample_count = 3)]
fn wave(bencher: divan::Bencher, new: usize) {
    let vectors =
        ndarray::Array2::from_shape_fn((20_000 + new, 384), |(row, axis)| ((row * axis) as f32).sin() / 13.9);
    bencher.bench(|| whyclust_novelty::subjects(vectors.view(), 20_000));
}

fn main() {
    divan::main();
}
