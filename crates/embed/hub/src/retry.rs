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
    Busy(String, Option<Duration>),
    /// The connection broke, with so many bytes of a file at hand.
    Broken(String, u64),
}

pub(crate) fn retry<T>(
    sleep: impl Fn(Duration),
    mut attempt: impl FnMut() -> Result<T, Failure>,
) -> Result<T, String> {
    let (mut pauses, mut allowed, mut furthest) = (0, PAUSES_WHEN_UNREACHABLE, 0);
    loop {
        let failure = match attempt() {
            Ok(value) => return Ok(value),
            Err(failure) => failure,
        };
        if !matches!(failure, Failure::Unreachable(_)) {
            allowed = PAUSES.len();
        }
        let (cause, asked) = match failure {
            Failure::Final(cause) => return Err(cause),
            Failure::Unreachable(cause) => (cause, None),
            Failure::Busy(cause, asked) => (cause, asked),
            Failure::Broken(cause, bytes) => {
                if bytes > furthest {
                    (pauses, furthest) = (0, bytes);
                }
                (cause, None)
            }
        };
        let asked = asked.unwrap_or_default();
        if asked > LONGEST_PAUSE {
            return Err(format!("{cause}, and asks for a wait of {} minutes", asked.as_secs().div_ceil(60)));
        }
        if pauses == allowed {
            return Err(format!("{cause}, in {} tries", pauses + 1));
        }
        sleep(asked.max(Duration::from_secs(PAUSES[pauses])));
        pauses += 1;
    }
}

/// The wait in `Retry-After`, as seconds or as a date, or else in the hub's `RateLimit: "api";r=0;t=55`.
pub(crate) fn asked_pause(headers: &HeaderMap) -> Option<Duration> {
    let header = |name| headers.get(name)?.to_str().ok();
    let date = |name| httpdate::parse_http_date(header(name)?).ok();
    let seconds = |text: &str| text.trim().parse().ok().map(Duration::from_secs);
    // The server's own clock is the one that its date goes by.
    let until_date =
        || date("retry-after")?.duration_since(date("date").unwrap_or_else(SystemTime::now)).ok();
    header("retry-after").and_then(seconds).or_else(until_date).or_else(|| {
        let field = |name| header("ratelimit")?.split([';', ',']).find_map(|f| f.trim().strip_prefix(name));
        field("r=").filter(|&left| left == "0").and(field("t=")).and_then(seconds)
    })
}
