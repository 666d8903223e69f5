//! An analysis as files: tables of rows, JSON and the report's data.
//!
//! [`Results`] holds an analysis, the table that it was made from and the [`Record`] of how. Every count in what it writes
//! comes from the analysis's tally. Rows are written a block at a time, so memory does not grow with a table.
//!
//! ```
//! use whyclust_export::Sheet;
//!
//! let mut csv = Vec::new();
//! Sheet::new("Topics", ["name", "texts"], [vec!["=Fees".into(), 12.into()]]).write_csv(&mut csv)?;
//! assert!(String::from_utf8_lossy(&csv).contains("'=Fees,12"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod destinations;
mod error;
mod figures;
mod frame_table;
mod json;
mod metrics;
mod predictions;
mod report;
mod results;
mod revision;
mod statements;
mod tables;

pub use destinations::{Page, TableFile, TableKind, lines_file, note_kept, vectors_file};
pub use error::{Error, Result};
pub use figures::{Base, ToneShares, TopicFigures};
pub use frame_table::{FrameLine, as_example, listed_examples, required_words};
pub use json::{TopicEntry, WaveChanges, write_line, write_pretty};
pub use metrics::{CheckSummary, Confusion, LabelScores, Metrics, Weights};
pub use predictions::{predict_rows, write_lines};
pub use report::{Map, Query, SearchHits, shown_document, shown_subject};
pub use results::{Record, Results};
pub use revision::{REVISION, Revision, Stamp};
pub use statements::{StatementEntry, StatementFile};
pub use tables::{
    DECIDING_WORDS, LLM, MODEL_LABELLED, NOISE_ID, NOISE_NAME, documents_sheet, for_table, topic_cells,
    topic_column,
};
pub use whyclust_share::sentence_on_model_labels;
pub use whyclust_sheets::{Sheet, write_npy};
