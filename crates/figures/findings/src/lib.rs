//! What stands out among topics: the largest, what goes with a low rating, what rose or fell, and which group differs.
//!
//! Every count comes from a tally. Shares are weighted, and compared by a test that holds for small counts. A respondent
//! counts once, and in a test so do all who wrote the same texts. The false discovery rate is controlled over all tests
//! together. The time is linear in the rows.
//!
//! ```
//! use whyclust_findings::{Study, Subject};
//! use whyclust_tally::{Column, Role, Tally};
//!
//! let sites = (0..200).map(|row| usize::from(row % 10 < 5)).collect();
//! let site = Column::new("site", Role::Group, vec!["North".into(), "South".into()], sites);
//! let rows = (0..200).map(|row| vec![(usize::from(row % 10 < 4), None)]);
//! let tally = Tally::of_topics(2, rows, vec![site]);
//! let subjects = ["Pay", "Parking"].map(|name| Subject { name, is_general: false });
//! let insights = Study { tally: &tally, subjects: &subjects, check: None }.insights();
//! assert!(insights.findings.iter().any(|finding| finding.text.contains("“Parking” comes up more where site is South")));
//! ```

mod changes;
mod differences;
mod pairs;
mod sentences;
mod share;
mod study;

pub use changes::{Changes, ShareChange, TopicChange};
pub use differences::{Difference, Measure, differences};
pub use pairs::{lower_bins, lower_sets};
pub use sentences::{Among, Finding, Kind};
pub use share::Share;
pub use study::{Insights, Study, Subject};
pub use whyclust_costs::{Commenters, Costs, Effect, OutcomeSummary, RatingSummary, ratings};
