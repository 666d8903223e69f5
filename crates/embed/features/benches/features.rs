//! The work around an embedder, with the cheapest one: tf-idf on short texts.

use whyclust_features::{Context, Embedding, Features};

#[divan::bench(args = [2_000, 20_000], sample_count = 5)]
fn tfidf(bencher: divan::Bencher, rows: usize) {
    let corpus =
        whyclust_texts::Corpus::from_texts((0..rows).map(|row| format!("Parcel {row} came late and broken")));
    let texts: Vec<_> = corpus.texts().collect();
    let context = Context::default();
    let options = Embedding { model: Some("tfidf".into()), ..Embedding::default() };
    bencher.bench_local(|| {
        Features::learn(&options, None, &texts, &context)?.vectors(&texts, "embedding", &context)
    });
}

fn main() {
    divan::main();
}
