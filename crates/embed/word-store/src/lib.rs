//! An append-only file of word vectors, keyed by text.
//!
//! A word's vector is kept as `d` signed bytes and a scale, `d + 8` bytes with its token count. What rounding
//! takes from the words is added to the rest, which stays in `f32`, so the text's vector is unchanged. Every
//! record has a checksum: a write that was cut short, or damage, costs only the records from there on.
//!
//! ```
//! use whyclust_word_store::{Packed, Record, Store};
//! # let folder = tempfile::tempdir().unwrap();
//! let mut store = Store::open(&folder.path().join("words.bin"))?;
//! // One word, then the rest.
//! let parts = ndarray::array![[0.5, -1.0], [0.1, 0.2]];
//! let record = Record { parts, tokens: vec![1.0, 2.0], unknown_share: 0.0, residual: None };
//! store.append(&[([7; 16], Packed::new(&record))])?;
//! assert_eq!(store.get(&[7; 16])?.unwrap().unpack().tokens, [1.0, 2.0]);
//! # Ok::<(), whyclust_word_store::Error>(())
//! ```

mod log;
mod record;

use std::path::{Path, PathBuf};

pub use log::{Key, Store};
pub use record::{Packed, Record};

/// Why the store could not be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Reading or writing failed.
    #[error("cannot use the vector store {path}: {cause}")]
    Io {
        /// The store's file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The file is of a later format.
    #[error(
        "the vector store {0} was written by a newer whyclust; upgrade, or delete it to embed the texts again"
    )]
    Newer(PathBuf),
    /// Another process has the store open.
    #[error("the vector store {0} is in use by another run; wait for that to finish")]
    Busy(PathBuf),
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl Fn(std::io::Error) -> Self + Copy {
        move |cause| Self::Io { path: path.into(), cause }
    }
}
