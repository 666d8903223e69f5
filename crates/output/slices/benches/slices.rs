//! Testing 10,000 rows again within each of 20 groups.

use whyclust::{Columns, Whyclust};

fn main() {
    divan::main();
}

#[divan::bench(sample_count = 10)]
fn groups(bencher: divan::Bencher) {
    let texts = ["The bed was hard", "Parking costs too much", "Breakfast was good", "No wifi"].repeat(2_500);
    let branches = Columns::default().group("branch", (0..texts.len()).map(|row| row / 500));
    let analysis = Whyclust::builder().topics(4).columns(branches).fit(&texts).unwrap();
    bencher.bench_local(|| whyclust_slices::of_groups(analysis.outcome()));
}
