//! Texts and word spans to additive word vectors, through a transformer on ONNX Runtime.
//!
//! A text's vector is `sum of its words + rest`, where a word is the sum of its tokens' vectors and `rest`
//! holds special tokens, punctuation and any prompt. So any linear score of the text splits exactly over its
//! words.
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
//! let encoder = Encoder::load(&Config { runtime, graph, folder, pooling: None, prompt: None })?;
//! let encoded = encoder.encode(&[Input { text: "Refund, please!", words: &[0..6, 8..14] }])?;
//! assert_eq!(encoded[0].words.dim(), (2, 384));
//! assert_eq!(encoded[0].rest_tokens, 4.0); // [CLS] , ! [SEP]
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod config;
mod encoder;
mod error;
mod kernels;
mod nnls;
mod operators;
mod pool;
mod sessions;
mod settings;
mod tagger;
mod text;
mod tokens;

pub use config::{Config, Kernels, Pooling};
pub use encoder::Encoder;
pub use error::Error;
pub use settings::default_prompt;
pub use tagger::Tagger;
pub use text::{Encoded, Input};
pub use tokens::Tokenizer;
