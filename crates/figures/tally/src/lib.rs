//! One table of mentions, and one way to filter and count it. Every figure of whyclust is counted here.
//!
//! A [`Tally`] joins the [`Rows`] of an input, with their weights, ratings and columns, to the mentions of their texts. A
//! [`Filter`] picks rows, and [`Tally::count`] counts their respondents by topic and tone. A [`Respondent`] counts once for a
//! topic, however often and in however many rows they mention it. In most tables each row is a respondent. Copies of a
//! text share its mentions, and the time is linear in the rows.
//!
//! ```
//! use whyclust_tally::{Filter, Tally, Tone, TopicPosition};
//!
//! let praise_and_complaint = vec![(0, Some(Tone::Positive)), (1, Some(Tone::Negative))];
//! let complaint = vec![(1, Some(Tone::Negative))];
//! let tally = Tally::of_topics(2, [praise_and_complaint, complaint], Vec::new());
//! let counts = tally.count(&Filter::default());
//! assert_eq!(counts[TopicPosition(1)].with_tone(Tone::Negative).respondents, 2);
//! ```

mod column;
mod counts;
mod day;
mod filter;
mod mentions;
mod respondents;
mod rows;
mod statements;

pub use column::{Column, Role};
pub use counts::{Count, Counts, Mean, TopicCounts};
pub use day::Day;
pub use filter::Filter;
pub use mentions::{Mention, Quote, RowTopic, Tally, TextMentions, TextSpan};
pub use respondents::Respondent;
pub use rows::{RowFacts, Rows, Scale};
pub use statements::{Said, Statement, StatementCount};
pub use whyclust_glossary::{Row, StatementId, TextId, Tone, TopicId, TopicPosition};
