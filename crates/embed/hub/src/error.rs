//! Why a model or the runtime is not available.

use std::io;
use std::path::{Path, PathBuf};

use crate::platform::{LIBRARY, RUNTIME_VERSION};

/// Why a model or the runtime is not available.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Error {
    #[error("this system has no cache folder; set WHYCLUST_CACHE to a folder for downloaded models")]
    NoCacheFolder,
    #[error("cannot use {}: {cause}. Check its permissions and the free disk space", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("the model {0:?} is neither an existing folder nor a Hugging Face name such as owner/model")]
    BadName(String),
    #[error("{0:?} is not a valid model revision; give a commit, a branch or a tag")]
    BadRevision(String),
    #[error("{0:?} is not a plain file name")]
    BadFileName(String),
    #[error("{} is not a model folder: it has no config.json", .0.display())]
    NotAModel(PathBuf),
    #[error("the model in {} has changed since it was used; restore it, or fit again", .0.display())]
    Changed(PathBuf),
    #[error("the model {name} cannot be used: it has no {missing}. Choose another model")]
    Incomplete { name: String, missing: &'static str },
    #[error(
        "cannot look up the model {name} at {url}: {cause}. Check the name (in full, as owner/model) and the \
         connection, or put the model's config.json, tokenizer.json and model.safetensors in a folder and \
         give that as the model"
    )]
    Lookup { name: String, url: String, cause: String },
    #[error(
        "the model {name} cannot be downloaded: {cause}. Try again, or supply what is missing or damaged by \
         hand: save {files} from {url} in {}",
        folder.display()
    )]
    Download { name: String, cause: Box<str>, files: Box<str>, url: Box<str>, folder: PathBuf },
    #[error("ORT_DYLIB_PATH names {}, which is not a file; correct it or unset it", .0.display())]
    RuntimePath(PathBuf),
    #[error(
        "ONNX Runtime is missing or damaged and cannot be fetched: {cause}. To supply it by hand, take the \
         library from Microsoft's ONNX Runtime {} (a release archive or the onnxruntime wheel) and set \
         ORT_DYLIB_PATH to it, or put it beside this program as {}",
        RUNTIME_VERSION,
        LIBRARY
    )]
    Runtime { cause: String },
}

impl Error {
    /// Attaches the path to an I/O error.
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self + '_ {
        move |cause| Self::Io { path: path.to_owned(), cause }
    }
}
