//! The addresses that the server answers, and the headers that it sets.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, Query, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use serde::Deserialize;
use serde_json::{Value, json};
use whyclust::{Context, Terms};
use whyclust_corpus::Source;
use whyclust_corpus::limits::TABLE_BYTES;
use whyclust_report::App;

use crate::calls::Envelope;
use crate::desk::{Basis, Desk};
use crate::error::{Error, Result, no_controls};
use crate::guard::{Guard, is_from_this_page};
use crate::watch::{Watch, lock};

/// Every answer has these, besides the page's content security policy.
const HEADERS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
];

/// What all requests share.
pub(crate) struct Shared {
    pub guard: Guard,
    pub page: App,
    pub desk: Mutex<Desk>,
    pub watch: Arc<Watch>,
}

type SharedState = State<Arc<Shared>>;

pub(crate) fn routes(shared: &Arc<Shared>) -> Router {
    Router::new()
        .route("/{token}/", get(page))
        .route("/{token}/call", post(call))
        .route("/{token}/upload", post(upload).layer(DefaultBodyLimit::max(TABLE_BYTES)))
        .route("/{token}/download/{name}", get(download))
        .route("/{token}/progress", get(progress))
        .route("/{token}/cancel", post(cancel))
        .layer(middleware::from_fn_with_state(shared.clone(), admit))
        .with_state(shared.clone())
}

async fn admit(State(shared): SharedState, request: Request, next: Next) -> Response {
    let mut response = match turn_away(&shared.guard, &request) {
        Some(response) => response,
        None => next.run(request).await,
    };
    let policy = format!("{}; frame-ancestors 'none'", shared.page.policy);
    let headers = response.headers_mut();
    headers
        .insert(header::CONTENT_SECURITY_POLICY, HeaderValue::try_from(policy).expect("a policy is ASCII"));
    for (name, value) in HEADERS {
        headers.insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A refusal or a redirection, for a request that must not reach its route.
fn turn_away(guard: &Guard, request: &Request) -> Option<Response> {
    let forbidden = |reason: &'static str| Some((StatusCode::FORBIDDEN, reason).into_response());
    if !is_from_this_page(request.headers()) {
        return forbidden("This workbench answers only its own page, at 127.0.0.1 or localhost.");
    }
    let path = request.uri().path().trim_start_matches('/');
    let token = path.split('/').next().unwrap_or_default();
    let lacks_last_slash = path == token;
    if guard.redeems(token) || (guard.admits(token) && lacks_last_slash) {
        return Some(Redirect::to(&guard.path()).into_response());
    }
    if !guard.admits(token) {
        return forbidden("Use the whole address that whyclust printed.");
    }
    let length: usize = request.headers().get(header::CONTENT_LENGTH)?.to_str().ok()?.parse().ok()?;
    if length > TABLE_BYTES {
        let error = format!("a file can have {} MB at most", TABLE_BYTES >> 20);
        return Some(answer(StatusCode::PAYLOAD_TOO_LARGE, &json!({"error": error})));
    }
    None
}

fn answer(status: StatusCode, value: &Value) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], value.to_string()).into_response()
}

/// Does a job at the desk, once the one in hand is done. `terms` has the controls that an error may name.
async fn at_desk(
    shared: Arc<Shared>,
    terms: Terms,
    job: impl FnOnce(&mut Desk, &Context) -> Result<Response> + Send + 'static,
) -> Response {
    shared.watch.count_request();
    let task = tokio::task::spawn_blocking(move || {
        let mut desk = lock(&shared.desk);
        let outcome = job(&mut desk, &shared.watch.job());
        shared.watch.count_request();
        outcome
    });
    let error = match task.await {
        Ok(Ok(response)) => return response,
        Ok(Err(error)) => error,
        Err(_) => Error::Refused("whyclust has met a fault of its own; the terminal says where"),
    };
    let status = match error {
        Error::Stale => StatusCode::CONFLICT,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    };
    answer(status, &json!({"error": error.worded(terms), "needsChoice": error.needs_a_choice(terms)}))
}

async fn page(State(shared): SharedState) -> Html<String> {
    Html(shared.page.html.clone())
}

async fn progress(State(shared): SharedState) -> Response {
    answer(StatusCode::OK, &shared.watch.progress())
}

async fn cancel(State(shared): SharedState) {
    shared.watch.cancel();
}

async fn call(State(shared): SharedState, body: Bytes) -> Response {
    let envelope = serde_json::from_slice::<Envelope>(&body);
    let terms = envelope.as_ref().map_or(no_controls as Terms, Envelope::terms);
    at_desk(shared, terms, move |desk, context| Ok(answer(StatusCode::OK, &desk.answer(envelope?, context)?)))
        .await
}

#[derive(Deserialize)]
struct Upload {
    #[serde(default)]
    name: String,
}

async fn upload(State(shared): SharedState, Query(upload): Query<Upload>, body: Bytes) -> Response {
    at_desk(shared, no_controls, move |desk, _| {
        let number = desk.receive(Source::Bytes { name: upload.name, bytes: body.as_ref().into() });
        Ok(answer(StatusCode::OK, &json!({"result": number, "notes": []})))
    })
    .await
}

async fn download(
    State(shared): SharedState,
    Path((_token, name)): Path<(String, String)>,
    Query(basis): Query<Basis>,
) -> Response {
    at_desk(shared, no_controls, move |desk, context| {
        desk.require(&basis, context)?;
        let file = crate::files::make(&desk.open()?.run, &name, context)?;
        let disposition = format!("attachment; filename=\"{name}\"");
        Ok(([(header::CONTENT_DISPOSITION, disposition)], file).into_response())
    })
    .await
}
