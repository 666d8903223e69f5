//! Renames a topic without looking at any text.

fn main() -> whyclust::Result<()> {
    let texts = ["the parcel is late", "my parcel is lost", "the staff were kind", "very kind staff"];
    let analysis = whyclust::Whyclust::builder().model("tfidf").topics(2).fit(texts)?;
    let mut frame = analysis.model().frame.clone();
    frame.topics[0].name = "My first code".into();
    frame.topics[0].is_chosen = true;
    let outcome = analysis.outcome().reworded(&frame).expect("only a name has changed");
    for topic in &outcome.topics {
        println!("{}: {} rows", topic.name, topic.size);
    }
    Ok(())
}
