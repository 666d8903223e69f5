//! Text to words, in any language.
//!
//! A word is a run of letters, digits and marks; punctuation separates words. Chinese, Japanese, Thai, Lao,
//! Khmer and Burmese runs are cut with ICU's dictionaries. Hashtags, handles, URLs, emoji and HTML leftovers
//! are single words with a [`Kind`] of their own.
//!
//! [`segment`] takes time linear in the text. [`detect`] reads a bounded sample.
//!
//! ```
//! use whyclust_words::{Language, StopList, segment, term};
//!
//! let text = "The parcel was late/cancelled";
//! let stop = StopList::new(&[Language::ENGLISH]);
//! let terms = segment(text).into_iter().map(|word| term(&text[word.bytes]));
//! let content: Vec<String> = terms.filter(|term| !stop.contains(term)).collect();
//! assert_eq!(content, ["parcel", "late", "cancelled"]);
//! ```

mod chars;
mod detect;
mod guess;
mod language;
mod matchers;
mod segment;
mod stop;
mod term;

pub use detect::{Languages, detect};
pub use guess::foreign;
pub use language::Language;
pub use segment::{Kind, SEGMENTER_VERSION, Word, segment};
pub use stop::StopList;
pub use term::{composed, noun_forms, searchable, stem, term};
