//! The surroundings of a job.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use serde::{Serialize, de::DeserializeOwned};

use crate::note::Note;

/// Why a job stopped, whatever it was doing.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The progress callback returned `false`.
    #[error("cancelled")]
    Cancelled,
    /// The store could not be written.
    #[error("cannot write {0}: {1}; check the free space and the permissions")]
    Store(PathBuf, std::io::Error),
}

/// How far a stage has come.
#[derive(Debug, Clone, Copy)]
pub struct Progress<'a> {
    /// What is being done, or the file that is being downloaded.
    pub stage: &'a str,
    /// Work done, in the stage's own unit.
    pub done: u64,
    /// All work, where it is known.
    pub total: Option<u64>,
    /// Whether this is a download, whose unit is bytes.
    pub download: bool,
}

type OnProgress = Arc<dyn Fn(Progress) -> bool + Send + Sync>;
type OnNote = Arc<dyn Fn(&Note) + Send + Sync>;

/// The surroundings of a job. The default keeps nothing and reports no progress. Clones share what they gather.
#[derive(Clone, Default)]
pub struct Context {
    store: Option<Store>,
    exported: Option<PathBuf>,
    on_progress: Option<OnProgress>,
    on_note: Option<OnNote>,
    gathered: Arc<Gathered>,
}

/// A folder for what later jobs can reuse.
#[derive(Clone)]
struct Store {
    folder: PathBuf,
    is_writable: bool,
}

/// What all clones of a context share.
#[derive(Default)]
struct Gathered {
    cancelled: AtomicBool,
    notes: Mutex<Vec<Note>>,
    seconds: Mutex<Vec<(&'static str, f64)>>,
    /// The names that [`Context::memo`] has been asked for.
    memos: Mutex<BTreeSet<String>>,
}

/// What ends a memo's file: a hash of its value, its key and the version, since what another version made is not reused.
fn sign(payload: &[u8], key: [u8; 32]) -> [u8; 32] {
    let key = blake3::keyed_hash(&key, env!("CARGO_PKG_VERSION").as_bytes());
    blake3::keyed_hash(key.as_bytes(), payload).into()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Context {
    /// Keeps word vectors and neighbour lists in a folder, so that the next job on the same texts reuses them.
    pub fn with_store(self, folder: impl Into<PathBuf>) -> Self {
        Self { store: Some(Store { folder: folder.into(), is_writable: true }), ..self }
    }

    /// Reuses what such a folder holds, and adds nothing to it.
    pub fn with_read_only_store(self, folder: impl Into<PathBuf>) -> Self {
        Self { store: Some(Store { folder: folder.into(), is_writable: false }), ..self }
    }

    /// Neither reads nor fills a store.
    pub fn without_store(self) -> Self {
        Self { store: None, ..self }
    }

    /// Takes a model's embedder from a folder that it was exported to, and downloads nothing.
    pub fn with_exported(self, folder: impl Into<PathBuf>) -> Self {
        Self { exported: Some(folder.into()), ..self }
    }

    /// Reports progress from any thread. Returning `false` cancels the job.
    pub fn with_progress(self, listener: impl Fn(Progress) -> bool + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(Arc::new(listener)), ..self }
    }

    /// Hears each note as it is made.
    pub fn with_notes(self, listener: impl Fn(&Note) + Send + Sync + 'static) -> Self {
        Self { on_note: Some(Arc::new(listener)), ..self }
    }

    /// The store's folder, and whether it may be written to.
    pub fn store(&self) -> Option<(&Path, bool)> {
        self.store.as_ref().map(|store| (store.folder.as_path(), store.is_writable))
    }

    /// The folder of an exported embedder.
    pub fn exported(&self) -> Option<&Path> {
        self.exported.as_deref()
    }

    /// Adds a note for the user.
    pub fn note(&self, note: Note) {
        if let Some(listener) = &self.on_note {
            listener(&note);
        }
        lock(&self.gathered.notes).push(note);
    }

    /// The notes so far.
    pub fn notes(&self) -> Vec<Note> {
        lock(&self.gathered.notes).clone()
    }

    /// Seconds spent in each stage so far, in the order in which they first ended.
    pub fn seconds(&self) -> Vec<(&'static str, f64)> {
        lock(&self.gathered.seconds).clone()
    }

    /// Whether the job has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.gathered.cancelled.load(Ordering::Relaxed)
    }

