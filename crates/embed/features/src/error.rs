//! Why texts could not be embedded.

use std::path::PathBuf;

use whyclust_context::Setting;

/// The result of this crate's functions.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why texts could not be embedded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Error {
    #[error("no row has any text")]
    NoTexts,
    #[error("{} does not apply to {embedder}", setting.help())]
    Unused { setting: Setting, embedder: String },
    #[error("this model was fitted on your own vectors, so it cannot read a text")]
    NeedsVectors,
    #[error("this model embeds its texts itself")]
    TakesNoVectors,
    #[error("the model takes vectors of {wanted} numbers, and these have {found}")]
    Width { wanted: usize, found: usize },
    #[error(
        "the embedder must give each text a part and a token count for each word, and one more for the rest"
    )]
    Shape,
    #[error("{0} is not the embedder that this model was fitted with; restore those files, or fit again")]
    Changed(String),
    #[error("this model was fitted with the embedder {0:?}, which only the program that made it can supply")]
    Foreign(String),
    #[error("cannot use {0}: {1}")]
    Io(PathBuf, std::io::Error),
    /// An outside embedder failed.
    #[error(transparent)]
    Embedder(#[from] Box<dyn std::error::Error + Send + Sync>),
    #[error(transparent)]
    Context(#[from] whyclust_context::Error),
    #[error(transparent)]
    Hub(#[from] whyclust_hub::Error),
    #[error(transparent)]
    Export(#[from] whyclust_onnx_export::Error),
    #[error(transparent)]
    Transformer(#[from] whyclust_embed_onnx::Error),
    #[error(transparent)]
    Static(#[from] whyclust_embed_static::Error),
    #[error(transparent)]
    Store(#[from] whyclust_word_store::Error),
}

impl Error {
    pub(crate) fn io(path: impl Into<PathBuf>) -> impl FnOnce(std::io::Error) -> Self {
        |cause| Self::Io(path.into(), cause)
    }

    /// Whether the cause lies with the network or the disk, and not with what was asked.
    pub fn is_external(&self) -> bool {
        use whyclust_hub::Error::{Download, Io, Lookup, Runtime, RuntimePath};
        matches!(
            self,
            Self::Io(..)
                | Self::Store(_)
                | Self::Transformer(whyclust_embed_onnx::Error::VisualCpp { .. })
                | Self::Context(whyclust_context::Error::Store(..))
                | Self::Hub(Download { .. } | Io { .. } | Lookup { .. } | Runtime { .. } | RuntimePath(_))
        )
    }
}
