//! A language model as a coder: it drafts a code frame from some topics, and gives texts a frame's codes.
//!
//! A reply counts only as far as it chooses among what was sent, so no text can talk a model into a new code or another row.
//!
//! ```
//! use whyclust_llm_coder::{Code, Scheme, Text};
//!
//! let codes = ["Bags", "Seats"].map(|name| Code { name: name.into(), ..Code::default() });
//! let scheme = Scheme { codes: codes.into(), ..Scheme::default() };
//! let asked = [Text { row: 7, text: "No room for my legs" }];
//! let reply = r#"{"rows": [{"row": 7, "codes": ["seats"]}, {"row": 8, "codes": ["Bags"]}]}"#;
//! assert_eq!(scheme.read(reply, &asked), [Some(vec![1])]);
//! ```

mod coding;
mod draft;
mod journal;
mod scheme;

pub use coding::{Coded, Coding};
pub use draft::{DraftedCode, Survey, SurveyedTopic};
pub use journal::Journal;
pub use scheme::{Code, Scheme, Text};
