//! Finding the header of a generated survey column two widths.

#[divan::bench(args = [20, 2_000], sample_count = 10)]
fn coded(bencher: divan::Bencher, width: usize) {
    let row = |cell: &dyn Fn(usize) -> String| (0..width).map(cell).collect::<Vec<_>>();
    let mut rows =
        vec![row(&|column| format!("Q{column}")), row(&|column| format!("How was room {column}?"))];
    rows.resize(200, row(&|column| (column % 5).to_string()));
    bencher.bench(|| whyclust_survey::header(&rows).unwrap());
}

fn main() {
    divan::main();
}
