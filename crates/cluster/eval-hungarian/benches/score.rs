//! All scores of a noisy clustering.

use rand::{Rng, SeedableRng};

fn main() {
    divan::main();
}

#[derive(Debug, Clone, Copy)]
struct Size {
    rows: usize,
    classes: usize,
}

const SIZES: [Size; 2] = [Size { rows: 20_000, classes: 20 }, Size { rows: 1_000_000, classes: 500 }];

#[divan::bench(args = SIZES, sample_count = 5)]
fn score(bencher: divan::Bencher, size: Size) {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    // The root makes the classes uneven in size.
    let classes: Vec<usize> = (0..size.rows).map(|_| rng.gen_range(0..size.classes.pow(2)).isqrt()).collect();
    let clusters: Vec<usize> = classes.iter().map(|class| class + rng.gen_range(0..5)).collect();
    bencher.bench(|| whyclust_eval_hungarian::score(&classes, &clusters).unwrap());
}
