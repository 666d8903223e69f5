//! A column of cells to groups, periods or ratings, as an analyst would read it.
//!
//! [`by_value`] and [`by_period`] sort rows into named bins. [`ratings`] reads numbers, stars and worded
//! scales, [`Bands`] sorts amounts, and [`Ratings::of_wave`] reads later rows on the same scale. [`guess`] proposes which columns of a table play these parts. No result depends on the order of
//! the rows. Time is linear in the rows, plus sorting the distinct values or the dates.
//!
//! ```
//! use whyclust_bins::{by_value, ratings};
//!
//! let cells = ["Agree", "strongly disagree", "", "Neutral", "Agree ", "Strongly agree"];
//! let groups = by_value(&cells);
//! assert_eq!(groups.names, ["strongly disagree", "Neutral", "Agree", "Strongly agree", "(blank)"]);
//! assert_eq!(groups.of_row, [2, 0, 4, 1, 2, 3]);
//!
//! let read = ratings(&cells)?;
//! assert_eq!(read.values, [Some(4.0), Some(1.0), None, Some(3.0), Some(4.0), Some(5.0)]);
//! assert_eq!((read.scale.low, read.scale.high), (1.0, 5.0));
//! # Ok::<(), whyclust_bins::Error>(())
//! ```

mod answers;
mod bands;
mod bins;
mod direction;
mod ends;
mod error;
mod groups;
mod guess;
mod later;
mod numbers;
mod order;
mod periods;
mod ratings;
mod reading;
mod scales;
mod stated;
mod words;

pub use answers::Answer;
pub use bands::Bands;
pub use bins::{BLANK, Bins, NO_DATE, OTHER_DATES, Period, Strays};
pub use direction::Direction;
pub use error::{Error, Result};
pub use groups::{by_value, group_key, value_key};
pub use guess::{Column, Guesses, guess, is_rating_name};
pub use jiff::civil::Date;
pub use numbers::{Interval, Notation};
pub use periods::{MOST_PERIODS, by_period};
pub use ratings::{Ratings, Scale, ratings, ratings_on, with_codes};
pub use stated::StatedScale;
