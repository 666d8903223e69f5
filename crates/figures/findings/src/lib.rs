//! What stands out among topics: the largest, what goes with a low rating, what rose or fell, and which group differs.
//!
//! Every count comes from a tally. Shares are compared by Fisher's exact test, which holds for small counts. A respondent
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
//! let insights = Study { tally: &tally, subjects: &subjects }.insights();
//! assert!(insights.findings.iter().any(|finding| finding.text.contains("“Parking” comes up more where site is South")));
//! ```

mod changes;
mod differences;
mod exact;
mod ratings;
mod sentences;
mod study;
mod summary;

pub use changes::{Changes, ShareChange, TopicChange};
pub use differences::{Difference, Measure, differences};
pub use exact::{Share, discoveries, fisher, fisher_above};
pub use ratings::{Effect, Ratings, ratings};
pub use sentences::{Among, Finding, Kind};
pub use study::{Insights, Study, Subject};
pub use summary::{Commenters, RatingSummary};
