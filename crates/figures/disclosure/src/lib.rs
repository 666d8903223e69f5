//! Makes a tally safe to publish: no table of it, and no sum or difference of its tables, describes fewer than five people.
//!
//! [`protect`] holds back a thin last wave, leaves out rare topics, and pools the thin bins of each column. It then looks
//! for tables that can be subtracted from each other, and pools further until it finds none. Whatever is counted on the
//! resulting tally, findings included, obeys the same rule; but a weighted figure of a bin must come from
//! [`levelled_within`], and every weighted figure must be rounded. The time is linear in the rows, and at worst cubic in the bins.
//!
//! ```
//! use whyclust_disclosure::{People, protect};
//! use whyclust_tally::{Column, Role, Tally};
//!
//! let names = ["Nurse", "Cook", "Night porter"].map(String::from).into();
//! let role = Column::new("role", Role::Group, names, [vec![0; 9], vec![1; 6], vec![2]].concat());
//! let tally = Tally::of_topics(1, vec![vec![(0, None)]; 16], vec![role]);
//! let safe = protect(&tally, &People((0..16).collect()), |_| true).unwrap();
//! assert_eq!(safe.tally.rows().columns[0].bins, ["Nurse", "(all others)"]);
//! ```

mod differencing;
mod outcomes;
mod people;
mod pools;
mod protect;
mod ratings;
mod weights;

pub use people::{LEAST, People};
pub use protect::{Measure, Protected, protect};
pub use weights::levelled_within;
