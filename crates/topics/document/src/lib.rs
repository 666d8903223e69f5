//! The answer for one row, and its explanation in words.
//!
//! A [`Document`] is a line of `documents.jsonl`: a row's topics, and what each word adds to each decision. A [`Wording`]
//! turns it into the sentences and sums that a terminal or a notebook shows, in time linear in the words.
//!
//! ```
//! use whyclust_document::{Document, Wording};
//! use whyclust_glossary::Row;
//!
//! let wording = Wording { title: &|id| format!("topic {id}"), is_row: true, versus: None, takes_vectors: false };
//! let explanation = wording.explain(Document::without_text(Row(7)));
//! assert_eq!(explanation.heading, "Row 7 has no topic: the row has no text.");
//! ```

mod document;
mod explanation;
mod verdict;

pub use document::{Document, Mention, NOT_CODED, ScoredWord, Sentence};
pub use explanation::{Explanation, Part, PartKind, Section, Wording};
pub use verdict::{Claim, ClauseVerdict, CorpusVerdict, Decision, Pinned, Rival, TextVerdict};
