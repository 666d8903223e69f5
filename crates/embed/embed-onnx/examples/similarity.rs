//! Splits the cosine of two texts over the words of the first:
//! `cargo run --release -p whyclust-embed-onnx --example similarity`.

use std::error::Error;

use whyclust_embed_onnx::{Config, Encoder, Input};
use whyclust_hub::{Cache, DEFAULT_MODEL};

fn main() -> Result<(), Box<dyn Error>> {
    let cache = Cache::from_env()?;
    let folder = cache.model(DEFAULT_MODEL, None, &|_, _, _| {})?.folder;
    let out = tempfile::tempdir()?;
    let graph = out.path().join("model.onnx");
    whyclust_onnx_export::export(&folder, &Default::default(), &graph)?;
    let encoder = Encoder::load(&Config {
        runtime: cache.runtime(&|_, _, _| {})?,
        graph,
        folder,
        pooling: None,
        prompt: None,
    })?;

    let first = Input { text: "I want my money back", words: &[0..1, 2..6, 7..9, 10..15, 16..20] };
    let encoded = encoder.encode(&[first, Input { text: "please process a refund", words: &[] }])?;
    let a = encoded[0].sum();
    let b = encoded[1].sum();
    // The cosine `a.b / (|a| |b|)` is linear in `a` once the lengths are fixed.
    let direction = &b / (a.dot(&a) * b.dot(&b)).sqrt();
    for (span, vector) in first.words.iter().zip(encoded[0].words.rows()) {
        println!("{:<8}{:.4}", &first.text[span.clone()], vector.dot(&direction));
    }
    println!("{:<8}{:.4}", "(rest)", ndarray::aview1(&encoded[0].rest).dot(&direction));
    println!("{:<8}{:.4}", "cosine", a.dot(&direction));
    Ok(())
}
