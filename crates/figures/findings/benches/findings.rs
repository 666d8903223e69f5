//! Comparing 30 topics in 50 groups.

use whyclust_tally::{Column, Role, Tally};

#[divan::bench(args = [10_000, 200_000], sample_count = 3)]
fn differences(bencher: divan::Bencher, rows: usize) {
    let groups = (0..rows).map(|row| row % 50).collect();
    let column = Column::new("group", Role::Group, vec![String::new(); 50], groups);
    let tally = Tally::of_topics(30, (0..rows).map(|row| vec![(row / 7 % 30, None)]), vec![column]);
    bencher.bench(|| whyclust_findings::differences(&tally));
}

fn main() {
    divan::main();
}
