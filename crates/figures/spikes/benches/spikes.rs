//! Searching 30 topics over two years.

use whyclust_differences::Panel;
use whyclust_tally::{Day, Tally};

#[divan::bench(args = [10_000, 200_000], sample_count = 3)]
fn of_topics(bencher: divan::Bencher, rows: usize) {
    let tally = Tally::of_topics(30, (0..rows).map(|row| vec![(row / 7 % 30, None)]), Vec::new())
        .with_facts(|row, facts| facts.day = Some(Day(row.0 as i32 % 730)));
    let panel = Panel::new(&tally);
    bencher.bench(|| whyclust_spikes::of_topics(&panel));
}

fn main() {
    divan::main();
}
