//! Prints the tf-idf rows of three texts: `cargo run -p whyclust-embed-static --example tfidf`.

use whyclust_embed_static::{Error, Vectorizer, Weighting};

fn main() -> Result<(), Error> {
    let texts = ["The parcel is late", "The refund is late", "The app crashes"];
    let vectorizer = Vectorizer::fit(&texts, Weighting::TfIdf)?;
    for (text, row) in texts.iter().zip(vectorizer.transform(&texts).outer_iterator()) {
        let terms = row.iter().map(|(term, weight)| format!("{} {weight:.2}", vectorizer.terms()[term]));
        println!("{text}: {}", terms.collect::<Vec<_>>().join(", "));
    }
    Ok(())
}
