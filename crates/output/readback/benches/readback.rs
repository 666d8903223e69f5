//! Parting the cells of a column of codes.

#[divan::bench(args = [1_000, 100_000], sample_count = 5)]
fn split_codes(bencher: divan::Bencher, rows: usize) {
    let cells: Vec<String> =
        (0..rows).map(|row| format!("Code {}, Code {}; Food, drink", row % 40, row % 7)).collect();
    let cells: Vec<&str> = cells.iter().map(String::as_str).collect();
    bencher.bench(|| whyclust_readback::split_codes(&cells, |name| name.starts_with("Code")));
}

fn main() {
    divan::main();
}
