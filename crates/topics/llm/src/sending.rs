//! Waiting for an answer, and trying again where that can help. The user is told of both, and can stop either.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use whyclust_context::{Context, Note, NoteKind};
use whyclust_hub::{Answer, NoAnswer};

use crate::client::Client;
use crate::error::{Error, Result};

/// Seconds before each further try.
const PAUSES: [u64; 3] = [1, 2, 4];
/// Services count requests by the minute.
const LONGEST_PAUSE: Duration = Duration::from_secs(90);
/// How often a wait looks whether the job has been cancelled.
const GLANCE: Duration = Duration::from_millis(100);
/// A wait is worth a note after this part of the time that it may take.
const TOLD_AFTER: u32 = 3;

/// How far a job of several requests has come. Its requests may share it.
pub struct Progress<'a> {
    pub(crate) context: &'a Context,
    stage: &'a str,
    done: AtomicU64,
    total: Option<u64>,
}

impl<'a> Progress<'a> {
    /// A job that has so many steps, if it can tell.
    pub fn new(context: &'a Context, stage: &'a str, total: Option<usize>) -> Self {
        Self { context, stage, done: 0.into(), total: total.map(|total| total as u64) }
    }

    /// Counts so many more steps as done.
    pub fn advance(&self, steps: usize) {
        self.done.fetch_add(steps as u64, Ordering::Relaxed);
    }

    /// Fails if the job has been cancelled.
    fn report(&self) -> Result<()> {
        Ok(self.context.report(self.stage, self.done.load(Ordering::Relaxed), self.total)?)
    }

    /// Says what is being waited for, unless that has been said before.
    fn tell(&self, text: String) {
        if self.context.notes().iter().all(|note| note.text != text) {
            self.context.note(Note::new(NoteKind::Speed, text));
        }
    }

    fn pause(&self, length: Duration) -> Result<()> {
        let start = Instant::now();
        while start.elapsed() < length {
            self.report()?;
            thread::sleep(GLANCE);
        }
        Ok(())
    }
}

pub(crate) fn is_quota_spent(body: &str) -> bool {
    body.contains("insufficient_quota")
}

fn is_busy(answer: &Answer) -> bool {
    matches!(answer.status, 408 | 409 | 429 | 500..600) && !is_quota_spent(&answer.body)
}

impl Client {
    /// Sends a request. A busy server or a lost connection gets a few more tries, unless the tries so far have been slow,
    /// since the server may then have done the work and billed it.
    pub(crate) fn send(&self, request: &Value, progress: &Progress) -> Result<Answer> {
        let address = self.address();
        let mut pauses = PAUSES.into_iter().map(Duration::from_secs);
        let mut spent = Duration::ZERO;
        loop {
            let start = Instant::now();
            let outcome = self.try_once(request, progress)?;
            spent += start.elapsed();
            let pause = pauses.next().filter(|_| spent < self.timeout / TOLD_AFTER);
            let (trouble, pause) = match (outcome, pause) {
                (Ok(answer), Some(pause)) if is_busy(&answer) => {
                    let trouble = format!("{address} is busy or failing (HTTP {})", answer.status);
                    (trouble, pause.max(answer.asked_pause.unwrap_or_default()))
                }
                (Ok(answer), _) => return Ok(answer),
                (Err(NoAnswer::Lost(cause)), Some(pause)) => {
                    (format!("No answer from {address} ({})", self.without_key(&cause)), pause)
                }
                (Err(NoAnswer::Lost(cause) | NoAnswer::Final(cause)), _) => {
                    let cause = self.without_key(&cause);
                    return Err(Error::Server(format!("no usable answer from {address}: {cause}")));
                }
                (Err(NoAnswer::TimedOut), _) => {
                    return Err(Error::TimedOut { address: address.into(), seconds: self.timeout.as_secs() });
                }
            };
            if pause > LONGEST_PAUSE {
                let minutes = pause.as_secs().div_ceil(60);
                return Err(Error::Server(format!("{trouble}, and asks for a wait of {minutes} minutes")));
            }
            progress.tell(format!("{trouble}. Trying again in {} s.", pause.as_secs()));
            progress.pause(pause)?;
        }
    }

    /// The request has a thread of its own, so that a job which is cancelled need not wait for it.
    fn try_once(&self, request: &Value, progress: &Progress) -> Result<Result<Answer, NoAnswer>> {
        progress.report()?;
        let (sender, receiver) = mpsc::channel();
        let url = self.url.clone();
        let key = self.key.clone();
        let json = request.to_string();
        let timeout = self.timeout;
        thread::spawn(move || sender.send(whyclust_hub::post(&url, key.as_deref(), &json, timeout)));
        let start = Instant::now();
        loop {
            match receiver.recv_timeout(GLANCE) {
                Ok(outcome) => return Ok(outcome),
                Err(RecvTimeoutError::Timeout) => progress.report()?,
                Err(RecvTimeoutError::Disconnected) => {
                    return Ok(Err(NoAnswer::Final("it broke off".into())));
                }
            }
            if start.elapsed() > timeout / TOLD_AFTER {
                let seconds = timeout.as_secs();
                progress.tell(format!("Still waiting for {}. A request gets {seconds} s.", self.address()));
            }
        }
    }
}
