//! All scores of a noisy clustering, as (rows, classes).

use rand::{Rng, SeedableRng};

fn main() {
    divan::main();
}

#[divan::bench(args = [(20_000, 20), (1_000_000, 500)], sample_count = 5)]
fn score(bencher: divan::Bencher, (n, ids): (usize, usize)) {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let classes: Vec<usize> = (0..n).map(|_| rng.gen_range(0..ids * ids).isqrt()).collect();
    let clusters: Vec<usize> = classes.iter().map(|class| class + rng.gen_range(0..5)).collect();
    bencher.bench(|| whyclust_eval_hungarian::score(&classes, &clusters).unwrap());
}
