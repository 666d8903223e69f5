//! Masks the personal data in every column of a table, since a run keeps them all.
//!
//! Texts get plain marks such as `[NAME]`. A column of people is masked whole, and there and in other short cells a mark
//! has a code, as in `[NAME KXQZBTWRMC]`. The same person has the same code, so ids and groups still tell people apart,
//! also in a later wave. A code is a hash under a [`Key`], and says nothing to those who lack that.
//!
//! ```
//! let texts = vec!["Ring me on 07700 900123".to_owned()];
//! let table = whyclust_corpus::Table::from_columns(vec![("text".into(), texts)])?;
//! let note = whyclust_mask_table::note_on_contacts(&table).expect("there is a number");
//! assert_eq!(note.text, "The input holds 1 phone number, which the run keeps.");
//! # Ok::<(), whyclust_corpus::Error>(())
//! ```

mod cells;
mod headings;
mod job;
mod key;
mod notes;
mod table;

pub use job::{mask, mask_for_prediction};
pub use key::Key;
pub use notes::{mask_source, note_on_contacts};
pub use table::{Masked, Masking};
