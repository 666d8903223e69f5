//! Who may ask.

use std::net::IpAddr;
use std::sync::Mutex;

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};

pub(crate) struct Guard {
    host: String,
    token: String,
    /// A browser is started with an address that works once, since other users can read its command line.
    ticket: Mutex<Option<String>>,
}

fn secret() -> std::io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|cause| std::io::Error::other(cause.to_string()))?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

/// Hashes are compared in constant time.
fn is_same(given: &str, secret: &str) -> bool {
    blake3::hash(given.as_bytes()) == blake3::hash(secret.as_bytes())
}

/// No other site can have such a name. The port may be a tunnel's.
fn is_loopback(host: &str) -> bool {
    let Ok(authority) = host.parse::<Authority>() else { return false };
    let name = authority.host();
    let is_address = name.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback());
    !host.contains('@') && (is_address || name.eq_ignore_ascii_case("localhost"))
}

/// Whether a request comes to this computer, and from no other site or port.
pub(crate) fn is_from_this_page(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    let is_all = |name, wanted: &str| headers.get_all(name).iter().all(|value| value == wanted);
    is_loopback(host) && is_all(header::HOST, host) && is_all(header::ORIGIN, &format!("http://{host}"))
}

impl Guard {
    pub fn new(port: u16) -> std::io::Result<Self> {
        Ok(Self { host: format!("127.0.0.1:{port}"), token: secret()?, ticket: Mutex::default() })
    }

    pub fn address(&self) -> String {
        format!("http://{}{}", self.host, self.path())
    }

    pub fn ticket(&self) -> std::io::Result<String> {
        Ok(format!("http://{}/{}/", self.host, crate::watch::lock(&self.ticket).insert(secret()?)))
    }

    /// The page's path, which holds wherever the user reaches the server.
    pub fn path(&self) -> String {
        format!("/{}/", self.token)
    }

    pub fn admits(&self, token: &str) -> bool {
        is_same(token, &self.token)
    }

    pub fn redeems(&self, given: &str) -> bool {
        crate::watch::lock(&self.ticket).take_if(|ticket| is_same(given, ticket)).is_some()
    }
}

#[test]
fn a_ticket_works_once_and_is_no_token() {
    let guard = Guard::new(1).unwrap();
    let address = guard.ticket().unwrap();
    let ticket = address.rsplit('/').nth(1).unwrap();
    assert!(!guard.admits(ticket) && !guard.redeems("") && !guard.redeems(&guard.token));
    assert!(guard.redeems(ticket) && !guard.redeems(ticket));
}
