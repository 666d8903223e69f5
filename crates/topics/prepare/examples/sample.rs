//! Prepares a few texts with tf-idf, and clusters them.

use whyclust_prepare::{Options, prepare};
use whyclust_texts::Corpus;

fn main() -> whyclust_model::Result<()> {
    let mut options = Options::default();
    options.embedding.model = Some("tfidf".into());
    let texts = ["@shop refund my order", "I want a refund", "the app crashes", "the app crashes"];
    let prepared = prepare(Corpus::from_texts(texts).into(), &[], &options, None, &Default::default())?;
    let clustered = prepared.cluster(&options, &Default::default())?;
    println!("{} texts give the clusters {:?}", texts.len(), clustered.partition.labels);
    Ok(())
}
