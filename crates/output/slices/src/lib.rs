//! What the page shows of the rows that a filter leaves: their findings, marks, costs and changes, tested again on them.
//!
//! Filters name the bins of [`PageColumn`]s. A [`slice`] takes about as long as the findings of all rows, so [`of_groups`]
//! makes only as many as a report has time for.
//!
//! ```
//! use whyclust::{Columns, Whyclust};
//!
//! let texts = ["refund my order", "I want a refund", "the app crashes", "app crashes at start"];
//! let shops = Columns::default().group("shop", ["North", "North", "South", "South"]);
//! let analysis = Whyclust::builder().topics(2).columns(shops).fit(texts)?;
//! let north = whyclust_slices::slice(analysis.outcome(), &[(0, 0, 0)]).unwrap();
//! assert!(north.findings[0].text.contains("(2 of 2)"));
//! # Ok::<(), whyclust::Error>(())
//! ```

mod columns;
mod marks;
mod slice;

pub use columns::{PageColumn, filter_of, page_columns, sorts_by_result};
pub use marks::marks;
pub use slice::{of_groups, shown_findings, shown_shifts, slice};
