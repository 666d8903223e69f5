//! A model: its rule, topics and edits, its verdict on a text, and its file.
//!
//! A [`Model`] is a [`Reading`], which a fit fixes, and a [`Frame`], which edits replace. [`Predictor`] and
//! [`Verdicts`] judge a text through one function, which is why `predict` agrees with `fit`.
//!
//! ```no_run
//! let model = whyclust_model::Model::load("run/model.whyclust".as_ref())?;
//! println!("{:?}", model.predict(&["my parcel is late"])?[0].topic);
//! # Ok::<(), whyclust_model::Error>(())
//! ```

mod assemble;
mod document;
mod edit;
mod error;
mod evidence;
mod explanation;
mod explore;
mod file;
mod frame;
mod importance;
mod learn;
mod marks;
mod model;
mod names;
mod points;
mod predict;
mod quotes;
mod sealed;
mod topics;
mod verdict;
mod verdicts;
mod wire;

pub use document::{Document, Mention, Sentence, Word};
pub use edit::{Code, Edit, Entry, Material, TopicAgreement};
pub use error::{Error, Result};
pub use explanation::{Explanation, Part, PartKind, Section};
pub use explore::NewSubject;
pub use frame::{Author, Branch, Frame, Label, TopicInfo};
pub use importance::{Equation, Importance, WordImportance};
pub use learn::Known;
pub use marks::Marks;
pub use model::{Model, Reading};
pub use points::{Points, subjects_of};
pub use predict::Predictor;
pub use topics::Sources;
pub use verdicts::{Census, Changes, Verdicts};
