//! Counting rows of three topics each, among 30 topics and in 50 groups.

use whyclust_tally::{Column, Filter, Role, Tally, Tone};

#[divan::bench(args = [10_000, 1_000_000], sample_count = 5)]
fn count_by_group(bencher: divan::Bencher, rows: usize) {
    let topics_of = |row: usize| (0..3).map(|nth| ((row + 7 * nth) % 30, Some(Tone::ALL[nth]))).collect();
    let tally = Tally::of_topics(30, (0..rows).map(topics_of), Vec::new());
    let groups = (0..rows).map(|row| row % 50).collect();
    let column = Column::new("group", Role::Group, vec![String::new(); 50], groups);
    bencher.bench(|| tally.count_by(&column, &Filter::default()));
}

fn main() {
    divan::main();
}
