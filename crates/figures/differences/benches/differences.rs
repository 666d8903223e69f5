//! Comparing 30 topics in 50 groups.

use whyclust_differences::Panel;
use whyclust_tally::{Column, Role, Tally};

#[divan::bench(args = [10_000, 200_000], sample_count = 3)]
fn differences(bencher: divan::Bencher, rows: usize) {
    let groups = (0..rows).map(|row| row % 50).collect();
    let column = Column::new("group", Role::Group, vec![String::new(); 50], groups);
    let tally = Tally::of_topics(30, (0..rows).map(|row| vec![(row / 7 % 30, None)]), vec![column]);
    bencher.bench(|| whyclust_differences::differences(&Panel::new(&tally)));
}

fn main() {
    divan::main();
}
