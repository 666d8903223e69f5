//! One request, followed through its redirects.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Duration;

use ureq::http::Response;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Timeout};
use url::Url;

use crate::cache::Cache;
use crate::retry::Failure;
use crate::{hf_home, proxy};

const MOST_REDIRECTS: usize = 10;

impl Cache {
    /// The endpoint as a message may show it.
    pub(crate) fn shown_endpoint(&self) -> String {
        let Ok(mut url) = Url::parse(&self.endpoint) else { return self.endpoint.clone() };
        let _ = url.set_password(None);
        let _ = url.set_username("");
        url.as_str().trim_end_matches('/').into()
    }

    pub(crate) fn url(&self, path: &str) -> Result<Url, String> {
        Url::parse(&format!("{}/{path}", self.endpoint))
            .map_err(|error| format!("HF_ENDPOINT is not a web address ({error})"))
    }

    /// Asks for a page from this byte on. The answer is a success, but may be the whole page.
    ///
    /// Redirects are followed here, since each address has its own proxy and only the endpoint gets the token.
    pub(crate) fn get(&self, url: &Url, mut from: u64) -> Result<Response<Body>, Failure> {
        self.require_network().map_err(Failure::Final)?;
        let endpoint = self.url("").map_err(Failure::Final)?;
        // A mirror's own password takes the token's place.
        let mut token = if endpoint.username().is_empty() { hf_home::token(&self.variables) } else { None };
        let had_token = token.is_some();
        let mut url = url.clone();
        for _ in 0..=MOST_REDIRECTS {
            let sent_token = if url.origin() == endpoint.origin() { token.as_deref() } else { None };
            let response = self.send(&url, from, sent_token)?;
            let location = response.headers().get("location").and_then(|to| url.join(to.to_str().ok()?).ok());
            match (response.status().as_u16(), location) {
                (200 | 206, _) => return Ok(response),
                (301..=303 | 307 | 308, Some(location)) => url = location,
                // A token that has run out must not shut the user out of public models.
                (401, _) if sent_token.is_some() => token = None,
                (416, _) if from > 0 => from = 0,
                (status @ (408 | 429 | 500..600), _) => {
                    return Err(Failure::busy(status, response.headers()));
                }
                (status, _) => return Err(Failure::Final(refusal(status, had_token))),
            }
        }
        Err(Failure::Final("the server's redirects do not end".into()))
    }

    fn send(&self, url: &Url, from: u64, token: Option<&str>) -> Result<Response<Body>, Failure> {
        let proxy = proxy::for_url(url, &self.variables).map_err(Failure::Final)?;
        let through =
            proxy.as_ref().map(|proxy| format!(" through the proxy {}:{}", proxy.host(), proxy.port()));
        let mut request = agent(proxy).get(url.as_str());
        if let Some(token) = token {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        if from > 0 {
            request = request.header("range", format!("bytes={from}-"));
        }
        request.call().map_err(|error| failure(&error, format!("{error}{}", through.unwrap_or_default())))
    }
}

/// A client that follows no redirect, and takes any status for an answer.
#[allow(deprecated, reason = "ring lacks post-quantum key exchange, which these requests can do without")]
pub(crate) fn agent(proxy: Option<ureq::Proxy>) -> Agent {
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .proxy(proxy)
        .max_redirects(0)
        .http_status_as_error(false)
        .timeout_connect(Some(Duration::from_secs(20)))
        // A mirror may fetch a whole file before it answers.
        .timeout_per_read(Some(Duration::from_secs(300)));
    config.build().new_agent()
}

fn refusal(status: u16, had_token: bool) -> String {
    match status {
        401 | 403 | 404 if had_token => {
            format!(
                "it does not exist or is not public, and your Hugging Face token does not open it (HTTP {status})"
            )
        }
        401 | 403 | 404 => {
            format!(
                "it does not exist or is not public (HTTP {status}); a private or gated model needs HF_TOKEN"
            )
        }
        407 => "the proxy wants a name and a password (HTTP 407)".into(),
        _ => format!("the server refuses (HTTP {status})"),
    }
}

/// Sorts a failed request by whether another try can help.
pub(crate) fn failure(error: &ureq::Error, cause: String) -> Failure {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, Interrupted, UnexpectedEof};
    use ureq::Error::{ConnectProxyFailed, ConnectionFailed, HostNotFound, Io, Protocol};
    let breaks = [BrokenPipe, ConnectionAborted, ConnectionReset, Interrupted, UnexpectedEof];
    let is_tls = |error: &io::Error| error.get_ref().is_some_and(|inner| inner.is::<rustls::Error>());
    match error {
        Io(error) if is_tls(error) => Failure::Final(cause),
        Io(error) if breaks.contains(&error.kind()) => Failure::Broken { cause, bytes_at_hand: 0 },
        Io(_) | HostNotFound | ConnectionFailed | ConnectProxyFailed(_) => Failure::Unreachable(cause),
        ureq::Error::Timeout(Timeout::Resolve | Timeout::Connect) => Failure::Unreachable(cause),
        ureq::Error::Timeout(_) | Protocol(_) => Failure::Broken { cause, bytes_at_hand: 0 },
        _ => Failure::Final(cause),
    }
}
