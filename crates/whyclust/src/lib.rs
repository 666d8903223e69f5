//! Group texts into topics, and show word by word why each text is in its topic.
//!
//! This crate only wires the others together. [`Whyclust`] fits texts, and the [`Analysis`] that it returns has their
//! topics, mentions and findings, and takes edits and further waves. Its [`Model`] is all that a [`Predictor`] needs to
//! treat new texts alike.
//!
//! ```
//! let texts = ["refund my order", "I want a refund", "the app crashes", "app crashes at start"];
//! let analysis = whyclust::Whyclust::builder().topics(2).ratings([4, 5, 1, 2]).fit(texts)?;
//! for finding in analysis.findings() {
//!     println!("{}", finding.text);
//! }
//! println!("{}", analysis.explain(0));
//! # assert_eq!(analysis.topic_of(0), analysis.topic_of(1));
//! # assert_ne!(analysis.topic_of(0), analysis.topic_of(2));
//! # Ok::<(), whyclust::Error>(())
//! ```

mod analysis;
mod basis;
mod builder;
mod editing;
mod error;
mod fit;
mod restore;
mod waves;

pub use analysis::Analysis;
pub use builder::Whyclust;
pub use editing::Preview;
pub use error::{Error, Result};
pub use fit::Fitted;
pub use restore::OUTCOME_FILE;
pub use whyclust_check::{self as check, Check, Checked};
pub use whyclust_columns::{self as columns, Cells, Columns, Date, Dates, Period};
pub use whyclust_context::{Context, Note, NoteKind, Progress, Remedy, Setting, Terms};
pub use whyclust_describe::{
    Contrast, Equation, Importance, Naming, STOCK_THEMES, Scored, Subtopic, Theme, Together, Tones, Topic,
    WordImportance, WordQuality, importance, word_importances,
};
pub use whyclust_document::{
    Document, Explanation, Mention, NOT_CODED, Part, PartKind, ScoredWord, Section, Sentence,
};
pub use whyclust_edit::{
    self as edit, Action, CodedRow, Edit, Entry, ModelCodes, ModelLabel, Named, NewSubject, Step,
    TopicAgreement, Wave,
};
pub use whyclust_features::{
    self as features, Embedder, Embedding, Layers, Pooling, Precision, Removal, WordVectors,
};
pub use whyclust_findings::{self as findings, Finding, Insights};
pub use whyclust_glossary::{
    Asked, Author, Authors, ClauseId, Pool, Question, Row, StatementId, TextId, Tone, TopicId, TopicPosition,
    counted, name_key, percent, same_name, short, with_commas,
};
pub use whyclust_learn::{KnownTopic, Points};
pub use whyclust_mentions::{General, Unit};
pub use whyclust_methods::{
    self as methods, Clustering, Density, Diagnostics, Eigenvectors, Graph, Laplacian, Method, Negatives,
    Solver, Spectral,
};
pub use whyclust_model::{
    self as model, Branch, CodeRule, Frame, Label, Model, Predictor, Reading, TopicInfo, Verdicts,
};
pub use whyclust_outcome::Outcome;
pub use whyclust_prepare::{Embedded, Options, embed};
pub use whyclust_tally::{self as tally, Quote, Statement, Tally};
pub use whyclust_texts::{Corpus, Distinct, MANY_COPIES, Text};
