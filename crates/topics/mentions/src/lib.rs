//! What a model reads of a text, and what in feedback is opinion and not subject.
//!
//! A [`Cutter`] hides what should not decide a topic, and cuts what is left into clauses or leaves it whole. [`Opinions`] has
//! the vectors of some model-written phrases. With them it tells feedback from other texts, learns the rule of tone, and
//! sets bare verdicts apart.
//!
//! ```
//! use whyclust_mentions::Cutter;
//! use whyclust_texts::{Corpus, TextId};
//!
//! let corpus = Corpus::from_texts(["@airline kind crew, but dirty seats"]);
//! let cutter = Cutter { by_clause: true, ..Cutter::learn(&corpus) };
//! let clauses = cutter.cut(corpus.into(), &Default::default());
//! let read: Vec<&str> = clauses.of(TextId(0)).iter().map(|clause| clauses.get(clause.id()).text).collect();
//! assert_eq!(read, ["kind crew", "but dirty seats"]);
//! ```

mod answer;
mod columns;
mod cutter;
mod general;
mod languages;
mod opinions;
mod survey;
mod things;
mod tone;
mod unit;

pub use answer::{Answer, ToneParts};
pub use columns::{Erased, erase_columns};
pub use cutter::Cutter;
pub use general::{About, General};
pub use languages::unreadable;
pub use opinions::Opinions;
pub use survey::{Survey, Surveyed};
pub use things::{Thing, erase_brands, note_on_things, things};
pub use tone::{ToneLesson, ToneRule};
pub use unit::{Genre, Unit, topics_for_clauses};
pub use whyclust_clauses::is_link;
pub use whyclust_subjects::is_story_word;
pub use whyclust_texts::Rules;
pub use whyclust_tone::asked_for;
