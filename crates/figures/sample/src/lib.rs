//! A random sample of respondents for a person to code, and which of its answers count.
//!
//! Each respondent has a lot, from a seed and their place in the input. A draw takes the lowest lots that are left, so it is
//! a simple random sample, and so is any first part of it. An answer therefore counts only if all before it in its draw have
//! one: a coder who skips the hard rows cannot bias a share. Rows that came after a draw make a stratum of their own.
//! The time is O(n log n) in the respondents.
//!
//! ```
//! use whyclust_sample::Sample;
//! use whyclust_tally::{Tally, TopicId};
//!
//! let tally = Tally::of_topics(1, vec![Vec::new(); 500], Vec::new());
//! let mut sample = Sample::default();
//! sample.draw(&tally, &[TopicId(0)], 50, 0);
//! let drawn = sample.last_drawn(&tally);
//! let answers: Vec<_> = drawn[..20].iter().chain(&drawn[21..]).map(|&row| (row, Vec::new())).collect();
//! sample.answer(&tally, &answers);
//! assert_eq!(sample.progress(&tally).counted, 20);
//! ```

mod draw;
mod population;
mod progress;
mod sample;

pub use population::{Member, Population};
pub use progress::Progress;
pub use sample::Sample;
