//! The encoder on the real all-MiniLM-L6-v2.

mod support;

use std::fs;
use std::sync::LazyLock;

use ndarray::{Axis, aview1};
use support::{Agreement, VARIANTS, Variant, agreement, cosine, files, generated};
use whyclust_embed_onnx::{Config, Encoded, Encoder, Input, Kernels, Pooling};
use whyclust_hub::DEFAULT_MODEL;
use whyclust_onnx_export::{Layers, Precision};

static INT8: LazyLock<Encoder> = LazyLock::new(|| load(Precision::Int8, None));

fn load(precision: Precision, pooling: Option<Pooling>) -> Encoder {
    Encoder::load(&Config { pooling, ..files(DEFAULT_MODEL, precision, Layers::Last).unwrap() }).unwrap()
}

fn encode_one(encoder: &Encoder, text: &str) -> Encoded {
    support::encode(encoder, &[text]).unwrap().remove(0)
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn f32_equals_the_reference() {
    for Variant { name, layers, pooling } in VARIANTS {
        let config = Config { pooling, ..files(DEFAULT_MODEL, Precision::F32, layers).unwrap() };
        let least = agreement(&Encoder::load(&config).unwrap(), DEFAULT_MODEL, name).unwrap().least;
        assert!(least >= 0.99999, "{name}: {least}");
    }
}

#[test]
fn every_short_name_has_vectors_for_check_models_to_compare() {
    assert_eq!(whyclust_hub::short_names().find(|name| !support::reference(name).is_file()), None);
}

#[test]
fn int8_is_close_to_the_reference() {
    assert_eq!(INT8.dimensions(), 384);
    assert_eq!(INT8.window(), 256);
    assert_eq!(INT8.pooling(), Pooling::Mean);
    let Agreement { mean, least } = agreement(&INT8, DEFAULT_MODEL, "mean").unwrap();
    assert!(mean >= 0.997 && least >= 0.98, "{mean} {least}");
}

#[test]
fn our_kernels_are_as_close_to_f32_as_the_runtimes() {
    let texts = generated(60, 12).unwrap();
    let sums = |precision, kernels| {
        let encoder = Encoder::load_with(&files(DEFAULT_MODEL, precision, Layers::Last).unwrap(), kernels);
        support::encode(&encoder.unwrap(), &texts).unwrap().iter().map(Encoded::sum).collect::<Vec<_>>()
    };
    let exact = sums(Precision::F32, Kernels::Runtime);
    let error = |precision, kernels| {
        let pairs = sums(precision, kernels).into_iter().zip(&exact);
        pairs.map(|(sum, exact)| 1.0 - cosine(sum.view(), exact.view())).sum::<f32>() / texts.len() as f32
    };
    assert!(error(Precision::F32, Kernels::Fused) < 1e-6);
    let fused = error(Precision::Int8, Kernels::Fused);
    let runtime = error(Precision::Int8, Kernels::Runtime);
    // Equal errors would mean that one graph ran twice.
    assert!(fused != runtime && fused < 1.1 * runtime, "{fused} {runtime}");
}

#[test]
fn a_text_has_the_same_bits_alone_in_any_batch_and_on_any_threads() {
    let mut texts = generated(50, 4).unwrap();
    texts.extend(["", "", "late ".repeat(600).as_str(), "soon ".repeat(200).as_str()].map(String::from));
    let reversed: Vec<_> = texts.iter().rev().collect();
    for (precision, pooling) in [(Precision::Int8, Pooling::Mean), (Precision::F32, Pooling::Cls)] {
        let encoder = load(precision, Some(pooling));
        let alone: Vec<_> = on_threads(3, || texts.iter().map(|text| encode_one(&encoder, text)).collect());
        assert_eq!(encoder.sessions(), 1);
        assert!(alone == on_threads(1, || support::encode(&encoder, &texts).unwrap()));
        assert!(alone.iter().rev().eq(&on_threads(3, || support::encode(&encoder, &reversed).unwrap())));
    }
}

#[test]
fn tokens_go_to_their_words_and_are_shared_by_overlap() {
    let text = "Refund: the unaffordable café!";
    let whole = encode_one(&INT8, text);
    assert_eq!(whole.word_tokens, [2.0, 1.0, 4.0, 1.0]);
    assert_eq!(whole.rest_tokens, 4.0);

    let split = INT8.encode(&[Input { text, words: &[8..9, 9..11] }]).unwrap().remove(0);
    assert_eq!(split.word_tokens, [1.0 / 3.0, 2.0 / 3.0]);
    assert_eq!(split.rest_tokens, 11.0);
    assert!((split.words.sum_axis(Axis(0)) - whole.words.row(1)).iter().all(|gap| gap.abs() < 1e-6));
    assert!((split.sum() - whole.sum()).iter().all(|gap| gap.abs() < 1e-4));
}

#[test]
fn all_of_a_long_text_counts_and_windows_keep_words_whole() {
    // Each half fills one window, if the cut between them avoids the middle of a word.
    let first = "the ".repeat(126) + "unaffordable";
    let second = " money".repeat(127);
    let long = encode_one(&INT8, &format!("{first}{second}"));
    let halves = [encode_one(&INT8, &first), encode_one(&INT8, &second)];
    assert_eq!(long.words, ndarray::concatenate![Axis(0), halves[0].words, halves[1].words]);
    assert_eq!(long.rest_tokens, 4.0);

    // This one is also tokenized in chunks.
    let spread_out = encode_one(&INT8, &format!("money{}", " ".repeat(97)).repeat(400));
    assert_eq!(spread_out, encode_one(&INT8, &"money ".repeat(400)));
}

#[test]
fn odd_texts_give_vectors() {
    let cls = load(Precision::Int8, Some(Pooling::Cls));
    for encoder in [&*INT8, &cls] {
        for text in ["", " \n", "\u{200b}\0", "<s>", "!!!", &"x".repeat(40_000)] {
            let sum = encode_one(encoder, text).sum();
            assert!(sum.dot(&sum) > 1.0, "{text:?}");
        }
    }
    assert_eq!(encode_one(&INT8, "a [SEP] b"), encode_one(&INT8, "a [ sep ] b"));
    assert_eq!(INT8.encode(&[]).unwrap(), []);
}

#[test]
fn unknown_characters_are_counted() {
    assert_eq!(encode_one(&INT8, "plain words 😍").unknown_share, 0.0);
    assert_eq!(encode_one(&INT8, "refund ᏣᎳ").unknown_share, 0.25);
}

#[test]
fn the_cls_fit_uses_each_token_forward_and_reports_what_is_left() {
    let text = "my parcel never came to the door";
    let fitted = encode_one(&load(Precision::Int8, Some(Pooling::Cls)), text);
    let plain = encode_one(&INT8, text);
    let used: Vec<_> = fitted
        .words
        .rows()
        .into_iter()
        .zip(plain.words.rows())
        .filter(|(word, _)| word.dot(word) > 0.0)
        .collect();
    assert!(!used.is_empty());
    assert!(used.iter().all(|&(fitted, plain)| cosine(fitted, plain) > 0.99999));
    let length = |vector: &[f32]| aview1(vector).dot(&aview1(vector)).sqrt();
    assert!((0.01..1.0).contains(&fitted.residual.unwrap()));
    assert!(plain.residual.is_none());
    assert!(length(&fitted.rest) >= 0.99 * fitted.residual.unwrap() * length(&fitted.sum().to_vec()));
}

#[test]
fn bad_spans_are_refused() {
    for words in [[0..2, 1..3], [0..1, 3..4], [0..1, 5..9], [1..2, 0..1]] {
        let error = INT8.encode(&[Input { text: "café", words: &words }]).unwrap_err();
        assert!(error.to_string().contains("word spans of text 0"));
    }
}

#[test]
fn the_models_own_files_set_the_window_and_pooling() {
    let real = files(DEFAULT_MODEL, Precision::Int8, Layers::Last).unwrap();
    let copy = tempfile::tempdir().unwrap();
    fs::create_dir(copy.path().join("1_Pooling")).unwrap();
    fs::copy(real.folder.join("tokenizer.json"), copy.path().join("tokenizer.json")).unwrap();
    let config = Config { folder: copy.path().into(), ..real };
    let load_with = |name: &str, json: &str| {
        fs::write(copy.path().join(name), json).unwrap();
        Encoder::load(&config)
            .map(|encoder| (encoder.window(), encoder.pooling()))
            .map_err(|error| error.to_string())
    };
    let roberta = r#"{"model_type": "roberta", "max_position_embeddings": 66}"#;
    assert_eq!(load_with("config.json", roberta), Ok((64, Pooling::Mean)));
    assert_eq!(load_with("sentence_bert_config.json", r#"{"max_seq_length": 32}"#), Ok((32, Pooling::Mean)));
    assert!(
        load_with("1_Pooling/config.json", r#"{"pooling_mode_max_tokens": true}"#)
            .unwrap_err()
            .contains("max_tokens")
    );
    assert_eq!(load_with("1_Pooling/config.json", r#"{"pooling_mode": "cls"}"#), Ok((32, Pooling::Cls)));

    let not_a_graph = Config { graph: copy.path().join("config.json"), ..config.clone() };
    assert!(Encoder::load(&not_a_graph).err().unwrap().to_string().contains("cannot use the model file"));
    assert!(load_with("tokenizer.json", "{\"version\":").unwrap_err().contains("tokenizer.json"));
}
