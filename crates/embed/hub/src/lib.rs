//! Fetches transformer checkpoints and ONNX Runtime once, and keeps them in a cache.
//!
//! A file is used only if `checksum(file) = expected`. It is written under another name and renamed into
//! place, so processes can share a cache, with or without locks. A big file is hashed again only when its size
//! or modification time has changed: a warm start costs a few small reads and no network.
//!
//! ```
//! use whyclust_hub::{Cache, DEFAULT_MODEL};
//!
//! let checkpoint = Cache::from_env()?.model(DEFAULT_MODEL, None, &|_, _, _| {})?;
//! assert!(checkpoint.folder.join("model.safetensors").is_file());
//! # Ok::<(), whyclust_hub::Error>(())
//! ```

mod cache;
mod checkpoint;
mod checksum;
mod derived;
mod download;
mod error;
mod files;
mod hf_home;
mod http;
mod listing;
mod local;
mod model;
mod names;
mod pins;
mod pip;
mod platform;
mod post;
mod proxy;
mod retry;
mod runtime;
mod variables;

pub use cache::{Cache, Progress};
pub use checkpoint::{Checkpoint, SETTINGS};
pub use error::Error;
pub use names::{DEFAULT_MODEL, MULTILINGUAL_MODEL, NAMES_MODEL, short_names};
pub use platform::RUNTIME_VERSION;
pub use post::{Answer, NoAnswer, is_loopback, post};
pub use runtime::{bundle_runtime, fetch_runtime};
