//! Checksums of files.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha1::Sha1;
use sha2::{Digest, Sha256};

/// What a file must be.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Expected {
    pub path: String,
    pub size: u64,
    pub checksum: Checksum,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Checksum {
    Sha256(String),
    /// The hub lists small files by their Git object id.
    GitBlob(String),
}

impl Checksum {
    /// The kind that has so many hexadecimal digits.
    pub(crate) fn parse(digits: &str) -> Option<Self> {
        let kind = match digits.len() {
            64 => Self::Sha256,
            40 => Self::GitBlob,
            _ => return None,
        };
        digits.chars().all(|character| character.is_ascii_hexdigit()).then(|| kind(digits.into()))
    }
}

pub(crate) fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

pub(crate) fn read_sha256(path: &Path) -> io::Result<String> {
    let mut hasher = Sha256::new();
    io::copy(&mut io::BufReader::with_capacity(1 << 16, File::open(path)?), &mut hasher)?;
    Ok(format!("{:x}", hasher.finalize()))
}

/// The id that Git gives a file with these contents.
fn git_blob_id(bytes: &[u8]) -> String {
    let header = format!("blob {}\0", bytes.len());
    format!("{:x}", Sha1::new_with_prefix(header).chain_update(bytes).finalize())
}

impl Expected {
    /// Whether the file at `path` is this one. `sha256` gives a file's SHA-256, and may have remembered it.
    pub(crate) fn matches(&self, path: &Path, sha256: impl FnOnce(&Path) -> io::Result<String>) -> bool {
        if !fs::metadata(path).is_ok_and(|metadata| metadata.len() == self.size) {
            return false;
        }
        match &self.checksum {
            Checksum::Sha256(wanted) => sha256(path).is_ok_and(|actual| actual == *wanted),
            Checksum::GitBlob(wanted) => fs::read(path).is_ok_and(|bytes| git_blob_id(&bytes) == *wanted),
        }
    }
}
