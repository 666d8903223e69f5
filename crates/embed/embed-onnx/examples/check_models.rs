//! Compares every supported architecture and every short name with transformers' stored vectors, and fails if
//! an f32 cosine is below 0.9999:
//! `cargo run --release -p whyclust-embed-onnx --example check_models [NAME...]`.
//!
//! It downloads about 4.5 GB into the cache.

#[path = "../tests/support/mod.rs"]
mod support;

use std::process::ExitCode;

use support::{Result, VARIANTS, agreement, files};
use whyclust_embed_onnx::{Config, Encoder};
use whyclust_onnx_export::{Layers, Precision, can_export};

const MODELS: [&str; 4] = [
    "all-MiniLM-L6-v2",
    "Xenova/all-MiniLM-L6-v2",
    "paraphrase-multilingual-MiniLM-L12-v2",
    "all-mpnet-base-v2",
];

fn main() -> Result<ExitCode> {
    let named: Vec<String> = std::env::args().skip(1).collect();
    let models = if named.is_empty() {
        MODELS.into_iter().chain(whyclust_hub::short_names()).map(String::from).collect()
    } else {
        named
    };
    let mut all_agree = true;
    println!("{:<40}{:<11}{:<11}int8 mean, least", "model", "variant", "f32 least");
    for model in &models {
        let has_safetensors = can_export(&files(model, Precision::F32, Layers::Last)?.folder);
        for (variant, layers, pooling) in
            VARIANTS.into_iter().filter(|v| has_safetensors || v.1 == Layers::Last)
        {
            let measure = |precision| {
                agreement(
                    &Encoder::load(&Config { pooling, ..files(model, precision, layers)? })?,
                    model,
                    variant,
                )
            };
            let (_, exact) = measure(Precision::F32)?;
            let rounded = has_safetensors.then(|| measure(Precision::Int8)).transpose()?;
            let rounded = rounded.map_or("-".into(), |(mean, least)| format!("{mean:.4}, {least:.4}"));
            println!("{model:<40}{variant:<11}{exact:<11.6}{rounded}");
            all_agree &= exact >= 0.9999;
        }
    }
    Ok(if all_agree { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
