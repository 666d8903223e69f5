//! Topic descriptions: the words that carry a topic, keywords, examples, quotes, names and themes.
//!
//! A [`Describer`] counts a corpus's clauses once. After that, describing a topic takes time in proportion to its own
//! clauses. [`tally`] lists a model's mentions, and [`Sources`] describes all of its topics.
//!
//! ```
//! use whyclust_describe::{Describer, Member, Naming, Subject};
//! use whyclust_texts::{ClauseId, Clauses, Corpus};
//! use whyclust_words::{Language, StopList};
//!
//! let clauses = Clauses::whole(Corpus::from_texts(["the refund"]).into());
//! let stop = StopList::new(&[Language::ENGLISH]);
//! let describer = Describer::new(&clauses, vec![ClauseId(0)], &stop, &[Language::ENGLISH], &Naming::default());
//! let members = vec![Member { point: 0, weights: &[0.5, 2.0], ..Member::default() }];
//! let topic = describer.describe(&clauses, &Subject { members, ..Subject::default() }, 1);
//! assert_eq!(topic.words[0].word, "refund");
//! assert_eq!(topic.words.len(), 1);
//! ```

mod counts;
mod describer;
mod importance;
mod names;
mod phrases;
mod quotes;
mod sources;
mod support;
mod themes;
mod topic;
mod weights;

pub use counts::{set_sizes, tally};
pub use describer::{Describer, Member, Naming, Subject};
pub use importance::{Equation, Importance, WordImportance, importance, word_importances};
pub use phrases::plain_name;
pub use quotes::Quoter;
pub use sources::Sources;
pub use themes::{STOCK_THEMES, Theme, fill_themes, theme_count, themes};
pub use topic::{Contrast, Scored, Subtopic, Together, Tones, Topic, WordQuality};
