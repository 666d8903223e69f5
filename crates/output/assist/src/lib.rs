//! What a language model is sent of a run, and the tables that come of its replies.
//!
//! A [`Plan`] sends nothing until it is carried out, and never changes the run. Its texts are the run's own, so those of a
//! run that masks are masked.
//!
//! ```no_run
//! use whyclust_assist::{Plan, Task};
//!
//! let context = whyclust::Context::default();
//! let run = whyclust_run::Run::read("run".as_ref(), &context)?;
//! let client = whyclust_llm::Client::new("http://localhost:11434/v1", "any-model", None)?;
//! let plan = Plan::new(&run, &client, Task::Draft { question: None }, None, &context)?;
//! println!("Would send {}", plan.notice());
//! # Ok::<(), whyclust_run::Error>(())
//! ```

mod drafting;
mod labelling;
mod plan;

pub use plan::{Filled, Plan, Task, USUAL_AT_ONCE, amount};
