//! Reading and embedding short texts with tf-idf.

use std::sync::Arc;

use whyclust_prepare::Options;
use whyclust_texts::Corpus;

fn main() {
    divan::main();
}

#[divan::bench(args = [1_000, 10_000], sample_count = 10)]
fn prepare(bencher: divan::Bencher, count: usize) {
    let texts: Vec<String> = (0..count).map(|row| format!("my w{} came x{row} late", row % 7)).collect();
    let corpus = Arc::new(Corpus::from_texts(texts.iter().map(String::as_str)));
    let mut options = Options::default();
    options.embedding.model = Some("tfidf".into());
    bencher.bench_local(|| whyclust_prepare::embed(corpus.clone(), &options, &Default::default()));
}
