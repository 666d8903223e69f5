//! The server's life, from start to stop.

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use whyclust::Context;
use whyclust_llm::Client;

use crate::desk::Desk;
use crate::error::{Error, Result};
use crate::guard::Guard;
use crate::routes::{Shared, routes};
use crate::watch::lock;

/// After so long without a request, the results catch up with the edits.
const IDLE: Duration = Duration::from_millis(1500);

/// A workbench that has its port, and does not answer yet.
pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
}

impl Server {
    /// Takes a port, or with 0 a free one. New runs go into `folder`, and the runs that it has are offered.
    pub fn bind(folder: &Path, port: u16) -> Result<Self> {
        let listener =
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| Error::Listen(port, cause))?;
        let shared = Shared {
            guard: Guard::new(listener.local_addr()?.port())?,
            page: crate::page::page(),
            desk: Desk::new(folder).into(),
            watch: Arc::default(),
        };
        Ok(Self { listener, shared: shared.into() })
    }

    /// Starts on a run, or on an input whose columns are still to be chosen.
    pub fn start_with(&self, path: &Path, context: &Context) -> Result<()> {
        lock(&self.shared.desk).start_with(path, context)
    }

    /// Offers the page a language model. The page cannot name one, and never gets its key.
    pub fn offer(&self, client: Client) {
        lock(&self.shared.desk).llm = Some(client);
    }

    /// Its address. Whoever has that can read and change the run.
    pub fn address(&self) -> String {
        self.shared.guard.address()
    }

    /// An address that leads there once.
    pub fn ticket(&self) -> Result<String> {
        Ok(self.shared.guard.ticket()?)
    }

    /// Answers until the process is told to stop, then brings the run's results up to date.
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { listener, shared } = self;
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            tokio::select! {
                served = axum::serve(tokio::net::TcpListener::from_std(listener)?, routes(&shared)) => served,
                stopped = stop() => stopped,
                () = catch_up(&shared) => Ok(()),
            }
        })?;
        shared.watch.cancel();
        drop(runtime);
        lock(&shared.desk).flush(context)
    }
}

#[cfg(unix)]
async fn stop() -> std::io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut ended = signal(SignalKind::terminate())?;
    let mut hung_up = signal(SignalKind::hangup())?;
    tokio::select! {
        interrupted = tokio::signal::ctrl_c() => interrupted,
        _ = ended.recv() => Ok(()),
        _ = hung_up.recv() => Ok(()),
    }
}

#[cfg(not(unix))]
use tokio::signal::ctrl_c as stop;

/// Writes the results once in each quiet spell. A failure is met again, and told, at the end.
async fn catch_up(shared: &Arc<Shared>) {
    let mut requests_at_last_try = 0;
    loop {
        let requests = shared.watch.requests();
        tokio::time::sleep(IDLE).await;
        let was_quiet = requests == shared.watch.requests();
        if was_quiet && requests != requests_at_last_try {
            requests_at_last_try = requests;
            let shared = shared.clone();
            let flush = move || lock(&shared.desk).flush(&shared.watch.background(requests));
            _ = tokio::task::spawn_blocking(flush).await;
        }
    }
}
