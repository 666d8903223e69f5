//! The run folder: fitting a table into one, editing it, and reading it back.
//!
//! Results are written aside and published together, so a failure at any moment leaves the previous run whole.
//!
//! ```
//! use whyclust_run::{Input, Job, Run};
//! # let scratch = tempfile::tempdir()?;
//! # let (file, folder) = (scratch.path().join("texts.txt"), scratch.path().join("run"));
//! # std::fs::write(&file, "refund my order\nI want a refund\nthe app crashes\napp crashes at start\n")?;
//! let table = whyclust_corpus::read(&whyclust_corpus::Source::Path(file), &Default::default())?;
//! let mut job = Job::default();
//! job.options.embedding.model = Some("tfidf".into());
//! job.options.k = Some(2);
//! whyclust_run::fit(&folder, &Input::new(table, None)?, &job, Default::default())?;
//! assert_eq!(Run::open(&folder)?.topics()?.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod breakdown;
mod copy;
mod error;
mod folder;
mod input;
mod jobs;
mod json;
mod known;
mod metrics;
mod npy;
mod read;
mod report;
mod results;
mod state;
mod tables;

pub use copy::copy;
pub use error::{Error, Result};
pub use input::Input;
pub use jobs::{Job, Outcome, edit, fit, report, undo};
pub use json::write_line;
pub use known::read_known_topics;
pub use metrics::{Confusion, LabelScores, Metrics};
pub use npy::write_npy;
pub use read::{Run, load_model};
pub use results::FILES;
pub use state::Outputs;
pub use tables::DECIDING_WORDS;
