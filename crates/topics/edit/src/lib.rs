//! Correcting a model's topics.
//!
//! An [`Editor`] works out the frame that an [`Edit`] leads to, and the verdicts under that frame. It changes nothing
//! itself, so a preview and an edit are one function.
//!
//! ```
//! use whyclust::{Context, Edit, Whyclust};
//!
//! let texts = ["refund my order", "I want a refund", "the app crashes", "app crashes at start"];
//! let analysis = Whyclust::builder().model("tfidf").topics(2).fit(texts)?;
//! let merge = Edit::Merge { topics: vec!["0".into(), "1".into()], name: None };
//! assert_eq!(analysis.preview(&merge, &Context::default())?.moved_rows(), 2);
//! # Ok::<(), whyclust::Error>(())
//! ```

mod add;
mod apply;
mod ask;
mod checking;
mod codes;
mod editor;
mod error;
mod explore;
mod first_frame;
mod labels;
mod lesson;
mod model_codes;
mod revise;
mod single;
mod taught_rule;
mod topics;
mod wording;

pub use checking::check_again;
pub use editor::Editor;
pub use error::{Error, Result};
pub use explore::UncodedCache;
pub use first_frame::Brief;
pub use labels::{ask_names, briefs};
pub use lesson::PlacesCache;
pub use revise::Revised;
pub use whyclust_coder::GroundCache;
pub use whyclust_glossary::listed;
pub use whyclust_steps::*;
pub use wording::reworded;
