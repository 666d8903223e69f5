//! All that one frame says of the rows.
//!
//! Working out an [`Outcome`] takes the vectors of all texts. Two things do not, and take time in proportion to the
//! mentions at most: making it again from what was [`Kept`], and following a frame that differs only in its names.
//!
//! ```
//! let texts = ["refund my order", "I want a refund", "the app crashes", "app crashes at start"];
//! let analysis = whyclust::Whyclust::builder().model("tfidf").topics(2).fit(texts)?;
//! let mut frame = analysis.model().frame.clone();
//! frame.topics[0].name = "Mine".into();
//! frame.topics[0].is_chosen = true;
//! assert_eq!(analysis.outcome().reworded(&frame).unwrap().topics[0].name, "Mine");
//! # Ok::<(), whyclust::Error>(())
//! ```

mod kept;
mod outcome;
mod reword;

pub use kept::Kept;
pub use outcome::Outcome;
