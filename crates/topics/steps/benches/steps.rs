//! Reading a saved lesson. `cargo xtask bench wide` times whole edits, which need an embedder.

use whyclust_glossary::Row;
use whyclust_steps::{Edit, Named};

#[divan::bench(args = [100, 10_000])]
fn read_lesson(bencher: divan::Bencher, rows: usize) {
    let rows = Row::first(rows).map(|row| (row, vec![Named::from("Seats"), Named::from("Fees")])).collect();
    let saved = serde_json::to_string(&Edit::Learn { rows, file: None }).expect("an edit is plain data");
    bencher.bench(|| serde_json::from_str::<Edit>(&saved));
}

fn main() {
    divan::main();
}
