//! Codes against groups, as survey agencies tabulate them.
//!
//! The banner has Total, and then a column for each value of each group. A [`Figure`] is a weighted share or mean, with the
//! letters of the columns of its group in which it is significantly lower. The time is linear in the rows, for each group
//! and each net.
//!
//! ```
//! use whyclust_check::Line;
//! use whyclust_crosstab::{Crosstab, Stub};
//! use whyclust_tally::{Column, Role, Tally, TopicId};
//!
//! let sites = (0..200).map(|row| row / 100).collect();
//! let site = Column::new("site", Role::Group, vec!["North".into(), "South".into()], sites);
//! let tally = Tally::of_topics(2, (0..200).map(|row| vec![(usize::from(row < 40), None)]), vec![site]);
//! let parking = Stub { line: Line::Topic(TopicId(1)), name: "Parking".into(), topics: vec![TopicId(1)] };
//! let crosstab = Crosstab::new(&tally, &[parking], &|_| false, None);
//! let north = &crosstab.lines[0].figures[1];
//! assert_eq!((north.value, &*north.letters), (Some(0.4), "B"));
//! ```

mod banner;
mod crosstab;
mod means;
mod notes;

pub use banner::Heading;
pub use crosstab::{Crosstab, Figure, Kind, Stub, TableLine};
