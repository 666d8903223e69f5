//! Group texts into topics, and show word by word why each text is in its topic.
//!
//! This crate joins the stage crates. [`fit`] embeds a [`Corpus`], clusters it, fits a linear rule to the clusters
//! and describes them. The [`Model`] is all that a [`Predictor`] needs to give new texts the same treatment.
//!
//! ```
//! use whyclust::{Context, Corpus, Model, Options, Predictor, Text};
//!
//! let texts = ["refund my order", "I want a refund", "the app crashes", "app crashes at start"];
//! let corpus = Corpus::new(texts.map(|text| Some(Text::new(text))))?;
//! let mut options = Options { k: Some(2), ..Options::default() };
//! options.embedding.model = Some("tfidf".into()); // The default, a transformer, is downloaded on first use.
//! let context = Context::default();
//! let fit = whyclust::fit(&corpus, &options, &context)?;
//!
//! let model = Model::from_bytes(&fit.model.to_bytes())?;
//! let new = Predictor::new(&model, &context)?.predict(&[Some(Text::new("no refund yet"))])?.remove(0);
//! assert_eq!(new.topic, fit.document(&corpus, 0).topic);
//! let words: f64 = new.words.iter().map(|word| word.score).sum();
//! assert!((words + new.rest - new.margin.unwrap()).abs() < 1e-3);
//! # Ok::<(), whyclust::Error>(())
//! ```

mod cluster;
mod context;
mod corpus;
mod describe;
mod document;
mod edit;
mod embed;
mod error;
mod features;
mod fit;
mod importance;
mod learn;
mod map;
mod model;
mod options;
mod predict;
mod sealed;
mod space;
mod verdict;
mod wording;

pub use cluster::{Diagnostics, KnownTopic, Partition, Without, cluster};
pub use context::{Context, Progress};
pub use corpus::{Corpus, Text};
pub use describe::{Contrast, Scored, Theme, Topic, WordQuality};
pub use document::{Document, Sentence, Word};
pub use edit::Edit;
pub use embed::{embed, fetch};
pub use error::{Error, Result};
pub use fit::{Census, Fit};
pub use importance::{Equation, Importance, WordImportance};
pub use learn::fit;
pub use model::{Branch, Model, TopicInfo};
pub use options::*;
pub use predict::Predictor;
pub use space::Space;
pub use verdict::Label;
