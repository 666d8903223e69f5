//! Makes, closes and teaches the codes of a frame.
//!
//! A [`Coder`] brings the rules of `whyclust-code-rules` to a model and its corpus. It changes only the frame that it is given.
//!
//! ```
//! use whyclust::{KnownTopic, Options, Whyclust};
//!
//! let known = ["Delivery", "Refunds"].map(KnownTopic::named).into();
//! let texts = ["the parcel came late", "slow shipping", "I want my money back", "refund me", "nice weather today"];
//! let analysis = Whyclust::builder().options(Options { known, closed: true, ..Options::default() }).fit(texts)?;
//! assert_eq!(analysis.topic_of(3), analysis.model().frame.named("Refunds"));
//! assert_eq!(analysis.topic_of(4), None);
//! # Ok::<(), whyclust::Error>(())
//! ```

mod coder;
mod evidence;
mod guesses;
mod lesson;
mod making;
mod tones;

pub use coder::{Coder, GroundCache};
pub use guesses::{FOLDS, fold_of, is_given};
pub use whyclust_code_rules::Agreement;
