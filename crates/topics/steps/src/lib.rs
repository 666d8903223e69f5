//! What can be done to a run, as data.
//!
//! An [`Edit`] is what every front sends, and what a run saves as a [`Step`]. Each can be told as it is typed, and as a
//! sentence.
//!
//! ```
//! use whyclust_steps::Edit;
//!
//! let edit: Edit = serde_json::from_str(r#"{"merge": {"topics": [1, 4], "name": "Hand luggage"}}"#)?;
//! assert_eq!(edit.words(), "merge 1 4 --name='Hand luggage'");
//! # Ok::<(), serde_json::Error>(())
//! ```

mod edit;
mod history;
mod words;

pub use edit::{CodedRow, Edit, Entry, ModelCodes, ModelLabel, Named};
pub use history::{Action, NewSubject, Step, TopicAgreement, Wave, offer_first, open_subjects};
