//! A run's own copy of its input.
//!
//! An [`Input`] has the rows, with their dates and ratings as they were first read. A wave appends and updates rows, and
//! what it replaces is kept so that it can be taken back.
//!
//! ```
//! use whyclust_rows::Input;
//!
//! let table = whyclust_corpus::Table::from_columns(vec![("text".into(), vec!["late".into(), "rude".into()])])?;
//! let mut input = Input::new(table, None)?;
//! input.erase(&[whyclust::Row(0)].into());
//! assert_eq!(input.corpus(&[])?.distinct(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod erase;
mod input;
mod notes;
mod replaced;
mod wire;

pub use erase::Held;
pub use input::{Input, check_vectors};
pub use notes::{input_note, input_remedy, note_input};
pub use replaced::Replaced;
pub use wire::{read_rows, write_rows};

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why rows could not be taken in, or read back.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Error {
    #[error("there are {vectors} vectors for {rows} rows")]
    VectorCount { vectors: usize, rows: usize },
    #[error("{0}")]
    Damaged(String),
    #[error(transparent)]
    Table(#[from] whyclust_corpus::Error),
    #[error(transparent)]
    Analysis(#[from] whyclust::Error),
}

impl From<whyclust::features::Error> for Error {
    fn from(error: whyclust::features::Error) -> Self {
        Self::Analysis(error.into())
    }
}
