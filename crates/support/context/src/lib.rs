//! What a caller lends to a job and gets back from it besides the result: a store, progress, notes and timings.
//!
//! Libraries say what happened, and name a [`Setting`] where one would help. Each front calls that by its own name.
//!
//! ```
//! use whyclust_context::{Context, Error, Note, NoteKind, Setting};
//!
//! let context = Context::default().with_progress(|progress| progress.done < 10);
//! context.note(Note::new(NoteKind::Choice, "Chose 8 topics.").remedy(Setting::K, "{} sets another number."));
//! assert_eq!(context.notes()[0].worded(|_| Some("k".into())), "Chose 8 topics. k sets another number.");
//! assert!(matches!(context.report("embedding", 10, None), Err(Error::Cancelled)));
//! ```

mod choices;
mod context;
mod note;

pub use context::{Context, Error, Progress};
pub use note::{Note, NoteKind, Remedy, Setting, Terms};
