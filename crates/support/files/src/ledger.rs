//! The hash of every file that a folder wrote, and where its own files lie.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub(crate) const STATE: &str = "state";
pub(crate) const LEDGER: &str = "state/files.json";
/// Marks a folder as a run, and is its lock.
pub(crate) const MARKER: &str = "state/whyclust.lock";
pub(crate) const COMMIT: &str = "state/commit";

/// From a file's name, with `/` between folders, to its BLAKE3 hash.
pub(crate) type Ledger = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
struct Saved {
    files: Ledger,
    /// The hash of `files`.
    hash: String,
}

fn hash_of(files: &Ledger) -> String {
    let mut hasher = blake3::Hasher::new();
    for (name, hash) in files {
        hasher.update(format!("{hash} {name}\n").as_bytes());
    }
    hasher.finalize().to_string()
}

pub(crate) fn encode(files: &Ledger) -> Vec<u8> {
    serde_json::to_vec_pretty(&Saved { files: files.clone(), hash: hash_of(files) })
        .expect("the keys are strings")
}

/// `None` if the bytes are not a sound ledger.
pub(crate) fn decode(bytes: &[u8]) -> Option<Ledger> {
    let Saved { files, hash } = serde_json::from_slice(bytes).ok()?;
    (hash == hash_of(&files)).then_some(files)
}

/// The ledger in a folder, if it has a sound one.
pub(crate) fn load(folder: &Path) -> Option<Ledger> {
    decode(&fs::read(folder.join(LEDGER)).ok()?)
}

pub(crate) fn hash_file(file: &File) -> io::Result<String> {
    Ok(blake3::Hasher::new().update_reader(file)?.finalize().to_string())
}

/// Whether `path` is a plain file with this hash.
pub(crate) fn matches(path: &Path, hash: Option<&String>) -> bool {
    let Some(hash) = hash else { return false };
    let is_plain_file = fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_file());
    is_plain_file && File::open(path).and_then(|file| hash_file(&file)).is_ok_and(|actual| actual == *hash)
}
