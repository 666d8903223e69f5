//! Terms to topic descriptions: c-TF-IDF keywords with phrases, and scores for a set of topics.
//!
//! The weight of a term or phrase t in class c is BERTopic's c-TF-IDF:
//!
//! ```text
//! w(t, c) = n(t, c) / n(c) * ln(1 + A / f(t))
//! ```
//!
//! where n(t, c) counts t in c, n(c) counts all candidates in c, f(t) counts t in all classes, and A is the
//! mean of n(c), cut to an integer. [`Weighting`] has the two variants.
//!
//! [`Counts`] keeps four bytes a token and each distinct term once. Ranking sorts the candidates, so N tokens
//! take O(N log N) time.
//!
//! ```
//! use whyclust_keywords::{Config, Counts, Token, Weighting};
//!
//! let mut counts = Counts::new(Config::default());
//! for (class, text) in [(0, "the gift card"), (0, "gift card expired"), (1, "the parcel")] {
//!     let tokens: Vec<Token> =
//!         text.split(' ').map(|term| Token { term, stop: term == "the", joined: true }).collect();
//!     counts.add(class, &tokens);
//! }
//! let keywords = counts.keywords(&Weighting::default(), 3);
//! let first: Vec<&str> = keywords[0].iter().map(|(term, _)| term.as_str()).collect();
//! assert_eq!(first, ["card", "gift", "gift card"]);
//! ```

mod coherence;
mod counts;
mod distinct;
mod index;
mod packed;
mod weighting;

pub use coherence::{Coherence, coherence, diversity};
pub use counts::{Config, Counts, Token};
pub use distinct::distinct;
pub use index::Index;
pub use weighting::Weighting;
