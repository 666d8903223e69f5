//! Days and weeks with far more texts, or far more of one topic, than usual: an outage, a release, a strike.
//!
//! Each run of one, three or seven days is set against the time around it, so neither a lasting rise nor a weekly rhythm is
//! a spike. The p-values allow for all the runs that were tried. The time is linear in the respondents, and in the days
//! times the topics.
//!
//! ```
//! use whyclust_differences::Panel;
//! use whyclust_tally::{Day, Tally};
//!
//! // Ten texts a day for 60 days, and 200 more on day 40.
//! let day_of = |row: usize| Day(if row < 600 { row as i32 / 10 } else { 40 });
//! let tally = Tally::of_topics(1, vec![Vec::new(); 800], Vec::new())
//!     .with_facts(|row, facts| facts.day = Some(day_of(row.0)));
//! let spikes = whyclust_spikes::of_volume(&Panel::new(&tally));
//! assert_eq!(spikes[0].days, Day(40)..=Day(40));
//! ```

mod timeline;
mod topics;
mod volume;

use std::ops::RangeInclusive;

use whyclust_tally::Day;

pub use topics::{TopicSpike, chance_on, of_topics, topics_on};
pub use volume::{VolumeSpike, of_volume};

/// The chance of reporting a spike of either kind where there is none.
const LEVEL: f64 = 0.002;
/// A spike is at least so many times what is usual, and has at least so many texts.
const LEAST_RATIO: f64 = 2.0;
const LEAST_TEXTS: usize = 8;

/// Whether two runs of days have one in common.
pub fn overlap(days: &RangeInclusive<Day>, others: &RangeInclusive<Day>) -> bool {
    days.start() <= others.end() && others.start() <= days.end()
}
