//! Praise or complaint, as a linear rule on the vectors that a model has already made.
//!
//! Model-written pairs of opposed [`phrases`] give a first direction. The corpus's clearest clauses then refine it. Beside
//! the vector it weighs [`Cues`], which are words and idioms. Since the rule is linear, each word of a clause has an exact part in its tone. Learning takes O(nd) a step.
//!
//! ```
//! use whyclust_glossary::Tone;
//! use whyclust_tone::{context, tone};
//!
//! // "The room was lovely, but it was on the first floor": the contrast turns a mild remark into a complaint.
//! let scores = [4.0, -0.5];
//! let contrasts = [false, true];
//! assert!(tone(scores[0] + context(&scores, &contrasts)[0]) > 0.5);
//! assert_eq!(Tone::of(tone(0.1)), Tone::Neutral);
//! ```

mod cues;
mod learn;
mod lesson;
mod phrases;
mod question;
mod scale;

pub use cues::{CUE_KINDS, Cues, Word, cue_weights, is_verdict};
pub use learn::{Clause, Rows, learn, opinion};
pub use lesson::correction;
pub use phrases::{Anchors, phrases};
pub use question::asked_for;
pub use scale::{FROM_QUESTION, context, conviction, tone};
pub use whyclust_regression::Linear;
