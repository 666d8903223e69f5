//! Group texts into topics, and show word by word why each text is in its topic.
//!
//! This crate only wires the others together. [`Whyclust`] fits texts, and the [`Analysis`] that it returns owns them,
//! their vectors and the [`Model`], which is all that a [`Predictor`] needs to treat new texts alike.
//!
//! ```
//! let texts = ["refund my order", "I want a refund", "the app crashes", "app crashes at start"];
//! let analysis = whyclust::Whyclust::builder().topics(2).fit(texts)?;
//! analysis.topics().iter().for_each(|topic| println!("{}: {} texts", topic.name, topic.size));
//! println!("{}", analysis.explain(0));
//! # assert_eq!(analysis.topic_of(0), analysis.topic_of(1));
//! # assert_ne!(analysis.topic_of(0), analysis.topic_of(2));
//! # Ok::<(), whyclust::Error>(())
//! ```

mod analysis;
mod builder;
mod fit;
mod options;
mod prepare;

pub use analysis::Analysis;
pub use builder::Whyclust;
pub use fit::Fitted;
pub use options::{Columns, Options};
pub use whyclust_context::{Context, Note, NoteKind, Progress, Remedy, Setting, Terms};
pub use whyclust_describe::{
    Contrast, Naming, Quote, Scored, Subtopic, Theme, Together, Tones, Topic, WordQuality, short,
};
pub use whyclust_features::{
    self as features, Embedder, Embedding, Layers, Pooling, Precision, Removal, WordVectors,
};
pub use whyclust_mentions::Unit;
pub use whyclust_methods::{
    self as methods, Clustering, Density, Diagnostics, Eigenvectors, Graph, KnownTopic, Laplacian, Method,
    Negatives, Solver, Spectral,
};
pub use whyclust_model::*;
pub use whyclust_texts::{Corpus, Distinct, MANY_COPIES, Text};
pub use whyclust_tone::Class as Tone;
