//! Each code's share as a person would have coded all rows, with a 95% interval, from a random sample.
//!
//! Every text has a [`Guess`] by a rule that was not taught it. The share is what the person gave the sample, and for the other
//! rows the guesses, corrected by their mean error on the sample. A good rule makes the interval narrow, and a useless one
//! leaves it as wide as that of a plain tally. The time is linear in the respondents and the topics.
//!
//! ```
//! use whyclust_check::{Case, Guess, estimate};
//!
//! // The rule finds every fifth row. The person codes the first 200, and every tenth row is one that it misses.
//! let case = |row: usize| Case {
//!     weight: 1.0,
//!     stratum: 0,
//!     guess: Guess::certain(row % 5 == 0),
//!     has_code: (row < 200).then_some(row % 5 == 0 || row % 10 == 1),
//! };
//! let checked = estimate(&(0..2000).map(case).collect::<Vec<_>>());
//! assert!(checked.low < 0.3 && 0.3 < checked.high && checked.high < 0.36);
//! ```

mod calibration;
mod check;
mod checked;
mod estimate;
mod sentences;

pub use check::{Check, Guesses, Line, Lines};
pub use checked::{Checked, Weakness};
pub use estimate::{Case, Guess, estimate};
pub use sentences::UNCHECKED;
pub use whyclust_sample::Progress;
