//! One checked share.

use whyclust_check::{Case, Guess};

#[divan::bench(args = [10_000, 200_000], sample_count = 10)]
fn estimate(bencher: divan::Bencher, rows: usize) {
    let case = |row: usize| Case {
        weight: 1.0,
        stratum: 0,
        guess: Guess::certain(row.is_multiple_of(5)),
        has_code: (row < 200).then_some(row.is_multiple_of(4)),
    };
    let cases: Vec<Case> = (0..rows).map(case).collect();
    bencher.bench(|| whyclust_check::estimate(&cases));
}

fn main() {
    divan::main();
}
