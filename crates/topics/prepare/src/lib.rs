//! The settings of a fit, and its first half: how the texts are read, their vectors and their clusters.
//!
//! ```
//! use whyclust_prepare::{Options, prepare};
//!
//! let mut options = Options::default();
//! options.embedding.model = Some("tfidf".into());
//! let corpus = whyclust_texts::Corpus::from_texts(["refund my order", "the app crashes", "refund my order"]);
//! let prepared = prepare(corpus.into(), &[], &options, None, &Default::default())?;
//! assert_eq!(prepared.cluster(&options, &Default::default())?.partition.labels.len(), 2);
//! # Ok::<(), whyclust_model::Error>(())
//! ```

mod cluster;
mod embed;
mod exam;
mod options;
mod prepare;
mod student;

pub use cluster::Clustered;
pub use embed::{Embedded, embed};
pub use options::Options;
pub use prepare::{Prepared, prepare};
