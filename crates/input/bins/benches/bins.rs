//! Groups, periods and ratings of generated columns at two sizes.

use divan::Bencher;
use whyclust_bins::{Date, by_period, by_value};

fn answers(rows: usize) -> Vec<&'static str> {
    ["Agree", "Strongly disagree", "", "Neutral", "Strongly agree"].into_iter().cycle().take(rows).collect()
}

#[divan::bench(args = [1_000, 100_000], sample_count = 10)]
fn groups(bencher: Bencher, rows: usize) {
    let cells = answers(rows);
    bencher.bench(|| by_value(&cells));
}

#[divan::bench(args = [1_000, 100_000], sample_count = 10)]
fn ratings(bencher: Bencher, rows: usize) {
    let cells = answers(rows);
    bencher.bench(|| whyclust_bins::ratings(&cells));
}

#[divan::bench(args = [1_000, 100_000], sample_count = 10)]
fn periods(bencher: Bencher, rows: usize) {
    let date = |row: usize| Date::new(2024, (row % 12 + 1) as i8, (row % 29 + 1) as i8).ok();
    let dates: Vec<Option<Date>> = (0..rows).map(date).collect();
    bencher.bench(|| by_period(&dates, None));
}

fn main() {
    divan::main();
}
