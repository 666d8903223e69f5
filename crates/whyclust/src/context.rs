//! What a caller lends to a job and gets back from it besides the result: a store, progress, notes and timings.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use serde::{Serialize, de::DeserializeOwned};

use crate::{Error, Result};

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

type Listener<'a> = Box<dyn Fn(Progress) -> bool + Send + Sync + 'a>;

/// The surroundings of a job. The default keeps nothing and reports no progress.
#[derive(Default)]
pub struct Context<'a> {
    store: Option<PathBuf>,
    pub(crate) exported: Option<PathBuf>,
    listener: Option<Listener<'a>>,
    cancelled: AtomicBool,
    notes: Mutex<Vec<String>>,
    seconds: Mutex<Vec<(&'static str, f64)>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Context<'a> {
    /// Keeps word vectors and neighbour lists in a folder, so that the next job on the same texts reuses them.
    pub fn with_store(self, folder: impl Into<PathBuf>) -> Self {
        Self { store: Some(folder.into()), ..self }
    }

    /// Takes a model's embedder from a folder that [`crate::Model::export_embedder`] wrote, and downloads nothing.
    pub fn with_embedder(self, folder: impl Into<PathBuf>) -> Self {
        Self { exported: Some(folder.into()), ..self }
    }

    /// Reports progress from any thread. Returning `false` cancels the job.
    pub fn with_progress(self, listener: impl Fn(Progress) -> bool + Send + Sync + 'a) -> Self {
        Self { listener: Some(Box::new(listener)), ..self }
    }

    /// Adds a one-line note for the user.
    pub fn note(&self, note: impl Into<String>) {
        lock(&self.notes).push(note.into());
    }

    /// The notes so far.
    pub fn notes(&self) -> Vec<String> {
        lock(&self.notes).clone()
    }

    /// Seconds spent in each stage so far, in the order in which they first ended.
    pub fn seconds(&self) -> Vec<(&'static str, f64)> {
        lock(&self.seconds).clone()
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
        let mut seconds = lock(&self.seconds);
        match seconds.iter_mut().find(|(stage, _)| *stage == name) {
            Some((_, sum)) => *sum += start.elapsed().as_secs_f64(),
            None => seconds.push((name, start.elapsed().as_secs_f64())),
        }
        if self.cancelled.load(Ordering::Relaxed) { Err(Error::Cancelled.into()) } else { result }
    }

    fn tell(&self, progress: Progress) -> bool {
        let go_on = self.listener.as_ref().is_none_or(|listener| listener(progress));
        !self.cancelled.fetch_or(!go_on, Ordering::Relaxed) && go_on
    }

    pub(crate) fn report(&self, stage: &str, done: u64, total: Option<u64>) -> Result<()> {
        self.tell(Progress { stage, done, total, download: false }).then_some(()).ok_or(Error::Cancelled)
    }

    /// The callback that stage crates take.
    pub(crate) fn steps(&self, stage: &'static str) -> impl Fn(u64, u64) -> bool + Sync {
        move |done, total| self.report(stage, done, Some(total)).is_ok()
    }

    pub(crate) fn downloads(&self) -> impl Fn(&str, u64, Option<u64>) + Sync {
        |stage, done, total| _ = self.tell(Progress { stage, done, total, download: true })
    }

    pub(crate) fn store(&self) -> Option<&Path> {
        self.store.as_deref()
    }

    /// The value kept in the store under `name` if it was made for `key`; otherwise makes it and keeps that.
    pub(crate) fn memo<T>(&self, name: &str, key: [u8; 32], make: impl FnOnce() -> Result<T>) -> Result<T>
    where
        T: Serialize + DeserializeOwned,
    {
        let Some(folder) = self.store() else { return make() };
        let (path, key) = (folder.join(name), blake3::keyed_hash(&key, env!("CARGO_PKG_VERSION").as_bytes()));
        // The file is the value, then a hash of it and the key.
        let sign = |payload: &[u8]| *blake3::keyed_hash(key.as_bytes(), payload).as_bytes();
        if let Ok(bytes) = std::fs::read(&path)
            && let Some((payload, hash)) = bytes.split_last_chunk()
            && sign(payload) == *hash
            && let Ok(value) = postcard::from_bytes(payload)
        {
            return Ok(value);
        }
        let value = make()?;
        let mut bytes = postcard::to_stdvec(&value).expect("plain data can be written to memory");
        bytes.extend(sign(&bytes));
        std::fs::create_dir_all(folder).map_err(Error::io(folder))?;
        std::fs::write(&path, bytes).map_err(Error::io(path))?;
        Ok(value)
    }
}
