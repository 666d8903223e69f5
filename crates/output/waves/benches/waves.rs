//! Finding the new half of an export.

use std::ops::Range;

use whyclust_corpus::Table;
use whyclust_waves::{Choices, Earlier};

fn export(rows: Range<usize>) -> Table {
    let texts = rows.clone().map(|row| format!("answer {}", row % 1000)).collect();
    let ids = rows.map(|row| format!("R{row}")).collect();
    Table::from_columns(vec![("text".into(), texts), ("id".into(), ids)])
        .expect("the columns are equally long")
}

#[divan::bench(args = [10_000, 200_000], sample_count = 5)]
fn plan(bencher: divan::Bencher, rows: usize) {
    let old = export(0..rows);
    let new = export(rows / 2..rows + rows / 2);
    let earlier = Earlier { table: &old, outputs: &Default::default(), columns: &Default::default() };
    bencher.with_inputs(|| new.clone()).bench_values(|wave| earlier.plan(wave, &Choices::default()));
}

fn main() {
    divan::main();
}
