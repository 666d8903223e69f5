//! Tiny random checkpoints, exported and run, against transformers' results; and checkpoints that cannot be used.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;
use whyclust_embed_onnx::{Encoded, Encoder, Input};
use whyclust_onnx_export::{Config, Graph, Layers, Precision, can_export, export, graph};

const KINDS: [&str; 5] = ["bert", "distilbert", "roberta", "xlm-roberta", "mpnet"];
const F32: Config = Config { precision: Precision::F32, layers: Layers::Last };

fn data(kind: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(kind)
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// Embeds texts of one-letter words.
fn encode(kind: &str, config: &Config, texts: &[&str]) -> Vec<Encoded> {
    let out = tempfile::tempdir().unwrap();
    let folder = data(kind);
    let graph = out.path().join("graph.onnx");
    export(&folder, config, &graph).unwrap();
    let runtime = whyclust_hub::Cache::from_env().unwrap().runtime(&|_, _, _| {}).unwrap();
    let encoder =
        Encoder::load(&whyclust_embed_onnx::Config { runtime, graph, folder, pooling: None, prompt: None })
            .unwrap();
    let spans: Vec<_> = (0..1000).map(|word| 2 * word..2 * word + 1).collect();
    let inputs: Vec<_> =
        texts.iter().map(|text| Input { text, words: &spans[..text.len().div_ceil(2)] }).collect();
    encoder.encode(&inputs).unwrap()
}

/// The largest difference from transformers' token vectors, whose values are about 1 in size.
fn error(kind: &str, precision: Precision, layers: Layers) -> f32 {
    let expected = read_json(&data(kind).join("expected.json"));
    let text = expected["text"].as_str().unwrap();
    let words = encode(kind, &Config { precision, layers }, &[text]).remove(0).words;
    let rows = &expected[json!(layers).as_str().unwrap()];
    let rows: Vec<Vec<f32>> = serde_json::from_value(rows.clone()).unwrap();
    assert_eq!(rows.len(), 12);
    // Every ninth word's vector is stored.
    let mut largest: f32 = 0.0;
    for (expected_row, row) in rows.iter().zip(words.rows().into_iter().step_by(9)) {
        for (expected_value, value) in expected_row.iter().zip(row) {
            largest = largest.max((expected_value - value).abs());
        }
    }
    largest
}

#[test]
fn every_architecture_equals_transformers() {
    for kind in KINDS {
        for layers in [Layers::Last, Layers::LastFour] {
            let exact = error(kind, Precision::F32, layers);
            let rounded = error(kind, Precision::Int8, layers);
            assert!(exact < 2e-5, "{kind} {layers:?}: {exact}");
            assert!((1e-4..0.1).contains(&rounded), "{kind} {layers:?}: {rounded}");
        }
    }
}

#[test]
fn texts_in_a_batch_do_not_mix_and_the_longest_window_fits() {
    let long = ["q"; 104].join(" ");
    for kind in KINDS {
        for precision in [Precision::F32, Precision::Int8] {
            let config = Config { precision, ..F32 };
            let together =
                encode(kind, &config, &["a b c", "z y x", "k k e", &long[..199], &long[..203], &long]);
            assert_eq!(together[1], encode(kind, &config, &["z y x"])[0], "{kind} {precision:?}");
            assert_ne!(together[1], together[0]);
        }
    }
}

fn copy_of_bert() -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    for name in ["config.json", "tokenizer.json", "model.safetensors"] {
        fs::copy(data("bert").join(name), copy.path().join(name)).unwrap();
    }
    copy
}

/// The message for a checkpoint after this change to it.
fn refusal(change: impl FnOnce(&Path)) -> String {
    let copy = copy_of_bert();
    change(copy.path());
    let result =
        graph(copy.path(), &F32).and_then(|_| export(copy.path(), &F32, &copy.path().join("out.onnx")));
    result.unwrap_err().to_string()
}

#[test]
fn unsupported_settings_are_named() {
    let cases = [
        ("model_type", json!("gpt2"), "architecture \"gpt2\""),
        ("hidden_act", json!("silu"), "activation \"silu\""),
        ("position_embedding_type", json!("relative_key"), "\"relative_key\" positions"),
        ("is_decoder", json!(true), "decoder"),
        ("num_attention_heads", json!(0), "sizes"),
        ("num_hidden_layers", json!(u64::MAX), "no tensor bert.encoder.layer.5"),
        ("intermediate_size", json!(1_u64 << 40), "does not agree with config.json"),
    ];
    for (key, value, expected) in cases {
        let message = refusal(|folder| {
            let mut config = read_json(&folder.join("config.json"));
            config[key] = value;
            fs::write(folder.join("config.json"), config.to_string()).unwrap();
        });
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn missing_and_extra_parts_are_named() {
    for name in ["config.json", "tokenizer.json", "model.safetensors"] {
        let message = refusal(|folder| fs::remove_file(folder.join(name)).unwrap());
        assert!(message.contains(&format!("has no {name}")), "{message}");
    }
    let modules = json!([{"type": "sentence_transformers.models.Dense"}]).to_string();
    let message = refusal(|folder| fs::write(folder.join("modules.json"), modules).unwrap());
    assert!(message.contains("\"Dense\" module"), "{message}");
}

#[test]
fn damaged_weights_get_a_message() {
    let whole = fs::read(data("bert").join("model.safetensors")).unwrap();
    let huge_header = [&[0xff; 8], &whole[8..]].concat();
    let not_numbers = [&whole[..whole.len() - 20_000], &[0xff; 20_000]].concat();
    for bytes in [&whole[..0], &whole[..100], &whole[..whole.len() - 1], &huge_header, &not_numbers] {
        let message = refusal(|folder| fs::write(folder.join("model.safetensors"), bytes).unwrap());
        assert!(message.contains("model.safetensors is damaged"), "{message}");
    }
}

#[test]
fn a_shipped_export_serves_only_without_usable_safetensors() {
    let copy = copy_of_bert();
    let folder = copy.path();
    let shipped = folder.join("model.onnx");
    export(folder, &F32, &shipped).unwrap();
    assert!(can_export(folder));
    assert!(matches!(graph(folder, &F32), Ok(Graph::Export { .. })));
    let others = [Config { precision: Precision::Int8, ..F32 }, Config { layers: Layers::LastFour, ..F32 }];
    assert!(others.iter().all(|other| graph(folder, other).unwrap() != graph(folder, &F32).unwrap()));

    fs::remove_file(folder.join("model.safetensors")).unwrap();
    assert!(!can_export(folder));
    assert_eq!(graph(folder, &F32).unwrap(), Graph::Shipped(shipped));
    for other in others {
        assert!(graph(folder, &other).unwrap_err().to_string().contains("last layer in f32"));
    }
}
