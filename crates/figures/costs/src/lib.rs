//! What each topic has to do with a rating, or with a yes-or-no outcome, the other topics held fixed.
//!
//! [`ratings`] and [`outcomes`] fit a weighted ridge regression on what each respondent praises and complains about. The
//! time is linear in the respondents, and cubic in the topics. [`RatingSummary`] and [`OutcomeSummary`] say how things stand
//! as a whole.
//!
//! ```
//! use whyclust_tally::{Tally, Tone};
//!
//! let rows = (0..100).map(|row| vec![(0, Some(if row < 20 { Tone::Negative } else { Tone::Neutral }))]);
//! let tally = Tally::of_topics(1, rows, Vec::new())
//!     .with_facts(|row, facts| facts.rating = Some(if row.0 < 20 { 1.0 } else { 4.0 }));
//! let cost = whyclust_costs::ratings(&tally).unwrap().effects[0].cost;
//! assert!((0.5..0.61).contains(&cost));
//! ```

mod coefficients;
mod costs;
mod regression;
mod summary;

pub use costs::{Costs, Effect, outcomes, ratings};
pub use summary::{Commenters, OutcomeSummary, RatingSummary};
