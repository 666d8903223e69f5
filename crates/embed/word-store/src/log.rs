//! The file: a magic word and a version, then records of key, length, CRC-32 of key and payload, and payload.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use positioned_io::Cursor;

use crate::{Error, Packed};

const MAGIC: &[u8; 8] = b"WHYWORDS";
const VERSION: u32 = 1;
/// The bytes before the first record.
const FILE_HEAD: u64 = 12;
/// The bytes before a record's payload.
const RECORD_HEAD: u64 = 24;
const BUFFER_BYTES: usize = 1 << 20;
/// [`Store::retain`] holds so many records in memory at a time.
const RECORDS_MOVED_AT_ONCE: usize = 256;

/// A hash of a text.
pub type Key = [u8; 16];

/// An open store.
#[derive(Debug)]
pub struct Store {
    path: PathBuf,
    /// Keeps other writers out. A store that is only read has none.
    lock: Option<File>,
    file: File,
    /// Where each key's record starts.
    index: HashMap<Key, u64>,
    /// Where the last sound record ends.
    end: u64,
    dropped_bytes: u64,
}

impl Drop for Store {
    fn drop(&mut self) {
        // Closing alone would leave the lock with any process that was forked meanwhile.
        if let Some(lock) = &self.lock {
            _ = lock.unlock();
        }
    }
}

fn file_head() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

/// The format's version, unless these bytes are not the head of a store.
fn version_of(file_head: &[u8]) -> Option<u32> {
    let version = file_head.strip_prefix(MAGIC)?.try_into().ok()?;
    Some(u32::from_le_bytes(version))
}

fn checksum(key: &Key, payload: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(key);
    hasher.update(payload);
    hasher.finalize()
}

