//! Differences between groups and over time that nothing plainer explains.
//!
//! A [`Panel`] has a tally's respondents as a test takes them. An [`Axis`] sorts them by one column, and an [`Inquiry`] puts one
//! [`Question`] to its bins. A difference must show as it is counted, and also within each group or period, among texts of like
//! length, and beyond the general mood. [`differences`] asks that of every topic, and controls the false discovery rate. The
//! time is linear in the respondents, the topics and the columns.
//!
//! ```
//! use whyclust_differences::{Panel, differences};
//! use whyclust_tally::{Column, Role, Tally};
//!
//! let sites = (0..200).map(|row| usize::from(row % 10 < 5)).collect();
//! let site = Column::new("site", Role::Group, vec!["North".into(), "South".into()], sites);
//! let tally = Tally::of_topics(1, (0..200).map(|row| vec![(0, None); usize::from(row % 10 < 4)]), vec![site]);
//! let found = differences(&Panel::new(&tally)).significant;
//! assert!(found.iter().any(|difference| difference.bins == (1..2) && difference.is_higher()));
//! ```

mod axis;
mod differences;
mod inquiry;
mod panel;
mod question;
mod share;
mod table;

pub use axis::Axis;
pub use differences::{Difference, Differences, Measure, differences, differences_along};
pub use inquiry::{Cause, Inquiry, Verdict};
pub use panel::{Panel, Person};
pub use question::Question;
pub use share::Share;
pub use table::Sides;
