//! The tables of shares that an analyst hands on: the workbook, and the tables by period and group.
//!
//! Every share is weighted, and counted by the analysis's tally. The time is linear in the rows.
//!
//! ```
//! use whyclust_export::{Record, Results, Revision};
//!
//! let texts = ["refund my order", "I want a refund", "the app crashes", "app crashes at start"];
//! let analysis = whyclust::Whyclust::builder().model("tfidf").topics(2).fit(texts)?;
//! let table = whyclust_corpus::Table::from_columns(vec![("text".into(), texts.map(String::from).into())])?;
//! let results = Results { analysis, table, record: Record::default(), revision: Revision::default() };
//! let mut file = Vec::new();
//! whyclust_workbook::write_workbook(&results, &results.analysis.outcome().insights(), &mut file)?;
//! assert!(file.starts_with(b"PK"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod breakdown;
mod crosstab;
mod crosstab_sheet;
mod file;
mod shares_sheet;
mod topics_sheet;
mod workbook;

pub use breakdown::breakdown_sheet;
pub use crosstab::crosstab;
pub use file::WorkbookFile;
pub use workbook::write_workbook;
