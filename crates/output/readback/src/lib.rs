//! Tables that come back to a run: a person's codes, a changed frame, and known topics.
//!
//! A table may have been written several edits ago. So it is read against the [`Version`] of the run that it came from, and
//! only what a person changed in it becomes an edit. Where that cannot be told, the table is refused with the reason.
//!
//! ```
//! let cells = ["Seats; Fees", "Fees, Seats", "Food, drink and snacks"];
//! let codes = whyclust_readback::split_codes(&cells, |_| false);
//! assert_eq!(codes[1], ["Fees", "Seats"]);
//! assert_eq!(codes[2], ["Food, drink and snacks"]);
//! ```

mod cells;
mod code_table;
mod cut_down;
mod error;
mod frame_base;
mod frame_merge;
mod frame_table;
mod history;
mod known;
mod lesson;
mod model_codes;
mod rows;
mod said;

pub use cells::{check_code_count, split_codes};
pub use error::{Error, Result};
pub use history::{History, Version};
pub use known::{known_topics_of_lines, merge_known_topics, read_known_topics};
