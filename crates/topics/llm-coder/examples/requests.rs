//! Prints the request that would ask a model for the codes of two texts. Nothing is sent.

use whyclust_llm::Client;
use whyclust_llm_coder::{Code, Scheme, Text};

fn main() -> whyclust_llm::Result<()> {
    let codes = ["Bags", "Seats"].map(|name| Code { name: name.into(), ..Code::default() });
    let scheme = Scheme { codes: codes.into(), ..Scheme::default() };
    let texts = [Text { row: 0, text: "No room for my legs" }, Text { row: 1, text: "They lost my case" }];
    let client = Client::new("http://localhost:11434/v1", "any-model", None)?;
    println!("{:#}", client.request(&scheme.prompt(&texts)));
    Ok(())
}