    /// Announces, times and traces one stage.
    pub fn stage<T, E: From<Error>>(
        &self,
        name: &'static str,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let _span = tracing::info_span!("stage", name).entered();
        self.report(name, 0, None)?;
        let start = Instant::now();
        let result = work();
        let elapsed = start.elapsed().as_secs_f64();
        let mut seconds = lock(&self.gathered.seconds);
        match seconds.iter_mut().find(|(stage, _)| *stage == name) {
            Some((_, sum)) => *sum += elapsed,
            None => seconds.push((name, elapsed)),
        }
        if self.is_cancelled() { Err(Error::Cancelled.into()) } else { result }
    }

    /// Passes progress to the listener, and returns whether the job may go on.
    fn tell(&self, progress: Progress) -> bool {
        if let Some(listener) = &self.on_progress
            && !listener(progress)
        {
            self.gathered.cancelled.store(true, Ordering::Relaxed);
        }
        !self.is_cancelled()
    }

    /// Reports progress, and fails if the job has been cancelled.
    pub fn report(&self, stage: &str, done: u64, total: Option<u64>) -> Result<(), Error> {
        let progress = Progress { stage, done, total, download: false };
        if self.tell(progress) { Ok(()) } else { Err(Error::Cancelled) }
    }

    /// The callback that stage crates take.
    pub fn steps(&self, stage: &'static str) -> impl Fn(u64, u64) -> bool + Sync {
        move |done, total| self.report(stage, done, Some(total)).is_ok()
    }

    /// The callback for downloads.
    pub fn downloads(&self) -> impl Fn(&str, u64, Option<u64>) + Sync {
        |stage, done, total| {
            self.tell(Progress { stage, done, total, download: true });
        }
    }

    /// The value kept in the store under `name` if it was made for `key`; otherwise makes it and keeps that.
    pub fn memo<T, E>(&self, name: &str, key: [u8; 32], make: impl FnOnce() -> Result<T, E>) -> Result<T, E>
    where
        T: Serialize + DeserializeOwned,
        E: From<Error>,
    {
        if let Some(value) = self.recall(name, key) {
            return Ok(value);
        }
        let value = make()?;
        self.keep(name, key, &value)?;
        Ok(value)
    }

    /// The value kept in the store under `name`, if it was made for `key`.
    pub fn recall<T: DeserializeOwned>(&self, name: &str, key: [u8; 32]) -> Option<T> {
        let (folder, _) = self.store()?;
        lock(&self.gathered.memos).insert(name.into());
        let bytes = std::fs::read(folder.join(name)).ok()?;
        let (payload, signature) = bytes.split_last_chunk()?;
        if sign(payload, key) == *signature { postcard::from_bytes(payload).ok() } else { None }
    }

    /// Keeps a value for [`Self::recall`], if there is a store that may be written to.
    pub fn keep(&self, name: &str, key: [u8; 32], value: &impl Serialize) -> Result<(), Error> {
        let Some((folder, true)) = self.store() else { return Ok(()) };
        lock(&self.gathered.memos).insert(name.into());
        let mut bytes = postcard::to_stdvec(value).expect("plain data can be written to memory");
        bytes.extend(sign(&bytes, key));
        let path = folder.join(name);
        let written = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(&path, bytes));
        written.map_err(|cause| Error::Store(path, cause))
    }

    /// Whether a value of this name has been asked for, or kept.
    pub fn has_used(&self, name: &str) -> bool {
        lock(&self.gathered.memos).contains(name)
    }
}
