//! Finds two topics in a few texts, and explains the first text.

fn main() -> whyclust::Result<()> {
    let texts = ["I want my money back", "please process a refund", "the app crashes", "it freezes at start"];
    let analysis = whyclust::Whyclust::builder().topics(2).fit(texts)?;
    for topic in analysis.topics() {
        println!("{}: {} texts", topic.name, topic.size);
    }
    print!("{}", analysis.explain(0));
    Ok(())
}
