//! Texts to additive parts: a vector for each word and one for the rest, which sum to the text's vector.
//!
//! An [`Embedder`] makes the raw parts. [`Features`] runs one over a corpus, a chunk at a time, through the store and
//! the reweighting. Its [`Recipe`] is all that is needed to treat later texts alike.
//!
//! ```
//! use whyclust_features::{Context, Embedding, Features};
//!
//! let corpus = whyclust_texts::Corpus::from_texts(["late parcel", "late refund"]);
//! let texts: Vec<_> = corpus.texts().collect();
//! let context = Context::default();
//! let options = Embedding { model: Some("tfidf".into()), ..Embedding::default() };
//! let mut features = Features::learn(&options, None, &texts, &context)?;
//! assert_eq!(features.vectors(&texts, "embedding", &context)?.features(), 3);
//! # Ok::<(), whyclust_features::Error>(())
//! ```

mod embedder;
mod emoji;
mod error;
mod features;
mod forget;
mod learn;
mod lookup;
mod masker;
mod options;
mod recipe;
mod removal;
mod stored;
mod student;
mod transformer;

pub use embedder::{Embedded, Embedder, Input, Parts};
pub use error::{Error, Result};
pub use features::Features;
pub use masker::Masker;
pub use options::{Embedding, Layers, Pooling, Precision, Removal, WordVectors};
pub use recipe::{Recipe, Source};
pub use stored::is_store_file;
pub use student::{Lesson, Teaching};
pub use transformer::{Identity, fetch};
pub use whyclust_context::Context;
pub use whyclust_embed_onnx::Kernels;
pub use whyclust_erase::Eraser;
