//! all-MiniLM-L6-v2 on generated texts, short and long, in both precisions and with both kinds of kernel.

#[path = "../tests/support/mod.rs"]
mod support;

use divan::Bencher;
use divan::counter::ItemsCount;
use whyclust_embed_onnx::{Encoded, Encoder, Kernels};
use whyclust_onnx_export::{Layers, Precision};

/// Counts tokens as the items.
fn encode(bencher: Bencher, precision: Precision, kernels: Kernels, texts: &[String]) {
    let files = support::files(whyclust_hub::DEFAULT_MODEL, precision, Layers::Last).unwrap();
    let encoder = Encoder::load_with(&files, kernels).unwrap();
    let run = || support::encode(&encoder, texts).unwrap();
    let tokens = |text: &Encoded| text.word_tokens.iter().sum::<f32>() + text.rest_tokens;
    let tokens = run().iter().map(tokens).sum::<f32>().round() as usize;
    bencher.counter(ItemsCount::new(tokens)).bench_local(run);
}

#[divan::bench(args = [Precision::Int8, Precision::F32], sample_count = 3)]
fn short_texts(bencher: Bencher, precision: Precision) {
    encode(bencher, precision, Kernels::Fused, &support::generated(500, 12).unwrap());
}

#[divan::bench(args = [Precision::Int8, Precision::F32], sample_count = 3)]
fn long_texts(bencher: Bencher, precision: Precision) {
    encode(bencher, precision, Kernels::Fused, &support::generated(30, 400).unwrap());
}

#[divan::bench(args = [Kernels::Fused, Kernels::Runtime], sample_count = 5)]
fn kernels(bencher: Bencher, kernels: Kernels) {
    encode(bencher, Precision::Int8, kernels, &support::generated(2000, 12).unwrap());
}

fn main() {
    divan::main();
}
