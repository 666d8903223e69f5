//! The file: a magic word and a version, then records of key, length, CRC-32 of key and payload, and payload.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::{Error, Packed};

const MAGIC: &[u8; 8] = b"WHYWORDS";
const VERSION: u32 = 1;
const FILE_HEAD: u64 = 12;
const RECORD_HEAD: u64 = 24;

/// A hash of a text.
pub type Key = [u8; 16];

/// An open store. It is locked against other processes until it is dropped.
#[derive(Debug)]
pub struct Store {
    path: PathBuf,
    file: Mutex<File>,
    /// Where each key's record starts.
    index: HashMap<Key, u64>,
    end: u64,
    dropped: u64,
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
    /// Opens or creates a store, checks every record, and cuts off whatever follows the last sound one.
    pub fn open(path: &Path) -> Result<Self, Error> {
        let _span = tracing::info_span!("open store").entered();
        let failed = |cause| Error::Io { path: path.into(), cause };
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(failed)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => Error::Busy(path.into()),
            TryLockError::Error(cause) => failed(cause),
        })?;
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
        if version == Some(VERSION) {
            while let Some((key, packed)) = read_record(&mut reader, size - end).map_err(failed)? {
                index.insert(key, end);
                end += RECORD_HEAD + packed.bytes().len() as u64;
            }
        } else {
            file.rewind()
                .and_then(|()| file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat()))
                .map_err(failed)?;
        }
        file.set_len(end).map_err(failed)?;
        Ok(Self { path: path.into(), file: Mutex::new(file), index, end, dropped: size.saturating_sub(end) })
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
        let Some(&start) = self.index.get(key) else { return Ok(None) };
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let record =
            file.seek(SeekFrom::Start(start)).and_then(|_| read_record(&mut *file, self.end - start));
        let record =
            record.and_then(|found| found.ok_or_else(|| io::Error::other("it changed while in use")));
        record.map(|(_, packed)| Some(packed)).map_err(|cause| Error::Io { path: self.path.clone(), cause })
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
