//! Replacing files without losing any.
//!
//! A [`Folder`] keeps a ledger of the BLAKE3 hash of each file that it wrote. New files are staged, and one rename
//! commits them all. A file in their way that differs from the ledger is moved to a free name, never replaced. A
//! [`Snapshot`] reads the last commit, also one that is only partly in place. A [`Destination`] is a single file of the
//! user's choice. Time is linear in the bytes that are written and replaced.
//!
//! ```
//! use std::io::Write;
//! use whyclust_files::{Folder, Inputs};
//!
//! let scratch = tempfile::tempdir()?;
//! let mut folder = Folder::create(scratch.path(), Inputs::default())?;
//! let mut publish = |text: &str| {
//!     let staging = folder.stage()?;
//!     staging.write("table.csv", |file| file.write_all(text.as_bytes()))?;
//!     staging.publish()
//! };
//! publish("first")?;
//! std::fs::write(scratch.path().join("table.csv"), "first, with my notes")?;
//! let kept = publish("second")?;
//! assert_eq!(std::fs::read(&kept[0].to)?, b"first, with my notes");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod commit;
mod destination;
mod error;
mod folder;
mod inputs;
mod ledger;
mod snapshot;
mod staging;
mod system;

pub use commit::Kept;
pub use destination::{Destination, Found};
pub use error::{Error, Result};
pub use folder::Folder;
pub use inputs::Inputs;
pub use snapshot::Snapshot;
pub use staging::Staging;
