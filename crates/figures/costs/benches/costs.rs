//! The costs of 30 topics.

use whyclust_tally::{Tally, Tone};

#[divan::bench(args = [10_000, 200_000], sample_count = 3)]
fn ratings(bencher: divan::Bencher, rows: usize) {
    let topics = (0..rows).map(|row| vec![(row % 30, Some(Tone::ALL[row / 30 % 3]))]);
    let tally = Tally::of_topics(30, topics, Vec::new())
        .with_facts(|row, facts| facts.rating = Some((row.0 % 7) as f64));
    bencher.bench(|| whyclust_costs::ratings(&tally));
}

fn main() {
    divan::main();
}
