//! Compares every supported architecture and every short name with transformers' stored vectors, and fails if
//! an f32 cosine is below 0.9999:
//! `cargo run --release -p whyclust-embed-onnx --example check_models [NAME...]`.
//!
//! It downloads about 4.5 GB into the cache.

#[path = "../tests/support/mod.rs"]
mod support;

use std::process::ExitCode;

use support::{Agreement, Result, VARIANTS, Variant, agreement, files};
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
        for Variant { name: variant, layers, pooling } in VARIANTS {
            // A graph that comes with a model gives only its last layer.
            if !has_safetensors && layers != Layers::Last {
                continue;
            }
            let measure = |precision| {
                let encoder = Encoder::load(&Config { pooling, ..files(model, precision, layers)? })?;
                agreement(&encoder, model, variant)
            };
            let exact = measure(Precision::F32)?.least;
            let rounded = if has_safetensors {
                let Agreement { mean, least } = measure(Precision::Int8)?;
                format!("{mean:.4}, {least:.4}")
            } else {
                "-".into()
            };
            println!("{model:<40}{variant:<11}{exact:<11.6}{rounded}");
            all_agree &= exact >= 0.9999;
        }
    }
    Ok(if all_agree { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
