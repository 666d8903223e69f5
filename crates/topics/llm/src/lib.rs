//! Asks a language model, over the OpenAI chat protocol.
//!
//! A [`Prompt`] keeps the instructions apart from the data, which goes as JSON. A [`Client`] sends only the fields that
//! every known server takes, and gives back a whole reply or the reason why there is none.
//!
//! ```
//! use whyclust_llm::{Brief, Client, Label};
//!
//! let client = Client::new("http://localhost:11434/v1", "any-model", None)?;
//! let brief = Brief { words: vec!["bag".into(), "fee".into()], ..Brief::default() };
//! assert!(client.request(&brief.prompt()).to_string().contains("fee"));
//! assert_eq!(Label::read("Name: Bag fees\nWhat bags cost.").unwrap().name, "Bag fees");
//! # Ok::<(), whyclust_llm::Error>(())
//! ```

mod client;
mod completion;
mod error;
mod label;
mod naming;
mod prompt;
mod sending;

pub use client::{Client, KEY_VARIABLE, USUAL_TIMEOUT};
pub use completion::json_of;
pub use error::{Error, Result};
pub use label::Label;
pub use naming::Brief;
pub use prompt::{Prompt, object_schema};
pub use sending::Progress;
