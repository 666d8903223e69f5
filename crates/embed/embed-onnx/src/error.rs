//! Why texts cannot be embedded.

use std::path::{Path, PathBuf};

/// Why texts cannot be embedded.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the variants and their fields")]
pub enum Error {
    #[error("cannot start ONNX Runtime from {}: {cause}. Set ORT_DYLIB_PATH to the library of version 1.21 or later", path.display())]
    Runtime { path: PathBuf, cause: String },
    #[error(
        "cannot start ONNX Runtime from {}: it needs the Microsoft Visual C++ Redistributable, which is missing or \
         too old. Install it from https://aka.ms/vs/17/release/vc_redist.x64.exe, and try again",
        path.display()
    )]
    VisualCpp { path: PathBuf },
    #[error("cannot use the model file {}: {cause}. Replace it with a good copy, or choose another model", path.display())]
    File { path: PathBuf, cause: String },
    #[error("the model in {} pools by {mode:?}, which is not a sum of token vectors; name another pooling", folder.display())]
    Pooling { folder: PathBuf, mode: String },
    #[error("the model's tokenizer adds no [CLS] token, so only mean pooling is possible")]
    NoClsToken,
    #[error("the model's prompt leaves no room for text in its window")]
    LongPrompt,
    #[error("the word spans of text {0} are not ascending, disjoint ranges of its characters")]
    Spans(usize),
    #[error("the tokenizer failed: {0}. Check that tokenizer.json belongs to this model")]
    Tokenizer(String),
    #[error("the model failed to run: {0}. Check that its weights, settings and tokenizer belong together")]
    Inference(String),
}

impl Error {
    pub(crate) fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}
