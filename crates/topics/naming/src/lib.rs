//! Short names for topics, from the phrases of their own texts.
//!
//! [`candidates`] lists the phrases of a topic that look most like the name of a subject. It knows no grammar beyond a few
//! articles and prepositions: a name is a phrase that stands between such words, and is seldom part of a longer one.
//! [`choose`] then takes one for each topic by what the caller knows of their meaning. The time is linear in the words.
//!
//! ```
//! use whyclust_naming::{Text, candidates};
//!
//! let texts = ["the battery life is short", "my battery life was fine", "a long battery life"];
//! let texts = texts.map(|text| Text::plain(text, &["the", "is", "my", "was", "a"]));
//! assert_eq!(candidates(&texts, |_| 1.0, 1)[0].name, "Battery life");
//! ```

mod choose;
mod form;
mod grammar;
mod occurrence;
mod phrases;
mod spelling;
mod text;

pub use choose::{Offer, choose};
pub use phrases::{Candidate, candidates};
pub use text::{Text, Word};
