//! Writing `documents.jsonl` and `documents.csv` for 20,000 short texts.

use whyclust::Whyclust;
use whyclust_corpus::Table;
use whyclust_export::{Record, Results, Revision};

fn results() -> Results {
    let texts: Vec<String> = (0..20_000)
        .map(|row| format!("the w{} of my x{} came y{} late", row % 7, row % 97, row % 31))
        .collect();
    let analysis =
        Whyclust::builder().model("tfidf").topics(7).fit(&texts).expect("tf-idf needs no download");
    let table = Table::from_columns(vec![("text".into(), texts)]).expect("one column is a table");
    Results { analysis, table, record: Record::default(), revision: Revision::default() }
}

#[divan::bench(sample_count = 5)]
fn documents(bencher: divan::Bencher) {
    let results = results();
    bencher.bench_local(|| {
        results.write_documents(&mut std::io::sink())?;
        results.documents_sheet(false).write_csv(&mut std::io::sink())
    });
}

fn main() {
    divan::main();
}
