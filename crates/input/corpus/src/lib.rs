//! Files to rows of text, as survey tools, help desks, databases, mail programs and spreadsheets save them.
//!
//! The format, the encoding, the header and the text column are decided from the head of the input. Each
//! decision that could be wrong leaves a [`Note`], and one that cannot be made is an [`Error`]. Both say which
//! setting helps as a [`Remedy`], which the caller words in its terms.
//! Every data row becomes a [`Row`], in order, whether it has a text or not.
//!
//! Time is linear in the input. A [`Reader`] holds only the head of most formats; a workbook, a zip archive, a
//! chat, a transcript or a single JSON document is loaded whole. See [`limits`].
//!
//! ```
//! use whyclust_corpus::{NoText, Options, Source, read};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("survey.csv");
//! std::fs::write(&path, "Survey, May\n\nid;answer\n007;The parcel came late\n008;NaN\n")?;
//! let table = read(&Source::Path(path), &Options::default())?;
//! assert_eq!(table.text_columns, ["answer"]);
//! assert_eq!(table.rows[0].cells, ["007", "The parcel came late"]);
//! assert_eq!(table.rows[1].text, Err(NoText::Placeholder));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod append;
mod boxes;
mod choose;
mod columns;
mod dates;
mod error;
mod files;
mod filler_words;
mod fillers;
mod footer;
mod formats;
mod grid;
mod header;
mod inert;
mod input;
pub mod limits;
mod lookup;
mod names;
mod note;
mod options;
mod placeholder;
mod preview;
mod profile;
mod raw_table;
mod reader;
mod record;
mod remedy;
mod replies;
mod returned;
mod row;
mod source;
mod stack;
mod table;
mod text;
mod titled;
mod tree;
mod types;
mod vectors;

pub use boxes::Boxes;
pub use dates::{is_date, parse_dates};
pub use error::{Error, Result};
pub use files::read_lines;
pub use formats::parquet::is_handling_panics;
pub use jiff::civil::Date;
pub use lookup::Heading;
pub use note::{Note, NoteKind};
pub use options::Options;
pub use preview::{Preview, preview};
pub use reader::Reader;
pub use remedy::{Remedy, Setting};
pub use row::{NoText, Row};
pub use source::Source;
pub use stack::Stack;
pub use table::{Table, read};
pub use types::{Kind, Run, Types, Value};
pub use vectors::{read_vectors, read_vectors_from};
