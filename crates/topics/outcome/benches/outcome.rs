//! Making an outcome again from what was kept of it.

use whyclust::Whyclust;

#[divan::bench(args = [1_000, 10_000])]
fn from_kept(bencher: divan::Bencher, count: usize) {
    let texts = (0..count).map(|row| format!("subject{} detail{} case{}", row % 8, row % 88, row / 8));
    let analysis = Whyclust::builder().model("tfidf").topics(8).fit(texts).unwrap();
    let outcome = analysis.outcome();
    bencher.with_inputs(|| outcome.kept()).bench_values(|kept| {
        kept.outcome(&outcome.model, outcome.verdicts.clauses(), outcome.tally.rows()).unwrap()
    });
}

fn main() {
    divan::main();
}
