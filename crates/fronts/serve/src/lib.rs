//! The workbench: the report's screens on an open run, with every edit made in place.
//!
//! It listens on 127.0.0.1 alone. Its address holds a random token, without which nothing is served, and it refuses a
//! request that names a host other than this computer, or another origin. No request can name a path, and each names the run and the revision
//! that it is meant for. An edit is on disk before it is answered;
//! the run's tables and report follow when the workbench is idle, and when it stops.
//!
//! ```
//! let folder = std::env::temp_dir();
//! let server = whyclust_serve::Server::bind(&folder, 0)?;
//! assert!(server.address().starts_with("http://127.0.0.1:"));
//! # Ok::<(), whyclust_serve::Error>(())
//! ```

mod assist;
mod calls;
mod choices;
mod desk;
mod error;
mod files;
mod guard;
mod http;
mod intake;
mod look;
mod open;
mod page;
mod routes;
mod watch;

pub use error::Error;
pub use http::Server;
