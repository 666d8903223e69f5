//! The bytes of one file, unpacked if it is gzipped.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use crate::error::Result;
use crate::files::{extension, open_file};
use crate::inert::{printable, shown};
use crate::limits::{self, DOCUMENT_BYTES, too_large};
use crate::text::Bytes;

/// Enough for the headers of an e-mail.
const HEAD_BYTES: u64 = 64 << 10;
/// An [`io::Take`] with this limit never ends its stream. It only counts the bytes that pass.
const NO_LIMIT: u64 = u64::MAX;

pub(crate) struct Input {
    /// Its name, fit for a message.
    pub name: String,
    pub extension: String,
    /// Its first bytes, which `bytes` still holds.
    pub head: Vec<u8>,
    pub bytes: Bytes,
    /// The same file, if it is on disk and not packed.
    pub file: Option<File>,
    /// The most that it may unpack to, if it came out of an archive.
    pub allowance: Option<usize>,
}

impl Input {
    pub fn file(path: &Path) -> Result<Self> {
        let (head, bytes) = peek(Box::new(open_file(path)?))?;
        let file = if path.is_file() && !is_gzip(&head) { Some(open_file(path)?) } else { None };
        Ok(Self { file, name: shown(path), ..Self::stream(&path.to_string_lossy(), bytes, None)? })
    }

    pub fn stream(name: &str, bytes: Bytes, allowance: Option<usize>) -> Result<Self> {
        let (mut head, mut bytes) = peek(bytes)?;
        if is_gzip(&head) {
            let decoder = flate2::read::MultiGzDecoder::new(bytes.take(NO_LIMIT));
            (head, bytes) = peek(Box::new(Gunzip { decoder, unpacked: 0, allowance }))?;
        }
        let extension = extension(Path::new(name));
        Ok(Self { name: printable(name, 500), extension, head, bytes, file: None, allowance })
    }

    /// The most that the parts of this file, which is `packed` bytes long, may unpack to.
    pub fn unpacked_limit(&self, packed: usize) -> usize {
        self.allowance.unwrap_or(limits::unpacked(packed))
    }

    /// The whole file.
    pub fn load(&mut self) -> Result<bytes::Bytes> {
        let length = self.length().unwrap_or(0);
        let mut whole = Vec::new();
        let mut bytes = self.bytes.by_ref().take(DOCUMENT_BYTES as u64 + 1);
        if length > DOCUMENT_BYTES || bytes.read_to_end(&mut whole)? > DOCUMENT_BYTES {
            return Err(too_large("the file", DOCUMENT_BYTES));
        }
        Ok(whole.into())
    }

    /// Its length, if that is known without reading it.
    pub fn length(&self) -> Option<usize> {
        self.file.as_ref()?.metadata().ok()?.len().try_into().ok()
    }
}

fn is_gzip(head: &[u8]) -> bool {
    head.starts_with(&[0x1f, 0x8b])
}

/// The first bytes, and a stream that still holds them.
fn peek(mut bytes: Bytes) -> Result<(Vec<u8>, Bytes)> {
    let mut head = Vec::new();
    bytes.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(bytes))))
}

/// Unpacks gzip, up to the limit that the bytes read so far allow.
struct Gunzip {
    decoder: flate2::read::MultiGzDecoder<io::Take<Bytes>>,
    unpacked: usize,
    allowance: Option<usize>,
}

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer)?;
        self.unpacked += count;
        let packed = (NO_LIMIT - self.decoder.get_ref().limit()) as usize;
        let limit = self.allowance.unwrap_or(limits::unpacked(packed));
        if self.unpacked > limit {
            return Err(io::Error::other(too_large("the unpacked file", limit)));
        }
        Ok(count)
    }
}
