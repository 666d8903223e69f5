//! Where downloads are kept, where they come from, and whether a kept file is intact.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use std::{fmt, fs, io};

use crate::checksum::{Expected, read_sha256, sha256};
use crate::error::Error;
use crate::files::{read_json, write_json};
use crate::variables::Variables;

/// Told what is being fetched, the bytes done, and the total where it is known.
pub type Progress<'a> = &'a (dyn Fn(&str, u64, Option<u64>) + Sync);

/// Smaller files are simply hashed on every use.
const REMEMBER_FROM: u64 = 1 << 20;

/// A folder of downloads, and the place that they come from.
#[derive(Clone)]
pub struct Cache {
    pub(crate) root: PathBuf,
    pub(crate) endpoint: String,
    pub(crate) variables: Variables,
    pub(crate) sleep: Arc<dyn Fn(Duration) + Send + Sync>,
    offline: bool,
}

/// Leaves out the variables and the endpoint, which can hold secrets.
impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Cache")
            .field("root", &self.root)
            .field("offline", &self.offline)
            .finish_non_exhaustive()
    }
}

impl Cache {
    /// The cache in `WHYCLUST_CACHE`, else `whyclust` in the system's cache folder.
    /// Honours `HF_ENDPOINT` and `HF_HUB_OFFLINE`, besides all that [`Cache::at`] does.
    pub fn from_env() -> Result<Self, Error> {
        Self::from_variables(std::env::vars_os())
    }

    /// As [`Cache::from_env`], with these variables in place of the process's. pip sees them too.
    pub fn from_variables(
        variables: impl IntoIterator<Item = (impl Into<OsString>, impl Into<OsString>)>,
    ) -> Result<Self, Error> {
        let variables = Variables::new(variables);
        let root = variables.get(&["WHYCLUST_CACHE"]).map(PathBuf::from);
        let root = root.or_else(|| Some(dirs::cache_dir()?.join("whyclust"))).ok_or(Error::NoCacheFolder)?;
        let mut cache = Self::at(root).offline(variables.is_on("HF_HUB_OFFLINE"));
        if let Some(url) = variables.text(&["HF_ENDPOINT"]) {
            cache = cache.endpoint(url);
        }
        Ok(Self { variables, ..cache })
    }

    /// A cache in this folder that downloads from huggingface.co. It uses the proxies that the process's
    /// variables name, and the token and the checkpoints that huggingface_hub would find.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self {
            root: std::path::absolute(&path).unwrap_or(path),
            endpoint: "https://huggingface.co".into(),
            variables: Variables::of_process(),
            sleep: Arc::new(std::thread::sleep),
            offline: false,
        }
    }

    /// Downloads models from this mirror instead.
    pub fn endpoint(self, url: &str) -> Self {
        Self { endpoint: url.trim_end_matches('/').into(), ..self }
    }

    /// Forbids or allows all downloads.
    pub fn offline(self, offline: bool) -> Self {
        Self { offline, ..self }
    }

    /// Spends the pause before each new try in this function instead of asleep.
    pub fn sleep_with(self, sleep: impl Fn(Duration) + Send + Sync + 'static) -> Self {
        Self { sleep: Arc::new(sleep), ..self }
    }

    /// The cache's folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn require_network(&self) -> Result<(), String> {
        if self.offline { Err("downloads are turned off (HF_HUB_OFFLINE)".into()) } else { Ok(()) }
    }

    /// A file's SHA-256. It is read again only if its size or modification time has changed.
    pub(crate) fn file_sha256(&self, path: &Path) -> io::Result<String> {
        let metadata = fs::metadata(path)?;
        if metadata.len() < REMEMBER_FROM {
            return Ok(sha256(&fs::read(path)?));
        }
        let memo = self.root.join("checksums").join(sha256(path.as_os_str().as_encoded_bytes()));
        let size_and_time = (metadata.len(), metadata.modified()?);
        if let Some((remembered, checksum)) = read_json::<((u64, SystemTime), String)>(&memo)
            && remembered == size_and_time
        {
            return Ok(checksum);
        }
        let checksum = read_sha256(path)?;
        // A cache that cannot be written still works, only slower.
        let _ = write_json(&memo, &(size_and_time, &checksum));
        Ok(checksum)
    }

    pub(crate) fn is_intact(&self, folder: &Path, expected: &Expected) -> bool {
        expected.matches(&folder.join(&expected.path), |path| self.file_sha256(path))
    }
}
