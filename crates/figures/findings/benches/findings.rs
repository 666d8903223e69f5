//! All findings on 30 topics with tones, by 50 groups and 24 months.

use whyclust_findings::{Study, Subject};
use whyclust_tally::{Column, Day, Role, Tally, Tone};

#[divan::bench(args = [10_000, 200_000], sample_count = 3)]
fn insights(bencher: divan::Bencher, rows: usize) {
    let column = |role, bins: usize| {
        Column::new("", role, vec![String::new(); bins], (0..rows).map(|row| row / 3 % bins).collect())
    };
    let topics = (0..rows).map(|row| vec![(row / 7 % 30, Some(Tone::ALL[row % 3]))]);
    let tally = Tally::of_topics(30, topics, vec![column(Role::Date, 24), column(Role::Group, 50)])
        .with_facts(|row, facts| facts.day = Some(Day((row.0 / 3 % 24 * 30 + row.0 % 29) as i32)));
    let subjects = [Subject { name: "", is_general: false }; 30];
    bencher.bench(|| Study { tally: &tally, subjects: &subjects, check: None }.insights());
}

fn main() {
    divan::main();
}
