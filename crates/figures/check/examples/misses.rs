//! A rule finds 20% of the rows, and misses another 10%. A person codes the first 200.

use whyclust_check::{Case, Guess, estimate};

fn main() {
    let is_found = |row: usize| row.is_multiple_of(5);
    let case = |row: usize| Case {
        weight: 1.0,
        stratum: 0,
        guess: Guess::certain(is_found(row)),
        has_code: (row < 200).then_some(is_found(row) || row % 10 == 1),
    };
    let cases: Vec<Case> = (0..5000).map(case).collect();
    println!("{}", estimate(&cases));
}
