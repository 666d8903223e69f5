//! What a frame leaves without a code: how much, and about what.
//!
//! A respondent is [`NotCoded`] if they have a text and mention no topic, unless all their texts are outliers. Every
//! output that lists shares takes this count, which is the tally's. [`subjects`] says what the clauses with no code are about.
//!
//! ```
//! use whyclust::{Context, Edit, Row, Whyclust};
//!
//! let texts = ["refund my order", "I want a refund", "the app crashes", "app crashes at start"];
//! let mut analysis = Whyclust::builder().topics(2).fit(texts)?;
//! analysis.edit(&Edit::Move { row: Row(0), mention: None, topic: "none".into() }, &Context::default())?;
//! assert_eq!(whyclust_uncoded::NotCoded::of(analysis.outcome()).unwrap().share, 0.25);
//! # Ok::<(), whyclust::Error>(())
//! ```

mod counts;
mod subjects;

pub use counts::{NotCoded, WaveShares, by_bin, is_noise, respondents_among};
pub use subjects::{Subject, subjects};
