//! A further export, matched to a run: its columns, its dates and ratings, and which of its rows are new or updated.
//!
//! A wave's values are read once, by the way that the run's were read, so no wave changes what an earlier row means.
//! [`Earlier::plan`] changes nothing; where a guess could give a wrong figure, it refuses and says which choice settles it.
//! The time is linear in the cells of both tables.
//!
//! ```
//! use whyclust_corpus::Table;
//! use whyclust_waves::{Choices, Earlier, Fate};
//!
//! let export = |texts: [&str; 2], ids: [&str; 2]| {
//!     let column = |name: &str, cells: [&str; 2]| (name.into(), cells.map(String::from).into());
//!     Table::from_columns(vec![column("text", texts), column("id", ids)])
//! };
//! let march = export(["Late parcel", "Great service"], ["A7", "A8"])?;
//! let april = export(["Great service", "Great service"], ["A8", "A9"])?;
//! let earlier = Earlier { table: &march, outputs: &Default::default(), columns: &Default::default() };
//! assert_eq!(earlier.plan(april, &Choices::default())?.fates, [Fate::Known, Fate::New]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod boxes;
mod cells;
mod columns;
mod compare;
mod dates;
mod erased;
mod error;
mod ids;
mod measures;
mod overlap;
mod plan;
mod ratings;
mod rows;
mod summary;

pub use cells::{
    holds_ids, rating_cells, respondents, whole_column, without_leading_zeros, without_zero_decimal,
};
pub use error::{Error, Result};
pub use measures::{Measures, ReadColumn, find_measures, outcome_cells, weight_of_file};
pub use plan::{Choices, Earlier, Fate, Plan};
pub use summary::{MatchedColumn, Summary, WaveScale};
