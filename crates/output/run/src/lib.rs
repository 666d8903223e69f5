//! An analysis on disk: the run folder, its commit and its history.
//!
//! A [`Run`] is open and owns its analysis. [`Saved`] reads one that is not. Results are published together, so a
//! failure at any moment leaves the previous run whole, and no file of the user's is replaced.
//!
//! ```
//! use whyclust_run::{Input, Job, Run, Saved};
//! # let scratch = tempfile::tempdir()?;
//! # let file = scratch.path().join("texts.txt");
//! # let folder = scratch.path().join("run");
//! # std::fs::write(&file, "refund my order\nI want a refund\nthe app crashes\napp crashes at start\n")?;
//! let table = whyclust_corpus::read(&whyclust_corpus::Source::Path(file), &Default::default())?;
//! let context = whyclust::Context::default();
//! let mut job = Job::default();
//! job.options.embedding.model = Some("tfidf".into());
//! job.options.k = Some(2);
//! Run::fit(&folder, Input::new(table, None)?, job, &context)?;
//! assert_eq!(Saved::open(&folder, &context)?.topics()?.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod add;
mod columns;
mod copy;
mod error;
mod fit;
mod forget;
mod frames;
mod history;
mod masking;
mod names;
mod publish;
mod run;
mod saved;
mod store;
mod stored;
mod wire;

pub use add::Addition;
pub use copy::copy;
pub use error::{Error, Result};
pub use fit::Job;
pub use names::FILES;
pub use run::Run;
pub use saved::{Saved, load_model, new_text};
pub use whyclust_files::Inputs;
pub use whyclust_rows::{Error as RowsError, Input, check_vectors, input_note, note_input};
pub use whyclust_settings::{Outputs, Settings};
pub use whyclust_waves as waves;
