//! The profiles of 40 clusters.

#[divan::bench(args = [4_000, 40_000])]
fn profiles(bencher: divan::Bencher, clauses: u32) {
    let words: Vec<Vec<u32>> =
        (0..clauses).map(|clause| vec![clause % 40, 40 + clause % 997, 2000 + clause % 5003]).collect();
    let labels: Vec<Option<usize>> = (0..clauses as usize).map(|clause| Some(clause % 40)).collect();
    bencher.bench(|| whyclust_subjects::profiles(&words, &labels));
}

fn main() {
    divan::main();
}
