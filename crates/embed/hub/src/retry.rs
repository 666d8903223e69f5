//! Which failures are worth another try, and after how long.

use std::time::{Duration, SystemTime};

use ureq::http::HeaderMap;

/// Seconds before each new try. They start again whenever a download has got further.
const PAUSES: [u64; 6] = [1, 2, 4, 8, 8, 8];
/// A machine that reaches no server at all probably has no network, and should say so soon.
const PAUSES_WHEN_UNREACHABLE: usize = 2;
/// The hub counts requests over five minutes.
const LONGEST_PAUSE: Duration = Duration::from_secs(310);

/// Why a try failed, in words.
pub(crate) enum Failure {
    /// Trying again would change nothing.
    Final(String),
    /// No connection was made.
    Unreachable(String),
    /// The server is busy, and may have said for how long.
    Busy { cause: String, asked_pause: Option<Duration> },
    /// The connection broke, with so many bytes of a file at hand.
    Broken { cause: String, bytes_at_hand: u64 },
}

impl Failure {
    /// For an answer whose status says to try later.
    pub fn busy(status: u16, headers: &HeaderMap) -> Self {
        let cause = format!("the server is busy or failing (HTTP {status})");
        Self::Busy { cause, asked_pause: asked_pause(headers) }
    }
}

/// Makes attempts until one succeeds or no more are worth making. The error is the cause, in words.
pub(crate) fn retry<T>(
    sleep: impl Fn(Duration),
    mut attempt: impl FnMut() -> Result<T, Failure>,
) -> Result<T, String> {
    let mut pauses = 0;
    let mut most_pauses = PAUSES_WHEN_UNREACHABLE;
    let mut most_bytes = 0;
    loop {
        let failure = match attempt() {
            Ok(value) => return Ok(value),
            Err(failure) => failure,
        };
        if !matches!(failure, Failure::Unreachable(_)) {
            most_pauses = PAUSES.len();
        }
        let (cause, asked) = match failure {
            Failure::Final(cause) => return Err(cause),
            Failure::Unreachable(cause) => (cause, None),
            Failure::Busy { cause, asked_pause } => (cause, asked_pause),
            Failure::Broken { cause, bytes_at_hand } => {
                if bytes_at_hand > most_bytes {
                    most_bytes = bytes_at_hand;
                    pauses = 0;
                }
                (cause, None)
            }
        };
        let asked = asked.unwrap_or_default();
        if asked > LONGEST_PAUSE {
            return Err(format!("{cause}, and asks for a wait of {} minutes", asked.as_secs().div_ceil(60)));
        }
        if pauses == most_pauses {
            return Err(format!("{cause}, in {} tries", pauses + 1));
        }
        sleep(asked.max(Duration::from_secs(PAUSES[pauses])));
        pauses += 1;
    }
}

/// How long the server asks to be left alone.
pub(crate) fn asked_pause(headers: &HeaderMap) -> Option<Duration> {
    retry_after(headers).or_else(|| rate_limit_reset(headers))
}

/// The wait in `Retry-After`, as seconds or as a date.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let value = header(headers, "retry-after")?;
    if let Some(pause) = seconds(value) {
        return Some(pause);
    }
    let until = httpdate::parse_http_date(value).ok()?;
    // The server's own clock is the one that its date goes by.
    let server_time = header(headers, "date").and_then(|date| httpdate::parse_http_date(date).ok());
    until.duration_since(server_time.unwrap_or_else(SystemTime::now)).ok()
}

/// The wait `t` in the hub's `RateLimit: "api";r=0;t=55`, if no requests `r` remain.
fn rate_limit_reset(headers: &HeaderMap) -> Option<Duration> {
    let limit = header(headers, "ratelimit")?;
    let field = |name| limit.split([';', ',']).find_map(|field| field.trim().strip_prefix(name));
    if field("r=")? == "0" { seconds(field("t=")?) } else { None }
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

fn seconds(text: &str) -> Option<Duration> {
    text.trim().parse().ok().map(Duration::from_secs)
}
