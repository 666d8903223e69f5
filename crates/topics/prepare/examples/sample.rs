//! Prepares a few texts with tf-idf, and says what would be clustered.

use whyclust_prepare::{Options, prepare};
use whyclust_texts::Corpus;

fn main() -> whyclust_model::Result<()> {
    let mut options = Options::default();
    options.embedding.model = Some("tfidf".into());
    let texts = ["@shop refund my order", "I want a refund", "the app crashes", "the app crashes"];
    let prepared = prepare(Corpus::from_texts(texts).into(), &[], &options, None, &Default::default())?;
    println!("{} texts give {} vectors", texts.len(), prepared.vectors.rows());
    Ok(())
}
