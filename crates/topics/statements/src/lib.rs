//! The things that people say again and again under each topic.
//!
//! A statement is a well-formed clause of the texts, and all clauses of its topic and tone that are like it. Likeness is the
//! mean of two cosines: of the centred vectors, and of the words by their idf in the topic. [`Leaders`] takes the clause
//! with the most weight near it, removes those, and repeats. [`Finder`] does that for a model's topics, wave by wave. Leaders
//! are chosen on a bounded sample, so the time is linear in the clauses.
//!
//! ```
//! use whyclust_statements::{Leaders, Saying};
//!
//! let vectors = ndarray::array![[1.0, 0.0], [1.0, 0.0], [0.8, 0.6], [0.0, 1.0]];
//! let words = [vec![0, 1], vec![0, 1], vec![1], vec![2]];
//! let sayings: Vec<Saying> = words.iter().map(|terms| Saying { terms, tone: None, weight: 1.0, form: 1.0 }).collect();
//! let leaders = Leaders::choose(vectors.view(), &sayings, 0.5, 5);
//! assert_eq!(leaders.assign(vectors.view(), &sayings), [Some(0), Some(0), Some(0), None]);
//! ```

mod finder;
mod form;
mod ground;
mod leaders;
mod occurrences;

pub use finder::Finder;
pub use form::form;
pub use ground::Ground;
pub use leaders::{Leaders, Saying};
