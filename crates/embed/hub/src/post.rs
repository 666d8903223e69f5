//! Sending JSON to an address that the user has named, with the same proxies and patience as a download.

use url::{Host, Url};

use crate::http::{agent, failure};
use crate::proxy;
use crate::retry::{Failure, retry};
use crate::variables::Variables;

const TRIES: usize = 4;
const MOST_BYTES: u64 = 1 << 20;

/// The status and the body of the answer, or why there is none. A busy server gets three more tries, unless its answer
/// `is_final`. No redirect is followed, and a request to this machine goes through no proxy.
pub fn post(
    url: &Url,
    key: Option<&str>,
    json: &str,
    is_final: impl Fn(&str) -> bool,
) -> Result<(u16, String), String> {
    let is_local = match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    };
    let proxy = if is_local { None } else { proxy::for_url(url, &Variables::of_process())? };
    let agent = agent(proxy);
    let mut tries = 0;
    retry(std::thread::sleep, || {
        tries += 1;
        let mut request = agent.post(url.as_str()).content_type("application/json");
        if let Some(key) = key {
            request = request.header("authorization", format!("Bearer {key}"));
        }
        let lost = |error| {
            if tries < TRIES { failure(&error, error.to_string()) } else { Failure::Final(error.to_string()) }
        };
        let mut response = request.send(json).map_err(lost)?;
        let body = response
            .body_mut()
            .with_config()
            .limit(MOST_BYTES)
            .lossy_utf8(true)
            .read_to_string()
            .map_err(lost)?;
        let status = response.status().as_u16();
        let is_busy = matches!(status, 408 | 409 | 429 | 500..600);
        if is_busy && tries < TRIES && !is_final(&body) {
            return Err(Failure::busy(status, response.headers()));
        }
        Ok((status, body))
    })
}
