//! Names one topic: `ask ENDPOINT MODEL`. With no arguments it prints the prompt.

use whyclust_context::Context;
use whyclust_llm::{Brief, Client, Progress};

fn main() -> whyclust_llm::Result<()> {
    let brief = Brief {
        words: ["bag", "luggage", "fee"].map(String::from).into(),
        quotes: vec!["My bag cost more than my seat".into()],
        ..Brief::default()
    };
    let context = Context::default();
    let progress = Progress::new(&context, "naming", None);
    match &std::env::args().collect::<Vec<_>>()[..] {
        [_, endpoint, model] => {
            println!("{:?}", Client::new(endpoint, model, None)?.label(&brief, &progress)?);
        }
        _ => println!("{:#?}", brief.prompt()),
    }
    Ok(())
}
