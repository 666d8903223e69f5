//! An analysis as slides.
//!
//! They are made from the data of the report or, without the texts, from that of the copy for sharing. A slide for which
//! there is no data is left out.
//!
//! ```
//! use whyclust_export::{Record, Results, Revision};
//!
//! let texts = ["refund my order", "I want a refund", "the app crashes", "app crashes at start"];
//! let analysis = whyclust::Whyclust::builder().model("tfidf").topics(2).fit(texts)?;
//! let table = whyclust_corpus::Table::from_columns(vec![("text".into(), texts.map(String::from).into())])?;
//! let results = Results { analysis, table, record: Record::default(), revision: Revision::default() };
//! assert!(whyclust_deck::deck(&results, true)?.starts_with(b"PK"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod costs;
mod data;
mod differences;
mod file;
mod leading;
mod method;
mod opening;
mod shares;
mod subjects;
mod wave;
mod wording;

pub use file::{DeckFile, deck};
