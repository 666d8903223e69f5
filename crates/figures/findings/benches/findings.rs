//! Comparing 30 topics in 50 groups.

use whyclust_findings::{Column, Mark, Row, Study};

#[divan::bench(args = [10_000, 200_000], sample_count = 3)]
fn differences(bencher: divan::Bencher, count: usize) {
    let marks: Vec<[Mark; 1]> = (0..30).map(|topic| [Mark { topic, tone: None }]).collect();
    let rows = (0..count).map(|row| Row { text: row as u64, marks: &marks[row / 7 % 30] }).collect();
    let of_row = (0..count).map(|row| Some(row % 50)).collect();
    let study = Study {
        rows,
        topics: 30,
        columns: vec![Column { name: String::new(), bins: vec![String::new(); 50], of_row, is_time: false }],
    };
    bencher.bench(|| study.differences());
}

fn main() {
    divan::main();
}
