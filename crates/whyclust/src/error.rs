//! What can go wrong. Every message names the cause and the remedy.

use std::path::PathBuf;

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why texts could not be fitted, predicted or edited.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Every row lacks a text.
    #[error("no row has any text; check that --text names the right column")]
    NoTexts,
    /// More topics were asked for than there are distinct vectors.
    #[error("cannot make {k} topics of {distinct} distinct texts; give -k {distinct} or less")]
    TooManyTopics {
        /// Topics asked for.
        k: usize,
        /// Distinct vectors.
        distinct: usize,
    },
    /// Settings or arguments that do not go together.
    #[error("{0}")]
    Invalid(String),
    /// There is no topic of that id.
    #[error("there is no topic {id}; {known}")]
    NoTopic {
        /// The id given.
        id: usize,
        /// Which topics there are.
        known: String,
    },
    /// The embedder's files are not those that the model was fitted with.
    #[error("{0} is not the embedder that this model was fitted with; restore those files, or fit again")]
    EmbedderChanged(String),
    /// Saved bytes are not a sound model.
    #[error("the model file is {0}; restore it from a copy, or fit again")]
    Damaged(&'static str),
    /// A model is of a later format.
    #[error("the model file has format {0}, from a newer whyclust; upgrade whyclust to read it")]
    Newer(u32),
    /// A file could not be read or written.
    #[error("cannot use {path}: {cause}")]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The progress callback returned `false`.
    #[error("cancelled")]
    Cancelled,
    /// A stage refused its input or failed. Downcast it to that stage's error to learn more.
    #[error(transparent)]
    Stage(Box<dyn std::error::Error + Send + Sync>),
}

macro_rules! from_stages {
    ($($stage:ident),*) => {$(
        impl From<$stage::Error> for Error {
            fn from(error: $stage::Error) -> Self {
                Self::Stage(error.into())
            }
        }
    )*};
}

from_stages!(
    whyclust_density,
    whyclust_embed_onnx,
    whyclust_embed_static,
    whyclust_explain,
    whyclust_hub,
    whyclust_kmeans,
    whyclust_onnx_export,
    whyclust_similarity,
    whyclust_spectral,
    whyclust_word_store
);

impl Error {
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Self {
        |cause| Self::Io { path: path.into(), cause }
    }
}
