//! Texts to features that need no transformer: tf, tf-idf and GloVe.
//!
//! With `n` texts, of which `df(t)` hold the term `t`, each occurrence of `t` weighs 1 (tf) or
//! `ln((1 + n) / (1 + df(t))) + 1` (tf-idf), and a text's row is scaled to unit length. This equals
//! scikit-learn's `CountVectorizer` and `TfidfVectorizer` with their defaults. Time is linear in the text.
//!
//! ```
//! use whyclust_embed_static::{Vectorizer, Weighting};
//!
//! let vectorizer = Vectorizer::fit(&["Late parcel", "late refund"], Weighting::TfIdf)?;
//! assert_eq!(vectorizer.terms(), ["late", "parcel", "refund"]);
//! let parts = vectorizer.parts("My refund is late", &[0..2, 3..9, 10..12, 13..17]);
//! assert_eq!((parts[0].word, parts[0].term), (Some(1), 2));
//! assert!(parts[0].weight > parts[1].weight);
//! # Ok::<(), whyclust_embed_static::Error>(())
//! ```

mod glove;
mod lexicon;
mod vectorizer;

use std::path::PathBuf;

pub use glove::Glove;
pub use lexicon::{Lexicon, Presence};
pub use vectorizer::{Entry, Vectorizer, Weighting};

/// Why features cannot be made.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Error {
    #[error(
        "no text has a word of two or more letters or digits, so tf and tf-idf find nothing; use another model"
    )]
    NoTerms,
    #[error("the saved vocabulary is damaged; fit again")]
    Damaged,
    #[error("cannot read the word vectors in {}: {cause}", path.display())]
    Io { path: PathBuf, cause: std::io::Error },
    #[error(
        "{} is not a GloVe text file: {problem}. Give an unpacked file with a word and its numbers on each line",
        path.display()
    )]
    Format { path: PathBuf, problem: String },
}
