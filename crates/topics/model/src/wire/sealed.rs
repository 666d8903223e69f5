//! The envelope of a saved file: `WHYCLUST`, the format version as a little-endian `u32`, the BLAKE3 hash of the
//! payload, and the payload as CBOR. It is plain data, so reading it runs nothing.

use serde::{Serialize, de::DeserializeOwned};

use crate::error::{Error, Result};

pub(crate) const MAGIC: &[u8] = b"WHYCLUST";
const VERSION: u32 = 3;
const CUT: Error = Error::Damaged("cut short or damaged");

pub(crate) fn seal(value: &impl Serialize) -> Vec<u8> {
    let mut payload = Vec::new();
    ciborium::into_writer(value, &mut payload).expect("plain data can be written to memory");
    [MAGIC, &VERSION.to_le_bytes(), blake3::hash(&payload).as_bytes(), &payload].concat()
}

/// The version, and the payload.
pub(crate) fn unseal(bytes: &[u8]) -> Result<(u32, &[u8])> {
    let rest = bytes.strip_prefix(MAGIC).ok_or(Error::Damaged("not a whyclust model, or damaged"))?;
    let (version, rest) = rest.split_first_chunk().ok_or(CUT)?;
    let (hash, payload) = rest.split_first_chunk::<32>().ok_or(CUT)?;
    match u32::from_le_bytes(*version) {
        version @ 1..=VERSION if blake3::hash(payload) == *hash => Ok((version, payload)),
        version if version > VERSION => Err(Error::Newer(version)),
        _ => Err(CUT),
    }
}

pub(crate) fn parse<T: DeserializeOwned>(payload: &[u8]) -> Result<T> {
    ciborium::from_reader(payload).map_err(|_| CUT)
}
