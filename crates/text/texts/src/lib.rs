//! Rows to distinct texts and their words, in an order that depends on content alone.
//!
//! Each distinct text is kept and segmented once. Time is linear in the text, but for one sort of the rows' hashes.
//!
//! ```
//! use whyclust_texts::{Corpus, Row};
//!
//! let corpus = Corpus::from_texts(["Late parcel", "Refund", "Late parcel"]);
//! let text = corpus.text(corpus.text_of(Row(2)).unwrap());
//! assert_eq!((corpus.rows(), corpus.distinct(), text.copies), (3, 2, 2));
//! assert_eq!(text.terms().collect::<Vec<_>>(), ["late", "parcel"]);
//! ```

mod clauses;
mod common;
mod corpus;
mod cut;
mod rules;
mod sentences;
mod shown;
mod text;
mod words;

pub use clauses::{Clause, Clauses};
pub use corpus::{BadVector, Corpus};
pub use cut::Cut;
pub use rules::Rules;
pub use shown::{Hidden, has_blank_line};
pub use text::{Distinct, Key, MANY_COPIES, Text, key_of};
pub use whyclust_glossary::{ClauseId, Row, TextId};
pub use words::{Vocabulary, Word};
