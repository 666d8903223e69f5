//! k-means as the default method calls it, and as spectral clustering does.

use divan::Bencher;
use rand::{Rng, SeedableRng};
use whyclust_kmeans::{Config, Points, kmeans};

fn run(bencher: Bencher, rows: usize, columns: usize, config: Config) {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let centre = |i: usize, j: usize| ((i % 20 * (j + 1)) as f32).sin();
    let points =
        ndarray::Array2::from_shape_fn((rows, columns), |(i, j)| centre(i, j) + rng.gen_range(-0.5..0.5));
    bencher.bench(|| kmeans(Points::Dense(points.view()), &config));
}

#[divan::bench(args = [2_000, 20_000], sample_count = 3)]
fn micro_clusters(bencher: Bencher, n: usize) {
    run(bencher, n, 128, Config { restarts: 1, iterations: 20, ..Config::new(400) });
}

#[divan::bench(args = [2_000, 20_000], sample_count = 3)]
fn spectral_coordinates(bencher: Bencher, n: usize) {
    run(bencher, n, 20, Config::new(20));
}

fn main() {
    divan::main();
}
