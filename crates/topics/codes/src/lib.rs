//! What a user has said of a frame: its codes, each with a rule of its own, and the corrections of single texts.
//!
//! A clause has every code whose [`CodeRule`] scores over 0, so it may have two, or none. A [`Codebook`] applies them in time
//! linear in the rules.
//!
//! ```
//! use whyclust_codes::{CodeRule, Codebook};
//! use whyclust_glossary::TopicId;
//!
//! let rules = [CodeRule::by_words(TopicId(3), vec!["easyJet".into()], 0)];
//! let leads = Codebook::new(&rules).leads(&Default::default(), || vec!["cheaper", "than", "easyjet"]);
//! assert_eq!(leads[0].rule.topic, TopicId(3));
//! assert_eq!(leads[0].matched, Some(("easyJet", 2..3)));
//! ```

mod codebook;
mod corrections;
mod rule;

pub use codebook::{Codebook, Lead};
pub use corrections::{Correction, Settled, TextPart, same_topics};
pub use rule::CodeRule;
pub use whyclust_regression::Linear;
