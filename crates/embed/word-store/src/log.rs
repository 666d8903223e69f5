//! The file: a magic word and a version, then records of key, length, CRC-32 of key and payload, and payload.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Error, Packed};

const MAGIC: &[u8; 8] = b"WHYWORDS";
const VERSION: u32 = 1;
const FILE_HEAD: u64 = 12;
const RECORD_HEAD: u64 = 24;

/// A hash of a text.
pub type Key = [u8; 16];

/// An open store.
#[derive(Debug)]
pub struct Store {
    path: PathBuf,
    /// Keeps other writers out. A store that is only read has none.
    lock: Option<File>,
    file: Mutex<File>,
    /// Where each key's record starts.
    index: HashMap<Key, u64>,
    end: u64,
    dropped: u64,
}

impl Drop for Store {
    fn drop(&mut self) {
        // Closing alone would leave the lock with any process that was forked meanwhile.
        self.lock.iter().for_each(|lock| _ = lock.unlock());
    }
}

fn file_head() -> Vec<u8> {
    [&MAGIC[..], &VERSION.to_le_bytes()].concat()
}

fn checksum(key: &Key, payload: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(key);
    hasher.update(payload);
    hasher.finalize()
}

/// The next record, or `None` if the `left` bytes do not start with a sound one.
fn read_record(reader: &mut impl Read, left: u64) -> io::Result<Option<(Key, Packed)>> {
    let (mut key, mut length, mut sum) = ([0; 16], [0; 4], [0; 4]);
    let Some(left) = left.checked_sub(RECORD_HEAD) else { return Ok(None) };
    let mut head = [0; RECORD_HEAD as usize];
    reader.read_exact(&mut head)?;
    let mut head = &head[..];
    [&mut key[..], &mut length, &mut sum].into_iter().try_for_each(|field| head.read_exact(field))?;
    let length = u32::from_le_bytes(length);
    if u64::from(length) > left {
        return Ok(None);
    }
    let mut payload = vec![0; length as usize];
    reader.read_exact(&mut payload)?;
    let sound = checksum(&key, &payload) == u32::from_le_bytes(sum);
    Ok(Packed::from_bytes(payload).filter(|_| sound).map(|packed| (key, packed)))
}

impl Store {
    /// Opens or creates a store, checks every record, and cuts off whatever follows the last sound one. Other writers
    /// are kept out until it is dropped, where the file system has locks.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let failed = |cause| Error::Io { path: path.into(), cause };
        let open = |path| File::options().read(true).write(true).create(true).truncate(false).open(path);
        // The lock is a file of its own: on Windows a locked file cannot be read by others.
        let lock = open(path.with_extension("lock")).map_err(failed)?;
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(Error::Busy(path.into()));
        }
        let store = Self::index(path, open(path.into()).map_err(failed)?, Some(lock))?;
        let mut file = store.file();
        if store.index.is_empty() {
            file.rewind().and_then(|()| file.write_all(&file_head())).map_err(failed)?;
        }
        file.set_len(store.end).map_err(failed)?;
        drop(file);
        Ok(store)
    }

    /// Opens a store to read the records that it has now, while another process may be writing to it.
    pub fn read(path: &Path) -> Result<Self, Error> {
        Self::index(path, File::open(path).map_err(|cause| Error::Io { path: path.into(), cause })?, None)
    }

    fn index(path: &Path, file: File, lock: Option<File>) -> Result<Self, Error> {
        let _span = tracing::info_span!("open store").entered();
        let failed = |cause| Error::Io { path: path.into(), cause };
        let size = file.metadata().map_err(failed)?.len();
        let mut reader = BufReader::with_capacity(1 << 20, &file);
        let mut head = Vec::new();
        (&mut reader).take(FILE_HEAD).read_to_end(&mut head).map_err(failed)?;
        let version =
            head.strip_prefix(MAGIC).and_then(|rest| Some(u32::from_le_bytes(rest.try_into().ok()?)));
        if version > Some(VERSION) {
            return Err(Error::Newer(path.into()));
        }
        let (mut index, mut end) = (HashMap::new(), FILE_HEAD);
        while version == Some(VERSION)
            && let Some((key, packed)) = read_record(&mut reader, size.saturating_sub(end)).map_err(failed)?
        {
            index.insert(key, end);
            end += RECORD_HEAD + packed.bytes().len() as u64;
        }
        Ok(Self {
            path: path.into(),
            lock,
            file: Mutex::new(file),
            index,
            end,
            dropped: size.saturating_sub(end),
        })
    }

    fn file(&self) -> MutexGuard<'_, File> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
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
        let (old_end, path) = (std::mem::replace(&mut self.end, FILE_HEAD), self.path.clone());
        let failed = |cause| Error::Io { path: path.clone(), cause };
        self.index.clear();
        for block in kept.chunks(256) {
            let records = block.iter().map(|&(start, key)| Ok((key, self.record_at(&key, start, old_end)?)));
            self.append(&records.collect::<Result<Vec<_>, Error>>()?)?;
        }
        self.file().set_len(self.end).map_err(failed)?;
        Ok(kept.len())
    }

    fn record_at(&self, key: &Key, start: u64, end: u64) -> Result<Packed, Error> {
        let mut file = self.file();
        let record = file.seek(SeekFrom::Start(start)).and_then(|_| read_record(&mut *file, end - start));
        let changed = || io::Error::other("it changed while in use");
        let record = record.and_then(|found| found.filter(|found| found.0 == *key).ok_or_else(changed));
        record.map(|(_, packed)| packed).map_err(|cause| Error::Io { path: self.path.clone(), cause })
    }

    /// Bytes that [`Self::open`] found unfinished or damaged, and cut off.
    pub fn dropped_bytes(&self) -> u64 {
        self.dropped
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
        let file = self.file.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut write = || {
            file.seek(SeekFrom::Start(self.end))?;
            let mut writer = BufWriter::with_capacity(1 << 20, &mut *file);
            for (key, packed) in records {
                let length = u32::try_from(packed.bytes().len()).map_err(io::Error::other)?;
                let sum = checksum(key, packed.bytes());
                [&key[..], &length.to_le_bytes(), &sum.to_le_bytes(), packed.bytes()]
                    .into_iter()
                    .try_for_each(|field| writer.write_all(field))?;
            }
            writer.flush()
        };
        write().map_err(|cause| Error::Io { path: self.path.clone(), cause })?;
        for (key, packed) in records {
            self.index.insert(*key, self.end);
            self.end += RECORD_HEAD + packed.bytes().len() as u64;
        }
        Ok(())
    }
}