fn read_array<const N: usize>(reader: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    reader.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// The next record, or `None` if the `bytes_left` do not start with a sound one.
fn read_record(reader: &mut impl Read, bytes_left: u64) -> io::Result<Option<(Key, Packed)>> {
    let Some(longest_payload) = bytes_left.checked_sub(RECORD_HEAD) else { return Ok(None) };
    // The reader may have no buffer, so the head is read in one go.
    let head: [u8; RECORD_HEAD as usize] = read_array(reader)?;
    let mut fields = head.as_slice();
    let key: Key = read_array(&mut fields)?;
    let length = u32::from_le_bytes(read_array(&mut fields)?);
    let stored_checksum = u32::from_le_bytes(read_array(&mut fields)?);
    if u64::from(length) > longest_payload {
        return Ok(None);
    }
    let mut payload = vec![0; length as usize];
    reader.read_exact(&mut payload)?;
    if checksum(&key, &payload) != stored_checksum {
        return Ok(None);
    }
    Ok(Packed::from_bytes(payload).map(|packed| (key, packed)))
}

fn write_records(file: &mut File, start: u64, records: &[(Key, Packed)]) -> io::Result<()> {
    file.seek(SeekFrom::Start(start))?;
    let mut writer = BufWriter::with_capacity(BUFFER_BYTES, file);
    for (key, packed) in records {
        let payload = packed.bytes();
        let length = u32::try_from(payload.len()).map_err(io::Error::other)?;
        writer.write_all(key)?;
        writer.write_all(&length.to_le_bytes())?;
        writer.write_all(&checksum(key, payload).to_le_bytes())?;
        writer.write_all(payload)?;
    }
    writer.flush()
}

impl Store {
    /// Opens or creates a store, checks every record, and cuts off whatever follows the last sound one. Other writers
    /// are kept out until it is dropped, where the file system has locks.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let failed = Error::io(path);
        let open = |path| File::options().read(true).write(true).create(true).truncate(false).open(path);
        // The lock is a file of its own: on Windows a locked file cannot be read by others.
        let lock = open(path.with_extension("lock")).map_err(failed)?;
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(Error::Busy(path.into()));
        }
        let file = open(path.into()).map_err(failed)?;
        let store = Self::scan(path, file, Some(lock))?;
        let mut file = &store.file;
        if store.index.is_empty() {
            file.rewind().map_err(failed)?;
            file.write_all(&file_head()).map_err(failed)?;
        }
        file.set_len(store.end).map_err(failed)?;
        Ok(store)
    }

    /// Opens a store to read the records that it has now, while another process may be writing to it.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let file = File::open(path).map_err(Error::io(path))?;
        Self::scan(path, file, None)
    }

    /// Notes where each record starts, up to the first that is not sound.
    fn scan(path: &Path, file: File, lock: Option<File>) -> Result<Self, Error> {
        let _span = tracing::info_span!("open store").entered();
        let failed = Error::io(path);
        let size = file.metadata().map_err(failed)?.len();
        let mut reader = BufReader::with_capacity(BUFFER_BYTES, &file);
        let mut head = Vec::new();
        (&mut reader).take(FILE_HEAD).read_to_end(&mut head).map_err(failed)?;
        let version = version_of(&head);
        if version > Some(VERSION) {
            return Err(Error::Newer(path.into()));
        }
        let mut index = HashMap::new();
        let mut end = FILE_HEAD;
        while version == Some(VERSION)
            && let Some((key, packed)) = read_record(&mut reader, size.saturating_sub(end)).map_err(failed)?
        {
            index.insert(key, end);
            end += RECORD_HEAD + packed.bytes().len() as u64;
        }
        Ok(Self { path: path.into(), lock, file, index, end, dropped_bytes: size.saturating_sub(end) })
    }

    /// Whether [`Self::append`] and [`Self::retain`] may be called.
    pub fn is_writable(&self) -> bool {
        self.lock.is_some()
    }

    /// Drops the records that `keep` refuses, and returns how many are left. They are moved up within the file, so no
    /// copy is made, and a kill costs only those that were still to be moved.
    pub fn retain(&mut self, keep: impl Fn(&Key) -> bool) -> Result<usize, Error> {
        let mut kept: Vec<(u64, Key)> =
            self.index.iter().filter(|(key, _)| keep(key)).map(|(&key, &start)| (start, key)).collect();
        if kept.len() == self.index.len() {
            return Ok(kept.len());
        }
        kept.sort_unstable();
        let old_end = std::mem::replace(&mut self.end, FILE_HEAD);
        self.index.clear();
        for block in kept.chunks(RECORDS_MOVED_AT_ONCE) {
            let mut records = Vec::with_capacity(block.len());
            for &(start, key) in block {
                records.push((key, self.record_at(&key, start, old_end)?));
            }
            self.append(&records)?;
        }
        self.file.set_len(self.end).map_err(Error::io(&self.path))?;
        Ok(kept.len())
    }

    /// Reads the record of `key`, which starts at `start` and cannot reach beyond `end`.
    fn record_at(&self, key: &Key, start: u64, end: u64) -> Result<Packed, Error> {
        let failed = Error::io(&self.path);
        // Each reader has a position of its own, so threads need not wait for each other.
        let mut reader = Cursor::new_pos(&self.file, start);
        match read_record(&mut reader, end - start).map_err(failed)? {
            Some((stored_key, packed)) if stored_key == *key => Ok(packed),
            _ => Err(failed(io::Error::other("it changed while in use"))),
        }
    }

    /// Bytes that [`Self::open`] found unfinished or damaged, and cut off.
    pub fn dropped_bytes(&self) -> u64 {
        self.dropped_bytes
    }

    /// Whether a text is stored.
    pub fn contains(&self, key: &Key) -> bool {
        self.index.contains_key(key)
    }

    /// A text's record, if it is stored.
    pub fn get(&self, key: &Key) -> Result<Option<Packed>, Error> {
        self.index.get(key).map(|&start| self.record_at(key, start, self.end)).transpose()
    }

    /// Adds records. Once this returns, they outlast a killed process.
    pub fn append(&mut self, records: &[(Key, Packed)]) -> Result<(), Error> {
        write_records(&mut self.file, self.end, records).map_err(Error::io(&self.path))?;
        for (key, packed) in records {
            self.index.insert(*key, self.end);
            self.end += RECORD_HEAD + packed.bytes().len() as u64;
        }
        Ok(())
    }
}
