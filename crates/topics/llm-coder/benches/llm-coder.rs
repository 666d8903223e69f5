//! Reading the reply on ten texts, under a frame of thirty codes.

use serde_json::{Value, json};
use whyclust_llm_coder::{Code, Scheme, Text};

fn main() {
    divan::main();
}

#[divan::bench]
fn read(bencher: divan::Bencher) {
    let codes = (0..30).map(|code| Code { name: format!("Code {code}"), ..Code::default() });
    let scheme = Scheme { codes: codes.collect(), ..Scheme::default() };
    let asked: Vec<Text> = (0..10).map(|row| Text { row, text: "" }).collect();
    let rows: Vec<Value> = (0..10).map(|row| json!({"row": row, "codes": ["Code 7", "Code 29"]})).collect();
    let reply = json!({"rows": rows}).to_string();
    bencher.bench(|| scheme.read(&reply, &asked));
}
