//! Names one topic: `ask ENDPOINT MODEL`. With no arguments it prints the request.

use whyclust_llm::{Brief, Client, request};

fn main() -> Result<(), whyclust_llm::Error> {
    let brief = Brief {
        words: ["bag", "luggage", "fee"].map(String::from).into(),
        quotes: vec!["My bag cost more than my seat".into()],
        ..Brief::default()
    };
    match &std::env::args().collect::<Vec<_>>()[..] {
        [_, endpoint, model] => println!("{:?}", Client::new(endpoint, model, None)?.label(&brief)?),
        _ => println!("{:#}", request("MODEL", &brief)),
    }
    Ok(())
}
