//! Checksums of files, remembered for big ones.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha1::Sha1;
use sha2::{Digest, Sha256};

use crate::{Cache, publish};

/// Smaller files are simply hashed on every use.
const REMEMBER_FROM: u64 = 1 << 20;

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

pub(crate) fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

impl Cache {
    /// A file's SHA-256. It is read again only if its size or modification time has changed.
    pub(crate) fn file_sha256(&self, path: &Path) -> io::Result<String> {
        let metadata = fs::metadata(path)?;
        if metadata.len() < REMEMBER_FROM {
            return Ok(sha256(&fs::read(path)?));
        }
        let note = self.root.join("checksums").join(sha256(path.as_os_str().as_encoded_bytes()));
        let state = (metadata.len(), metadata.modified()?);
        if let Some((noted, checksum)) = publish::read_json::<((u64, std::time::SystemTime), String)>(&note)
            && noted == state
        {
            return Ok(checksum);
        }
        let checksum = read_sha256(path)?;
        // A cache that cannot be written still works, only slower.
        let _ = publish::write_json(&note, &(state, &checksum));
        Ok(checksum)
    }

    pub(crate) fn is_intact(&self, folder: &Path, expected: &Expected) -> bool {
        expected.matches(&folder.join(&expected.path), |path| self.file_sha256(path))
    }
}

pub(crate) fn read_sha256(path: &Path) -> io::Result<String> {
    let mut hasher = Sha256::new();
    io::copy(&mut io::BufReader::with_capacity(1 << 16, File::open(path)?), &mut hasher)?;
    Ok(format!("{:x}", hasher.finalize()))
}

impl Expected {
    pub(crate) fn matches(&self, path: &Path, sha256: impl FnOnce(&Path) -> io::Result<String>) -> bool {
        fs::metadata(path).is_ok_and(|found| found.len() == self.size)
            && match &self.checksum {
                Checksum::Sha256(wanted) => sha256(path).is_ok_and(|found| found == *wanted),
                Checksum::GitBlob(wanted) => fs::read(path).is_ok_and(|bytes| {
                    let header = format!("blob {}\0", bytes.len());
                    format!("{:x}", Sha1::new_with_prefix(header).chain_update(bytes).finalize()) == *wanted
                }),
            }
    }
}
