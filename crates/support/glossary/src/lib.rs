//! The words that whyclust's crates share, as types, so that a row cannot be taken for a text or an id for a position.
//!
//! ```
//! use whyclust_glossary::{Tone, TopicId, same_name};
//!
//! assert_eq!(TopicId(3).to_string(), "3");
//! assert_eq!("negative".parse(), Ok(Tone::Negative));
//! assert!(same_name("Hand  Luggage", "hand luggage "));
//! ```

mod author;
mod ids;
mod lots;
mod names;
mod pool;
mod question;
mod rounding;
mod tone;

pub use author::{Author, Authors};
pub use ids::{ClauseId, Row, StatementId, TextId, TopicId, TopicPosition};
pub use lots::mix;
pub use names::{joined, listed, name_key, same_name};
pub use pool::Pool;
pub use question::{Asked, Question};
pub use rounding::{counted, percent, short, with_commas};
pub use tone::{Tone, UnknownTone};
