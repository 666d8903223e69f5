//! Finds the topics of a file with one text a line, and explains a new text.

use whyclust::{Context, Corpus, Options, Text};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let file = std::fs::read_to_string(std::env::args().nth(1).ok_or("give a file with one text a line")?)?;
    let corpus = Corpus::new(file.lines().map(|line| (!line.trim().is_empty()).then(|| Text::new(line))))?;
    let fit = whyclust::fit(&corpus, &Options::default(), &Context::default())?;
    for topic in &fit.topics {
        println!("{:3} {:6}  {}", topic.id, topic.size, topic.name);
    }
    for document in fit.model.predict(&["I would like my money back"])? {
        println!("topic {:?}, because of {:?}", document.topic, document.deciding_words(3));
    }
    Ok(())
}
