//! What stands out in a tally, in plain sentences: what has moved overall and which subjects account for it, spikes, the
//! topics that rose or differ, what goes with a rating, and the largest subject.
//!
//! The tests are those of `whyclust-differences`, `whyclust-spikes` and `whyclust-costs`. This crate chooses among their
//! results, so that one fact is one finding, and words them. The time is linear in the rows.
//!
//! ```
//! use whyclust_findings::{Study, Subject};
//! use whyclust_tally::{Column, Role, Tally};
//!
//! let sites = (0..200).map(|row| usize::from(row % 10 < 5)).collect();
//! let site = Column::new("site", Role::Group, vec!["North".into(), "South".into()], sites);
//! let rows = (0..200).map(|row| vec![(usize::from(row % 10 < 4), None)]);
//! let tally = Tally::of_topics(2, rows, vec![site]);
//! let subjects = ["Pay", "Parking"].map(|name| Subject { name, is_general: name == "Pay" });
//! let insights = Study { tally: &tally, subjects: &subjects, check: None }.insights();
//! assert!(insights.findings[0].text.starts_with("“Parking” comes up more where site is South"));
//! ```

mod account;
mod causes;
mod changes;
mod costs;
mod finding;
mod largest;
mod notes;
mod overall;
mod shifts;
mod spikes;
mod statements;
mod study;
mod thresholds;
mod topical;
mod volume;
mod wording;

pub use account::{Account, Part, ToldParts};
pub use changes::{Changes, ShareChange, StatementChange, TopicChange};
pub use finding::{Among, Figure, Finding, Kind};
pub use study::{Insights, Study, Subject};
pub use whyclust_costs::{Commenters, Costs, Effect, OutcomeSummary, RatingSummary, ratings};
pub use whyclust_differences::{Difference, Measure, Share};
