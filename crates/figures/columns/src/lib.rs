//! What is known of the rows besides their texts, from cells to the bins that a tally counts by.
//!
//! [`Columns`] holds the cells as they were given. [`Columns::read`] sorts them into periods, groups, ratings and
//! outcomes, and gives each row its weight, or says why it cannot. [`Columns::settle`] decides what must hold for later waves.
//! The time is linear in the rows.
//!
//! ```
//! use whyclust_columns::Columns;
//!
//! let columns = Columns::default().ratings([5, 1, 4]).group("site", ["North", "South", ""]);
//! let (rows, _notes) = columns.read(&[None; 3])?;
//! assert_eq!(rows.columns[0].bins, ["North", "South", "(blank)"]);
//! assert_eq!(rows.all()[2].rating, Some(4.0));
//! # Ok::<(), whyclust_columns::Error>(())
//! ```

mod cells;
mod error;
mod outcomes;
mod pools;
mod ratings;
mod read;
mod settle;
mod values;
mod weights;

pub use cells::{Cells, Columns, Dates};
pub use error::{Error, Result};
pub use jiff::civil::Date;
pub use outcomes::OutcomeCells;
pub use whyclust_bins::{Bands, Period, Ratings, Scale, StatedScale, value_key};
