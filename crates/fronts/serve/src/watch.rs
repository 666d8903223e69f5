//! The progress of the job in hand, and the ways to stop it.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde_json::{Value, json};
use whyclust::Context;

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub(crate) struct Watch {
    latest: Mutex<Value>,
    cancelled: AtomicBool,
    /// Counts the requests, so that work in the background can give way to a new one.
    requests: AtomicUsize,
}

impl Watch {
    /// The context of a job that the user waits for, and can cancel.
    pub fn job(self: &Arc<Self>) -> Context {
        self.cancelled.store(false, Ordering::Relaxed);
        *lock(&self.latest) = Value::Null;
        let watch = self.clone();
        Context::default().with_progress(move |progress| {
            let stage = format!("{}{}", if progress.download { "downloading " } else { "" }, progress.stage);
            *lock(&watch.latest) = json!({"stage": stage, "done": progress.done, "total": progress.total});
            !watch.cancelled.load(Ordering::Relaxed)
        })
    }

    /// The context of a job that stops once there have been more than so many requests.
    pub fn background(self: &Arc<Self>, requests: usize) -> Context {
        let watch = self.clone();
        Context::default().with_progress(move |_| watch.requests() == requests)
    }

    pub fn count_request(&self) {
        self.requests.fetch_add(1, Ordering::Relaxed);
    }

    pub fn requests(&self) -> usize {
        self.requests.load(Ordering::Relaxed)
    }

    pub fn progress(&self) -> Value {
        lock(&self.latest).clone()
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}
