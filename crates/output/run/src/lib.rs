//! An analysis on disk: fitting a table into a run folder, opening it, editing it, and writing its results.
//!
//! A [`Run`] is open and owns its analysis. [`Saved`] reads one that is not. Results are published together, so a
//! failure at any moment leaves the previous run whole, and no file of the user's is replaced.
//!
//! ```
//! use whyclust_run::{Input, Job, Run, Saved};
//! # let scratch = tempfile::tempdir()?;
//! # let (file, folder) = (scratch.path().join("texts.txt"), scratch.path().join("run"));
//! # std::fs::write(&file, "refund my order\nI want a refund\nthe app crashes\napp crashes at start\n")?;
//! let table = whyclust_corpus::read(&whyclust_corpus::Source::Path(file), &Default::default())?;
//! let (mut job, context) = (Job::default(), Default::default());
//! (job.options.embedding.model, job.options.k) = (Some("tfidf".into()), Some(2));
//! Run::fit(&folder, Input::new(table, None)?, job, &context)?;
//! assert_eq!(Saved::open(&folder, &context)?.topics()?.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod breakdown;
mod codes;
mod copy;
mod destinations;
mod error;
mod fit;
mod frame_table;
mod input;
mod insights;
mod json;
mod keys;
mod known;
mod labels;
mod lesson;
mod metrics;
mod names;
mod npy;
mod predictions;
mod publish;
mod report;
mod request;
mod results;
mod run;
mod saved;
mod sheet;
mod state;
mod store;
mod stored;
mod tables;
mod wave;
mod wire;
mod workbook;

pub use advice::input_note;
pub use copy::copy;
pub use destinations::{Page, TableFile, TableKind, lines_file, vectors_file};
pub use error::{Error, Result};
pub use fit::Job;
pub use input::{Input, check_vectors, new_text};
pub use insights::{Changes, Finding, Insights, RatingSummary, ToneChange, TopicChange};
pub use json::write_line;
pub use known::{merge_known_topics, read_known_topics};
pub use metrics::{Confusion, LabelScores, Metrics};
pub use names::FILES;
pub use npy::write_npy;
pub use predictions::{predict_rows, write_lines};
pub use report::{Found, Map, Query, shown_document};
pub use request::{Change, Named, Request};
pub use results::Results;
pub use run::{Moved, Run};
pub use saved::{Saved, load_model};
pub use sheet::Sheet;
pub use state::{Outputs, Step, Wave};
pub use tables::{DECIDING_WORDS, deciding_words, documents_sheet, for_table};
pub use whyclust_bins::Period;
pub use whyclust_files::Inputs;
pub use whyclust_llm::Client;
pub use wire::{Roles, Settings};
