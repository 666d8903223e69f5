//! Whether two sets of respondents differ in a share or a mean by more than chance would explain.
//!
//! [`Moments`] sum up the values and weights of one set. A [`Comparison`] sets two against each other, within any number of
//! strata. With equal weights it is the test of Cochran, Mantel and Haenszel, and in one stratum the usual test of two
//! proportions. With weights each set counts by its effective size. The p-value allows for skewness, so it holds for rare
//! topics and small groups too. [`discoveries`] controls the false discovery rate over many tests.
//!
//! ```
//! use whyclust_significance::{Comparison, Moments};
//!
//! let test = Comparison::of(Moments::of_counts(73, 193), Moments::of_counts(7, 207)).test();
//! assert!(test.difference > 0.34 && test.chance < 1e-10);
//! ```

mod comparison;
mod discoveries;
mod interval;
mod moments;
mod odds;

pub use comparison::{Comparison, Test};
pub use discoveries::discoveries;
pub use interval::wilson;
pub use moments::Moments;
pub use odds::odds_beyond;
