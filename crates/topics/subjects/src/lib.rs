//! What each cluster of clauses is about: a subject, the thing under review, or only the story. And which are twins.
//!
//! A [`Profile`] has the words that carry a cluster. [`twins`] joins the clusters whose words and whose centres both mean
//! much the same; either alone joins different subjects. The time is linear in the words, and cubic in the clusters.
//!
//! ```
//! use whyclust_subjects::{is_story_word, profiles};
//!
//! let vocabulary = ["wife", "seat", "hard"];
//! let clauses = [vec![0], vec![0, 1], vec![1, 2], vec![1]];
//! let profiles = profiles(&clauses, &[Some(0), Some(0), Some(1), Some(1)]);
//! let story = |cluster: usize| profiles[cluster].weight_of(|term| is_story_word(vocabulary[term as usize]));
//! assert!(story(0) > 0.5 && story(1) == 0.0);
//! ```

mod profile;
mod story;
mod twins;

pub use profile::{Profile, WordUse, profiles};
pub use story::is_story_word;
pub use twins::twins;
