//! Why a checkpoint cannot be turned into a graph.

use std::io;
use std::path::{Path, PathBuf};

/// Why a checkpoint cannot be turned into a graph.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Error {
    #[error("the model in {} has no {missing}; supply it, or choose another model", folder.display())]
    Missing { folder: PathBuf, missing: String },
    #[error("the model in {} {problem}; choose another model", folder.display())]
    Unsupported { folder: PathBuf, problem: String },
    #[error(
        "the model in {} can only run through its own ONNX export, which gives the last layer in f32; ask for \
         that precision and layer, or choose a model with safetensors weights",
        .0.display()
    )]
    OnlyShipped(PathBuf),
    #[error("{} is damaged or unreadable: {cause}. Replace it with a good copy", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("cannot write {}: {cause}. Check its permissions and the free disk space", path.display())]
    Write { path: PathBuf, cause: io::Error },
}

impl Error {
    pub(crate) fn damaged(path: &Path, cause: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), cause: cause.to_string() }
    }
}
