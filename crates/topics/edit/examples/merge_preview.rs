//! What a merge would move, without making it.

use whyclust::{Context, Edit, Whyclust};

fn main() -> whyclust::Result<()> {
    let texts = ["refund my order", "I want a refund", "the app crashes", "app crashes at start"];
    let analysis = Whyclust::builder().model("tfidf").topics(2).fit(texts)?;
    let merge = Edit::Merge { topics: vec!["0".into(), "1".into()], name: None };
    println!("{} rows would move", analysis.preview(&merge, &Context::default())?.moved_rows());
    Ok(())
}
