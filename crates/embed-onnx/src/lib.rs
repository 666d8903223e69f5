//! Texts and word spans to additive word vectors, through a transformer on ONNX Runtime.
//!
//! A text's vector is `sum of its words + rest`, where a word is the sum of its tokens' vectors and `rest`
//! holds special tokens and punctuation. So any linear score of the text splits exactly over its words.
//!
//! A token costs about `12 * layers * dimensions^2` multiplications. A long text goes through in windows, so
//! time is linear in its length. Batches have no padding, and a text's result has the same bits in any batch
//! and on any number of threads.
//!
//! ```
//! use whyclust_embed_onnx::{Config, Encoder, Input};
//!
//! # let cache = whyclust_hub::Cache::from_env()?;
//! # let runtime = cache.runtime(&|_, _, _| {})?;
//! # let folder = cache.model(whyclust_hub::DEFAULT_MODEL, None, &|_, _, _| {})?.folder;
//! # let out = tempfile::tempdir()?;
//! # let graph = out.path().join("model.onnx");
//! # whyclust_onnx_export::export(&folder, &Default::default(), &graph)?;
//! let encoder = Encoder::load(&Config { runtime, graph, folder, pooling: None })?;
//! let encoded = encoder.encode(&[Input { text: "Refund, please!", words: &[0..6, 8..14] }])?;
//! assert_eq!(encoded[0].words.dim(), (2, 384));
//! assert_eq!(encoded[0].rest_tokens, 4.0); // [CLS] , ! [SEP]
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod encoder;
mod error;
mod nnls;
mod pool;
mod sessions;
mod settings;
mod tokens;

use std::ops::Range;
use std::path::PathBuf;

pub use encoder::Encoder;
pub use error::Error;
use ndarray::{Array1, Array2};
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
}

/// A text and where its words are.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// The text, of any length.
    pub text: &'a str,
    /// Byte spans, ascending and disjoint.
    pub words: &'a [Range<usize>],
}

/// A text's vector in parts. They sum to the pooled vector times a positive factor.
#[derive(Clone, Debug, PartialEq)]
pub struct Encoded {
    /// A row for each word: the sum of its tokens' vectors. A token across words is shared by overlap.
    pub words: Array2<f32>,
    /// The number of tokens in each word.
    pub word_tokens: Vec<f32>,
    /// The sum over special tokens, punctuation and anything else that is in no word.
    pub rest: Vec<f32>,
    /// The number of tokens in `rest`. Only mean pooling counts `[CLS]`.
    pub rest_tokens: f32,
    /// The share of the words' characters that the tokenizer does not know.
    pub unknown_share: f32,
    /// With [`Pooling::Cls`]: the length of what the fit leaves over, relative to the `[CLS]` vector's.
    pub residual: Option<f32>,
}

impl Encoded {
    /// The sum of the words and the rest, not normalised.
    pub fn sum(&self) -> Array1<f32> {
        self.words.rows().into_iter().fold(Array1::from(self.rest.clone()), |sum, word| sum + word)
    }
}
