//! Fetches transformer checkpoints and ONNX Runtime once, and keeps them in a cache.
//!
//! A file is used only if `checksum(file) = expected`. It is written under a lock and renamed into place,
//! so processes can share a cache. A big file is hashed again only when its size or modification time has
//! changed: a warm start costs a few small reads and no network.
//!
//! ```
//! use whyclust_hub::{Cache, DEFAULT_MODEL};
//!
//! let checkpoint = Cache::from_env()?.model(DEFAULT_MODEL, None, &|_, _, _| {})?;
//! assert!(checkpoint.folder.join("model.safetensors").is_file());
//! # Ok::<(), whyclust_hub::Error>(())
//! ```

mod checksum;
mod error;
mod model;
mod names;
mod publish;
mod remote;
mod runtime;

use std::env;
use std::path::{Path, PathBuf};

pub use error::Error;
pub use model::SETTINGS;
pub use names::{DEFAULT_MODEL, MULTILINGUAL_MODEL};
pub use runtime::{RUNTIME_VERSION, bundle_runtime};

/// Told what is being fetched, the bytes done, and the total where it is known.
pub type Progress<'a> = &'a (dyn Fn(&str, u64, Option<u64>) + Sync);

/// A folder of downloads, and the place that they come from.
#[derive(Clone, Debug)]
pub struct Cache {
    root: PathBuf,
    endpoint: String,
    offline: bool,
}

/// A model's files on this machine, and what identifies them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    /// The canonical hub name, or the absolute path of a folder.
    pub name: String,
    /// The commit, or for a folder a fingerprint of its weights, settings and tokenizer.
    pub revision: String,
    /// Where the files are.
    pub folder: PathBuf,
}

impl Cache {
    /// The cache in `WHYCLUST_CACHE`, else `whyclust` in the system's cache folder.
    /// Honours `HF_ENDPOINT` and `HF_HUB_OFFLINE`.
    pub fn from_env() -> Result<Self, Error> {
        let root = variable("WHYCLUST_CACHE").map(PathBuf::from);
        let root = root.or_else(|| Some(dirs::cache_dir()?.join("whyclust"))).ok_or(Error::NoCacheFolder)?;
        let offline = env::var("HF_HUB_OFFLINE")
            .is_ok_and(|value| ["1", "on", "yes", "true"].contains(&value.to_lowercase().as_str()));
        let cache = Self::at(root).offline(offline);
        Ok(match variable("HF_ENDPOINT") {
            Some(url) => cache.endpoint(&url.to_string_lossy()),
            None => cache,
        })
    }

    /// A cache in this folder that downloads from huggingface.co.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let root = std::path::absolute(&path).unwrap_or(path);
        Self { root, endpoint: "https://huggingface.co".into(), offline: false }
    }

    /// Downloads models from this mirror instead.
    pub fn endpoint(self, url: &str) -> Self {
        Self { endpoint: url.trim_end_matches('/').into(), ..self }
    }

    /// Forbids or allows all downloads.
    pub fn offline(self, offline: bool) -> Self {
        Self { offline, ..self }
    }

    /// The cache's folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// A file that is made once from a checkpoint and kept in the cache, such as an exported graph.
    ///
    /// `make` runs if the file is missing or damaged. It gets a path with the final file name in a temporary
    /// folder; any other files that it writes beside it are kept and checked with it.
    pub fn derived<E: From<Error>>(
        &self,
        checkpoint: &Checkpoint,
        file_name: &str,
        make: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<PathBuf, E> {
        if !names::is_plain(&checkpoint.revision) {
            return Err(Error::BadRevision(checkpoint.revision.clone()).into());
        }
        if !names::is_plain(file_name) {
            return Err(Error::BadFileName(file_name.into()).into());
        }
        let folder = self.root.join("derived").join(&checkpoint.revision).join(file_name);
        self.made_once(&folder, |staging| make(&staging.join(file_name)))?;
        Ok(folder.join(file_name))
    }

    fn require_network(&self) -> Result<(), String> {
        if self.offline { Err("downloads are turned off (HF_HUB_OFFLINE)".into()) } else { Ok(()) }
    }
}

/// An environment variable; an empty one counts as unset.
fn variable(name: &str) -> Option<std::ffi::OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}
