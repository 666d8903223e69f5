//! Real models with a default prompt added, against sentence-transformers.

mod support;

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use support::{agreement, encode, files};
use tempfile::TempDir;
use whyclust_embed_onnx::{Config, Encoder, Error, Pooling, default_prompt};
use whyclust_hub::{DEFAULT_MODEL, MULTILINGUAL_MODEL, SETTINGS};
use whyclust_onnx_export::{Layers, Precision};

const PROMPT: &str = "Find the topic: ";

fn set_prompts(folder: &Path, settings: &Value) {
    fs::write(folder.join("config_sentence_transformers.json"), settings.to_string()).unwrap();
}

/// A copy of a model's settings, changed as in `make_prompt_reference.py`.
fn prompted(model: &str, precision: Precision, mode: &str, include_prompt: bool) -> (Config, TempDir) {
    let real = files(model, precision, Layers::Last).unwrap();
    let copy = tempfile::tempdir().unwrap();
    let folder = copy.path().to_owned();
    fs::create_dir(folder.join("1_Pooling")).unwrap();
    for name in SETTINGS {
        fs::copy(real.folder.join(name), folder.join(name)).unwrap();
    }
    set_prompts(
        &folder,
        &json!({"default_prompt_name": "topic", "prompts": {"query": "query: ", "topic": PROMPT}}),
    );
    let pooling = json!({"pooling_mode": mode, "include_prompt": include_prompt});
    fs::write(folder.join("1_Pooling/config.json"), pooling.to_string()).unwrap();
    (Config { prompt: default_prompt(&folder).unwrap(), folder, ..real }, copy)
}

fn assert_equals_the_reference(model: &str) {
    for (mode, include_prompt) in [("mean", true), ("mean", false), ("cls", true), ("cls", false)] {
        let (config, _copy) = prompted(model, Precision::F32, mode, include_prompt);
        let encoder = Encoder::load(&config).unwrap();
        let variant = format!("{mode}-{include_prompt}");
        let least = agreement(&encoder, &format!("{model}-prompted"), &variant).unwrap().least;
        assert!(least >= 0.99999, "{variant}: {least}");
        for text in encode(&encoder, &["", " ", "a"]).unwrap() {
            assert!(text.sum().dot(&text.sum()) > 1.0);
        }
    }
}

#[test]
fn word_pieces_equal_the_reference() {
    assert_equals_the_reference(DEFAULT_MODEL);
}

/// Here a token holds the space before it, so the prompt's last space is part of the text's first token.
#[test]
#[ignore = "downloads the multilingual model"]
fn sentence_pieces_equal_the_reference() {
    assert_equals_the_reference(MULTILINGUAL_MODEL);
    let (config, _copy) = prompted(MULTILINGUAL_MODEL, Precision::F32, "mean", true);
    assert_eq!(encode(&Encoder::load(&config).unwrap(), &["my money"]).unwrap()[0].word_tokens, [1.0, 1.0]);
}

#[test]
fn without_a_prompt_in_the_config_the_folders_prompt_changes_nothing() {
    let (config, _copy) = prompted(DEFAULT_MODEL, Precision::Int8, "mean", false);
    let plain = files(DEFAULT_MODEL, Precision::Int8, Layers::Last).unwrap();
    let texts = support::texts().unwrap();
    let encode_with = |config: Config| encode(&Encoder::load(&config).unwrap(), &texts).unwrap();
    assert!(encode_with(Config { prompt: None, ..config }) == encode_with(plain));
}

#[test]
fn the_prompts_share_goes_to_the_rest_or_nowhere() {
    let text = "Refund: the unaffordable café!";
    let plain = Encoder::load(&files(DEFAULT_MODEL, Precision::Int8, Layers::Last).unwrap()).unwrap();
    let joined = encode(&plain, &[format!("{PROMPT}{text}")]).unwrap().remove(0);
    // The rest is [CLS], the prompt's four tokens, two marks and [SEP].
    for (include_prompt, pooling, rest_tokens) in [
        (true, Pooling::Mean, 8.0),
        (true, Pooling::TAvg, 7.0),
        (false, Pooling::Mean, 3.0),
        (false, Pooling::TAvg, 3.0),
    ] {
        let (config, _copy) = prompted(DEFAULT_MODEL, Precision::Int8, "mean", include_prompt);
        let encoder = Encoder::load(&Config { pooling: Some(pooling), ..config }).unwrap();
        let encoded = encode(&encoder, &[text]).unwrap().remove(0);
        assert_eq!(encoded.words, joined.words.slice(ndarray::s![3.., ..]));
        assert_eq!(encoded.word_tokens, joined.word_tokens[3..]);
        assert_eq!(encoded.rest_tokens, rest_tokens);
    }
}

#[test]
fn each_window_has_the_prompt_in_any_batch() {
    let (config, _copy) = prompted(DEFAULT_MODEL, Precision::Int8, "mean", true);
    let encoder = Encoder::load(&config).unwrap();
    // Without the prompt, both halves would fit in one window.
    let first = "the ".repeat(126);
    let second = "money ".repeat(126);
    let encoded = encode(&encoder, &[&format!("{first}{second}"), &first, &second]).unwrap();
    assert_eq!(encoded[0].words, ndarray::concatenate![ndarray::Axis(0), encoded[1].words, encoded[2].words]);
    assert_eq!(encoded[0].rest_tokens, 12.0);
    assert_eq!(encoded[2], encode(&encoder, &[second]).unwrap()[0]);
    assert!(matches!(
        Encoder::load(&Config { prompt: Some("the ".repeat(254)), ..config }),
        Err(Error::LongPrompt)
    ));
}

#[test]
fn only_a_named_default_is_a_prompt() {
    let folder = tempfile::tempdir().unwrap();
    let read = |settings: Value| {
        set_prompts(folder.path(), &settings);
        default_prompt(folder.path()).map_err(|error| error.to_string())
    };
    let named =
        |name: Value| json!({"default_prompt_name": name, "prompts": {"a": "A: ", "b": "", "c": null}});
    assert_eq!(read(named(json!("a"))), Ok(None), "a folder without modules.json");
    fs::write(folder.path().join("modules.json"), "[]").unwrap();
    assert_eq!(read(named(json!("a"))), Ok(Some("A: ".into())));
    for name in [Value::Null, json!("b"), json!("c"), json!("query")] {
        assert_eq!(read(named(name)), Ok(None));
    }
    assert!(read(named(json!("d"))).unwrap_err().contains("\"d\" is not among its prompts"));
}
