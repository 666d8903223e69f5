//! Making the slides of 10,000 short texts.

use whyclust::Whyclust;
use whyclust_corpus::Table;
use whyclust_export::{Record, Results, Revision};

fn main() {
    divan::main();
}

#[divan::bench(sample_count = 5)]
fn write(bencher: divan::Bencher) {
    let texts: Vec<String> =
        (0..10_000).map(|row| format!("my w{} came x{} late", row % 7, row % 97)).collect();
    let analysis = Whyclust::builder().model("tfidf").topics(7).fit(&texts).unwrap();
    let table = Table::from_columns(vec![("text".into(), texts)]).unwrap();
    let results = Results { analysis, table, record: Record::default(), revision: Revision::default() };
    bencher.bench_local(|| whyclust_deck::deck(&results, true));
}
