//! The settings of a fit, and its first half: how the texts are read, and their vectors.
//!
//! ```
//! use whyclust_prepare::{Options, prepare};
//!
//! let mut options = Options::default();
//! options.embedding.model = Some("tfidf".into());
//! let corpus = whyclust_texts::Corpus::from_texts(["refund my order", "the app crashes", "refund my order"]);
//! let prepared = prepare(corpus.into(), &[], &options, None, &Default::default())?;
//! assert_eq!(prepared.vectors.rows(), 2);
//! # Ok::<(), whyclust_model::Error>(())
//! ```

mod options;
mod prepare;

pub use options::Options;
pub use prepare::{Prepared, prepare};
