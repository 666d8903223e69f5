//! Asks a language model for a topic's name, over the OpenAI chat protocol.
//!
//! A topic goes to the model as JSON, apart from the instructions. The reply is read as two lines of plain text.
//!
//! ```
//! use whyclust_llm::{Brief, Label, request};
//!
//! let brief = Brief { words: vec!["bag".into(), "fee".into()], ..Brief::default() };
//! assert!(request("any-model", &brief).to_string().contains("fee"));
//! assert_eq!(Label::read("Name: Bag fees\nWhat bags cost.").unwrap().name, "Bag fees");
//! ```

mod client;
mod prompt;
mod reply;

pub use client::{Client, Error};
pub use prompt::{Brief, request};
pub use reply::Label;
