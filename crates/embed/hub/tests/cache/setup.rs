//! A mock hub with a cache that sees none of the process's variables and never sleeps.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::SystemTime;

use tempfile::TempDir;
use whyclust_hub::{Cache, Checkpoint};

use crate::mock::{COMMIT, Hub, ModelFile, NAME, file};

/// No stretch of it is like another, so bytes in the wrong place are noticed.
pub static WEIGHTS: LazyLock<Vec<u8>> =
    LazyLock::new(|| (0..1u32 << 18).flat_map(u32::to_le_bytes).collect());
pub const SAFETENSORS: &str = "model.safetensors";
pub const CONFIG: ModelFile = file("config.json", br#"{"model_type": "bert"}"#);
pub const TOKENIZER: ModelFile = file("tokenizer.json", b"{}");
pub const ONNX: ModelFile = file("onnx/model.onnx", b"graph");
pub const PROMPTS: ModelFile = file("config_sentence_transformers.json", br#"{"prompts": {}}"#);

pub fn weights() -> ModelFile<'static> {
    file(SAFETENSORS, &WEIGHTS)
}

pub struct Setup {
    pub hub: Arc<Hub>,
    pub cache: Cache,
    /// The cache's folder.
    pub root: TempDir,
    pub pauses: Arc<Mutex<Vec<u64>>>,
}

impl Setup {
    /// The same cache as another process would open it, with these variables too.
    pub fn with(&self, variables: &[(&str, &str)]) -> Cache {
        let base = [("WHYCLUST_CACHE", self.root.path().to_str().unwrap()), ("HF_ENDPOINT", &self.hub.url)];
        let pauses = Arc::clone(&self.pauses);
        let cache = Cache::from_variables(base.iter().chain(variables).copied()).unwrap();
        cache.sleep_with(move |pause| pauses.lock().unwrap().push(pause.as_secs()))
    }

    /// The seconds of each pause since the last call.
    pub fn take_pauses(&self) -> Vec<u64> {
        std::mem::take(&mut self.pauses.lock().unwrap())
    }
}

pub fn start_with(files: &[ModelFile]) -> Setup {
    let root = tempfile::tempdir().unwrap();
    let setup = Setup { hub: Hub::serve(files), cache: Cache::at(root.path()), root, pauses: Arc::default() };
    Setup { cache: setup.with(&[]), ..setup }
}

pub fn start() -> Setup {
    start_with(&[CONFIG, TOKENIZER, ONNX, weights(), file("../escape", b"x")])
}

pub fn fetch(cache: &Cache, name: &str) -> Result<Checkpoint, String> {
    cache.model(name, None, &|_, _, _| {}).map_err(|error| error.to_string())
}

/// Fetches the mock's model and checks its weights.
#[track_caller]
pub fn fetch_whole(cache: &Cache) -> Checkpoint {
    let checkpoint = fetch(cache, NAME).unwrap();
    assert!(fs::read(checkpoint.folder.join(SAFETENSORS)).unwrap() == *WEIGHTS);
    checkpoint
}

pub fn model_folder(cache: &Cache) -> PathBuf {
    cache.root().join("models").join("owner").join("model").join(COMMIT)
}

pub fn put(path: &Path, bytes: &[u8]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

/// Changes a file as if at another moment, whatever the resolution of the clock.
pub fn overwrite(path: &Path, bytes: &[u8]) {
    fs::write(path, bytes).unwrap();
    File::options().write(true).open(path).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
}

/// Every file below a folder, with its contents.
pub fn contents(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let below = |path: PathBuf| {
        if path.is_dir() { contents(&path) } else { vec![(path.clone(), fs::read(path).unwrap())] }
    };
    paths.into_iter().flat_map(below).collect()
}

pub fn has_leftovers(cache: &Cache) -> bool {
    contents(cache.root()).iter().any(|(path, _)| path.to_str().unwrap().contains(".partial"))
}
