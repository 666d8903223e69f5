//! Real models and their reference vectors, for the tests, the examples and the bench.
#![allow(dead_code, reason = "each target uses a part")]

use std::error::Error;
use std::ops::Range;
use std::path::{Path, PathBuf};

use ndarray::{Array1, Array2, ArrayView1};
use whyclust_embed_onnx::{Config, Encoded, Encoder, Input, Pooling};
use whyclust_hub::Cache;
use whyclust_onnx_export::{Graph, Layers, Precision, export, graph};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A stored reference, with the settings that must reproduce it.
pub struct Variant {
    pub name: &'static str,
    pub layers: Layers,
    pub pooling: Option<Pooling>,
}

pub const VARIANTS: [Variant; 4] = [
    Variant { name: "mean", layers: Layers::Last, pooling: None },
    Variant { name: "t-avg", layers: Layers::Last, pooling: Some(Pooling::TAvg) },
    Variant { name: "cls", layers: Layers::Last, pooling: Some(Pooling::Cls) },
    Variant { name: "last-four", layers: Layers::LastFour, pooling: None },
];

/// Fetches a model and exports its graph, unless the cache has them.
pub fn files(model: &str, precision: Precision, layers: Layers) -> Result<Config> {
    let cache = Cache::from_env()?;
    let checkpoint = cache.model(model, None, &|_, _, _| {})?;
    let config = whyclust_onnx_export::Config { precision, layers };
    let graph = match graph(&checkpoint.folder, &config)? {
        Graph::Shipped(path) => path,
        Graph::Export { file_name } => cache.derived(&checkpoint, &file_name, |out| -> Result<()> {
            Ok(export(&checkpoint.folder, &config, out)?)
        })?,
    };
    Ok(Config {
        runtime: cache.runtime(&|_, _, _| {})?,
        graph,
        folder: checkpoint.folder,
        pooling: None,
        prompt: None,
    })
}

/// The runs of letters and digits.
pub fn spans(text: &str) -> Vec<Range<usize>> {
    let words = text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    let start = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    words.map(|word| start(word)..start(word) + word.len()).collect()
}

pub fn encode(encoder: &Encoder, texts: &[impl AsRef<str>]) -> Result<Vec<Encoded>> {
    let words: Vec<_> = texts.iter().map(|text| spans(text.as_ref())).collect();
    let inputs: Vec<_> =
        texts.iter().zip(&words).map(|(text, words)| Input { text: text.as_ref(), words }).collect();
    Ok(encoder.encode(&inputs)?)
}

pub fn cosine(a: ArrayView1<f32>, b: ArrayView1<f32>) -> f32 {
    a.dot(&b) / (a.dot(&a) * b.dot(&b)).sqrt()
}

/// A dozen model-written texts.
pub fn texts() -> Result<Vec<String>> {
    Ok(serde_json::from_str(include_str!("../data/texts.json"))?)
}

/// The file of a model's stored vectors.
pub fn reference(model: &str) -> PathBuf {
    let short_name = model.rsplit('/').next().unwrap_or(model);
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/data/{short_name}.safetensors"))
}

/// The mean and the least cosine between an encoder's vectors for [`texts`] and the stored ones.
pub struct Agreement {
    pub mean: f32,
    pub least: f32,
}

pub fn agreement(encoder: &Encoder, model: &str, variant: &str) -> Result<Agreement> {
    let file = std::fs::read(reference(model))?;
    let (numbers, _) = safetensors::SafeTensors::deserialize(&file)?.tensor(variant)?.data().as_chunks();
    let values = numbers.iter().map(|&bytes| half::f16::from_le_bytes(bytes).to_f32()).collect();
    let encoded = encode(encoder, &texts()?)?;
    let expected = Array2::from_shape_vec((encoded.len(), encoder.dimensions()), values)?;
    let cosines: Array1<f32> = encoded
        .iter()
        .zip(expected.rows())
        .map(|(text, expected)| cosine(text.sum().view(), expected))
        .collect();
    let least = cosines.iter().copied().min_by(f32::total_cmp).ok_or("no texts")?;
    Ok(Agreement { mean: cosines.sum() / cosines.len() as f32, least })
}

/// Seeded texts of up to `most_words` words, taken from [`texts`].
pub fn generated(count: usize, most_words: usize) -> Result<Vec<String>> {
    use rand::prelude::*;
    let source = texts()?.join(" ");
    let words: Vec<&str> = source.split(' ').collect();
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let mut generated = Vec::new();
    for _ in 0..count {
        let length = random.gen_range(1..=most_words);
        let text: Vec<&str> = (0..length).map(|_| words[random.gen_range(0..words.len())]).collect();
        generated.push(text.join(" "));
    }
    Ok(generated)
}
