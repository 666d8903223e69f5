//! What an encoder is made from.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// How token vectors make a text's vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pooling {
    /// The mean of all tokens.
    Mean,
    /// The mean of all tokens but `[CLS]`.
    TAvg,
    /// The `[CLS]` vector, summed over a long text's windows. Words get their share of its non-negative
    /// least-squares fit on the other tokens, and `rest` also gets what the fit leaves over.
    Cls,
}

/// What runs the steps between a graph's matrix products. The two round differently, so their vectors differ slightly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kernels {
    /// This crate's, which do several steps in one pass.
    #[default]
    Fused,
    /// ONNX Runtime's alone.
    Runtime,
}

/// The files of a model.
#[derive(Clone, Debug)]
pub struct Config {
    /// The ONNX Runtime library. A process keeps the first one that it loads.
    pub runtime: PathBuf,
    /// The ONNX graph from `input_ids` to `last_hidden_state`.
    pub graph: PathBuf,
    /// The checkpoint's folder, for `tokenizer.json` and the settings.
    pub folder: PathBuf,
    /// `None` takes the pooling from the model's own files.
    pub pooling: Option<Pooling>,
    /// Goes before each text, and before each window of a long one. [`crate::default_prompt`] reads the model's own.
    /// Its tokens count toward `rest`, unless the model's files leave them out of the pooling.
    pub prompt: Option<String>,
}
