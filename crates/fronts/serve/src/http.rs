//! The server: routes, headers, and its life from start to stop.

use std::collections::HashMap;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path as Part, Query, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use serde_json::{Value, json};
use whyclust::Context;
use whyclust_corpus::Source;
use whyclust_corpus::limits::TABLE_BYTES;
use whyclust_report::App;

use crate::desk::Desk;
use crate::error::{Error, Result, label};
use crate::guard::Guard;
use crate::watch::{Watch, lock};

/// After so long without a request, the results catch up with the edits.
const IDLE: Duration = Duration::from_millis(1500);

struct Shared {
    guard: Guard,
    page: App,
    desk: Mutex<Desk>,
    watch: Arc<Watch>,
}

type Shares = State<Arc<Shared>>;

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
        let (guard, desk) = (Guard::new(listener.local_addr()?.port())?, Desk::new(folder).into());
        Ok(Self {
            listener,
            shared: Arc::new(Shared { guard, page: crate::page::page(), desk, watch: Arc::default() }),
        })
    }

    /// Starts on a run, or on an input whose columns are still to be chosen.
    pub fn start_with(&self, path: &Path, context: &Context) -> Result<()> {
        lock(&self.shared.desk).start_with(path, context)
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
        let routes = Router::new()
            .route("/{token}/", get(|State(shared): Shares| async move { Html(shared.page.html.clone()) }))
            .route("/{token}/call", post(call))
            .route("/{token}/upload", post(upload).layer(DefaultBodyLimit::max(TABLE_BYTES)))
            .route("/{token}/download/{name}", get(download))
            .route(
                "/{token}/progress",
                get(|State(shared): Shares| async move { answer(StatusCode::OK, &shared.watch.progress()) }),
            )
            .route("/{token}/cancel", post(|State(shared): Shares| async move { shared.watch.cancel() }))
            .layer(middleware::from_fn_with_state(shared.clone(), admit))
            .with_state(shared.clone());
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            tokio::select! {
                served = axum::serve(tokio::net::TcpListener::from_std(listener)?, routes) => served,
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
    let (mut ended, mut hung_up) = (signal(SignalKind::terminate())?, signal(SignalKind::hangup())?);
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
    let mut tried = 0;
    loop {
        let (shared, seen) = (shared.clone(), shared.watch.requests());
        tokio::time::sleep(IDLE).await;
        if seen == shared.watch.requests() && seen != std::mem::replace(&mut tried, seen) {
            _ = tokio::task::spawn_blocking(move || lock(&shared.desk).flush(&shared.watch.background(seen)))
                .await;
        }
    }
}

async fn admit(State(shared): Shares, request: Request, next: Next) -> Response {
    let (guard, headers) = (&shared.guard, request.headers());
    let (token, rest) = request
        .uri()
        .path()
        .trim_start_matches('/')
        .split_once('/')
        .unwrap_or((request.uri().path().trim_start_matches('/'), "?"));
    let length =
        headers.get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    let mut response = if !guard.is_own(headers) {
        (StatusCode::FORBIDDEN, "This workbench answers only its own page, at 127.0.0.1.").into_response()
    } else if guard.redeems(token) || (guard.admits(token) && rest == "?") {
        Redirect::to(&guard.address()).into_response()
    } else if !guard.admits(token) {
        (StatusCode::FORBIDDEN, "Use the whole address that whyclust printed.").into_response()
    } else if length.is_some_and(|length| length > TABLE_BYTES) {
        answer(
            StatusCode::PAYLOAD_TOO_LARGE,
            &json!({"error": format!("a file can have {} MB at most", TABLE_BYTES >> 20)}),
        )
    } else {
        next.run(request).await
    };
    let policy = HeaderValue::try_from(format!("{}; frame-ancestors 'none'", shared.page.policy))
        .expect("a policy is ASCII");
    let fixed = [
        ("cache-control", "no-store"),
        ("referrer-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
        ("cross-origin-resource-policy", "same-origin"),
        ("cross-origin-opener-policy", "same-origin"),
    ];
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    fixed
        .into_iter()
        .for_each(|(name, value)| _ = response.headers_mut().insert(name, HeaderValue::from_static(value)));
    response
}

fn answer(status: StatusCode, value: &Value) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], value.to_string()).into_response()
}

/// Does a job at the desk, once the one in hand is done.
async fn at_desk(
    shared: Arc<Shared>,
    job: impl FnOnce(&mut Desk, &Context) -> Result<Response> + Send + 'static,
) -> Response {
    shared.watch.count_request();
    let done = tokio::task::spawn_blocking(move || {
        let mut desk = lock(&shared.desk);
        let done = job(&mut desk, &shared.watch.job());
        shared.watch.count_request();
        done
    });
    let error = match done.await {
        Ok(Ok(response)) => return response,
        Ok(Err(error)) => error,
        Err(_) => Error::Refused("whyclust has met a fault of its own; the terminal says where"),
    };
    answer(
        if matches!(error, Error::Stale) { StatusCode::CONFLICT } else { StatusCode::UNPROCESSABLE_ENTITY },
        &json!({"error": error.worded(label)}),
    )
}

async fn call(State(shared): Shares, body: Bytes) -> Response {
    at_desk(shared, move |desk, context| {
        Ok(answer(StatusCode::OK, &desk.answer(serde_json::from_slice(&body)?, context)?))
    })
    .await
}

async fn upload(
    State(shared): Shares,
    Query(mut fields): Query<HashMap<String, String>>,
    body: Bytes,
) -> Response {
    let name = fields.remove("name").unwrap_or_default();
    at_desk(shared, move |desk, _| Ok(answer(StatusCode::OK, &json!({"result": desk.receive(Source::Bytes { name, bytes: body.as_ref().into() }), "notes": []})))).await
}

async fn download(State(shared): Shares, Part((_, name)): Part<(String, String)>) -> Response {
    at_desk(shared, move |desk, context| {
        let file = crate::files::make(&desk.open()?.run, &name, context)?;
        Ok(([(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))], file)
            .into_response())
    })
    .await
}
