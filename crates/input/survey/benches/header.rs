//! Finding the header of a generated survey at two widths.

#[divan::bench(args = [20, 2_000], sample_count = 10)]
fn coded(bencher: divan::Bencher, width: usize) {
    let row = |cell: &dyn Fn(usize) -> String| (0..width).map(cell).collect::<Vec<_>>();
    let mut rows = vec![row(&|at| format!("Q{at}")), row(&|at| format!("How was room {at}?"))];
    rows.resize(200, row(&|at| (at % 5).to_string()));
    bencher.bench(|| whyclust_survey::header(&rows).unwrap());
}

fn main() {
    divan::main();
}
