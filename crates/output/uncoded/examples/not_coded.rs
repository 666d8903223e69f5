//! Prints the share of some answers that a closed frame has no code for.

use whyclust::{Context, Edit, Whyclust};
use whyclust_uncoded::NotCoded;

fn main() -> whyclust::Result<()> {
    let texts = ["refund my order", "I want a refund", "the app crashes", "app crashes at start"];
    let mut analysis = Whyclust::builder().topics(2).fit(texts)?;
    for edit in [Edit::Close, Edit::Drop { topics: vec!["1".into()] }] {
        analysis.edit(&edit, &Context::default())?;
    }
    println!("{:?}", NotCoded::of(analysis.outcome()));
    Ok(())
}
