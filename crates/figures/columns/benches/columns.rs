//! Reading a column of ratings and one of 50 groups.

use whyclust_columns::Columns;

#[divan::bench(args = [10_000, 200_000], sample_count = 5)]
fn read(bencher: divan::Bencher, rows: usize) {
    let columns = Columns::default()
        .ratings((0..rows).map(|row| 1 + row % 5))
        .group("site", (0..rows).map(|row| format!("Site {}", row % 50)));
    let texts = vec![None; rows];
    bencher.bench(|| columns.read(&texts));
}

fn main() {
    divan::main();
}
