//! Searches and the shifted graph on clustered 384-dimensional vectors.

use divan::Bencher;
use ndarray::Array2;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whyclust_similarity::{FullGraph, Negatives, Rows};

fn main() {
    divan::main();
}

fn vectors(n: usize) -> Array2<f32> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let centres = Array2::from_shape_simple_fn((n / 100, 384), || rng.gen_range(-1.0..1.0_f32));
    let mut x =
        Array2::from_shape_fn((n, 384), |(i, j)| centres[[i % (n / 100), j]] + rng.gen_range(-1.0..1.0));
    for mut row in x.rows_mut() {
        row /= row.dot(&row).sqrt();
    }
    x
}

#[divan::bench(args = [5_000, 20_000], sample_count = 3)]
fn exact(bencher: Bencher, n: usize) {
    let x = vectors(n);
    bencher.bench(|| whyclust_similarity::exact(x.view(), 10, &|_, _| true).unwrap());
}

#[divan::bench(args = [20_000, 100_000], sample_count = 1)]
fn approximate(bencher: Bencher, n: usize) {
    let x = vectors(n);
    bencher.bench(|| whyclust_similarity::approximate(x.view(), 10, 0, &|_, _| true).unwrap());
}

#[divan::bench(args = [10_000, 100_000], sample_count = 10)]
fn shifted_product(bencher: Bencher, n: usize) {
    let x = vectors(n);
    let block = Array2::ones((n, 16));
    let graph = FullGraph::new(Rows::Dense(x.view()), Negatives::Shift, 1.0).unwrap();
    bencher.bench(|| graph.apply(block.view()));
}
