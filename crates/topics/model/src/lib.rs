//! A model: how it reads a text, its topics, its verdict on a text, and its file.
//!
//! A [`Model`] is a [`Reading`], which a fit fixes, and a [`Frame`], which edits replace. [`Predictor`] and
//! [`Verdicts`] judge a clause through one function, which is why `predict` agrees with `fit`.
//!
//! ```no_run
//! let model = whyclust_model::Model::load("run/model.whyclust".as_ref())?;
//! println!("{:?}", model.predict(&["my parcel is late"])?[0].topic);
//! # Ok::<(), whyclust_model::Error>(())
//! ```

mod documents;
mod error;
mod evidence;
mod file;
mod frame;
mod judge;
mod model;
mod predict;
mod sentences;
mod text;
mod verdicts;
mod wire;

pub use error::{Error, Result};
pub use evidence::Lens;
pub use frame::{Branch, Frame, Label, TopicInfo};
pub use model::{Model, Reading, masked_corpus};
pub use predict::Predictor;
pub use text::Decided;
pub use verdicts::Verdicts;
pub use whyclust_codes::{CodeRule, Codebook, Correction, Linear, TextPart, same_topics};
pub use whyclust_document::{Claim, ClauseVerdict, Decision, Rival, TextVerdict};
