//! A job's threads, its progress, and the way to cancel it.

use std::num::NonZeroU16;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use whyclust::{Context, Progress};

const MOST_THREADS: u16 = 1024;

/// A stage, how much of it is done, how much there is, and whether it is a download.
type Seen = (String, u64, Option<u64>, bool);

#[pyclass(frozen, from_py_object, module = "whyclust._native")]
#[derive(Clone)]
pub struct Watch {
    threads: Option<NonZeroU16>,
    latest: Arc<Mutex<Option<Seen>>>,
    cancelled: Arc<AtomicBool>,
    /// Gathers the notes.
    base: Context,
}

fn checked_threads(threads: i64) -> PyResult<NonZeroU16> {
    match u16::try_from(threads).ok().and_then(NonZeroU16::new) {
        Some(threads) if threads.get() <= MOST_THREADS => Ok(threads),
        _ => Err(PyValueError::new_err(format!(
            "threads must be from 1 to {MOST_THREADS}, or None for all cores"
        ))),
    }
}

#[pymethods]
impl Watch {
    #[new]
    fn new(threads: Option<i64>) -> PyResult<Self> {
        Ok(Self {
            threads: threads.map(checked_threads).transpose()?,
            latest: Arc::default(),
            cancelled: Arc::default(),
            base: Context::default(),
        })
    }

    fn progress(&self) -> Option<Seen> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Each note's kind, and its text.
    fn notes(&self) -> Vec<(&'static str, String)> {
        self.base
            .notes()
            .iter()
            .map(|note| (note.kind.name(), note.worded(crate::errors::argument)))
            .collect()
    }

    fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl Watch {
    /// A context that reports the stages which `shown` picks, and hears a cancellation in all.
    pub fn context(&self, shown: fn(&Progress) -> bool) -> Context {
        let watch = self.clone();
        self.base.clone().with_progress(move |progress| {
            if shown(&progress) {
                watch.show(progress);
            }
            !watch.cancelled.load(Ordering::Relaxed)
        })
    }

    pub fn show(&self, Progress { stage, done, total, download }: Progress) {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) =
            Some((stage.into(), done, total, download));
    }

    /// Does `work` without the GIL, on threads of its own: a shared pool would not survive a fork.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce() -> whyclust_run::Result<T> + Send,
    ) -> PyResult<T> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, |n| n.get().into()));
        let pool = pool.build().map_err(|cause| PyOSError::new_err(cause.to_string()))?;
        py.detach(|| pool.install(work)).map_err(crate::errors::raise)
    }
}
