//! What stands out among topics: the largest, what goes with a low rating, what rose or fell, and which group differs.
//!
//! Shares are compared by Fisher's exact test, which holds for small counts. Each distinct text counts once in a test, and
//! the false discovery rate is controlled over all tests together. The time is linear in the rows.
//!
//! ```
//! use whyclust_findings::{Column, Mark, Row, Study};
//!
//! let marks = [0, 1].map(|topic| [Mark { topic, tone: None }]);
//! let rows: Vec<Row> = (0..200).map(|row| Row { text: row as u64, marks: &marks[usize::from(row % 10 < 4)] }).collect();
//! let bins = (0..200).map(|row| Some(usize::from(row % 10 < 5))).collect();
//! let site = Column { name: "site".into(), bins: vec!["North".into(), "South".into()], of_row: bins, is_time: false };
//! let study = Study { rows, topics: 2, columns: vec![site] };
//! assert!(study.differences().iter().any(|found| found.topic == 1 && found.bins == (1..2) && found.is_higher()));
//! ```

mod differences;
mod exact;
mod ratings;
mod sentences;
mod study;

pub use differences::{Difference, Share};
pub use exact::{discoveries, fisher, fisher_above};
pub use ratings::{Effect, Ratings};
pub use sentences::{Finding, Kind, Subject};
pub use study::{Column, Mark, Row, Study, Tone};
