//! Topic descriptions: the words that carry a topic, keywords, examples, names and themes.
//!
//! A [`Describer`] counts a corpus once. After that, describing a topic takes time in proportion to its own texts.
//!
//! ```
//! use whyclust_describe::{Describer, Member, Naming, Subject};
//! use whyclust_words::{Language, StopList};
//!
//! let corpus = whyclust_texts::Corpus::from_texts(["the refund"]);
//! let stop = StopList::new(&[Language::ENGLISH]);
//! let describer = Describer::new(&corpus, vec![0], &stop, &[Language::ENGLISH], &Naming::default());
//! let members = vec![Member { place: 0, weights: &[0.5, 2.0], ..Member::default() }];
//! let topic = describer.describe(&corpus, &Subject { members, ..Subject::default() }, 1);
//! assert_eq!((&*topic.words[0].word, topic.words.len()), ("refund", 1));
//! ```

mod describer;
mod names;
mod tally;
mod themes;
mod topic;

pub use describer::{Describer, Member, Naming, Subject};
pub use names::{name_key, plain_name};
pub use tally::{Ranker, Tally, WORDS};
pub use themes::{Theme, group, theme_name};
pub use topic::{Contrast, Quote, Scored, Subtopic, Together, Tones, Topic, WordQuality, short};
pub use whyclust_naming::{Candidate, Offer, choose};
