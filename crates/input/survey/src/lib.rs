//! The header rows of a survey tool's export, as one name and one question a column.
//!
//! | Layout | Rows | Written by |
//! |---|---|---|
//! | Coded | Codes, then questions, then perhaps import ids | Qualtrics, old and new, and others |
//! | Grouped | Questions that span columns, then the part of the question that each column holds | SurveyMonkey |
//!
//! Time is linear in the first [`COMPARED`] rows.
//!
//! ```
//! let rows = [["ResponseId", "Q1"], ["Response ID", "What would you change?"], ["R_1", "The lifts"]];
//! let header = whyclust_survey::header(&rows.map(|row| row.map(String::from).to_vec())).unwrap();
//! assert_eq!(header.rows, 2);
//! assert_eq!(header.columns[1].name, "Q1");
//! assert_eq!(header.columns[1].question.as_deref(), Some("What would you change?"));
//! ```

mod cells;
mod coded;
mod column;
mod grouped;

pub use cells::COMPARED;
pub use coded::labelled_header;
pub use column::{Column, Header};

/// The header that starts at the first of these rows, if it is a survey's and has several rows.
pub fn header(rows: &[Vec<String>]) -> Option<Header> {
    labelled_header(rows).or_else(|| grouped::header(rows)).or_else(|| coded::header(rows))
}
