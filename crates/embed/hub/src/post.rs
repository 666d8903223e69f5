//! Sending JSON to an address that the user has named, with the same proxies as a download.

use std::time::Duration;

use ureq::Timeout;
use url::{Host, Url};

use crate::http::{agent, failure};
use crate::proxy;
use crate::retry::{Failure, asked_pause};
use crate::variables::Variables;

const MOST_BYTES: u64 = 1 << 20;

/// What a server has answered.
#[derive(Debug)]
pub struct Answer {
    /// Its HTTP status.
    pub status: u16,
    /// Its body.
    pub body: String,
    /// How long it asks to be left alone.
    pub asked_pause: Option<Duration>,
}

/// Why a request has no answer.
#[derive(Debug)]
pub enum NoAnswer {
    /// The server has the request, and has not answered in time.
    TimedOut,
    /// No connection was made, or it broke. Another try may help.
    Lost(String),
    /// Another try would change nothing.
    Final(String),
}

/// Whether an address is this machine's own.
pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}

fn no_answer(error: ureq::Error) -> NoAnswer {
    let is_connected = |stage: &Timeout| !matches!(stage, Timeout::Resolve | Timeout::Connect);
    if matches!(&error, ureq::Error::Timeout(stage) if is_connected(stage)) {
        return NoAnswer::TimedOut;
    }
    match failure(&error, error.to_string()) {
        Failure::Final(cause) => NoAnswer::Final(cause),
        _ => NoAnswer::Lost(error.to_string()),
    }
}

/// Makes one request. No redirect is followed, and a request to this machine goes through no proxy.
pub fn post(url: &Url, key: Option<&str>, json: &str, timeout: Duration) -> Result<Answer, NoAnswer> {
    let by_variables = || proxy::for_url(url, &Variables::of_process()).map_err(NoAnswer::Final);
    let proxy = if is_loopback(url) { None } else { by_variables()? };
    let request = agent(proxy).post(url.as_str()).config();
    let request = request.timeout_global(Some(timeout)).timeout_per_read(None).build();
    let mut request = request.content_type("application/json");
    if let Some(key) = key {
        request = request.header("authorization", format!("Bearer {key}"));
    }
    let mut response = request.send(json).map_err(no_answer)?;
    let body = response.body_mut().with_config().limit(MOST_BYTES).lossy_utf8(true);
    Ok(Answer {
        body: body.read_to_string().map_err(no_answer)?,
        status: response.status().as_u16(),
        asked_pause: asked_pause(response.headers()),
    })
}
