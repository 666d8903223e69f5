//! Who may ask.

use std::sync::Mutex;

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

impl Guard {
    pub fn new(port: u16) -> std::io::Result<Self> {
        Ok(Self { host: format!("127.0.0.1:{port}"), token: secret()?, ticket: Mutex::default() })
    }

    pub fn address(&self) -> String {
        format!("http://{}/{}/", self.host, self.token)
    }

    pub fn ticket(&self) -> std::io::Result<String> {
        Ok(format!("http://{}/{}/", self.host, crate::watch::lock(&self.ticket).insert(secret()?)))
    }

    /// Whether a request comes to this host, and from no other site.
    pub fn is_from_this_page(&self, headers: &HeaderMap) -> bool {
        let is_all = |name, wanted: &str| headers.get_all(name).iter().all(|value| value == wanted);
        headers.contains_key(header::HOST)
            && is_all(header::HOST, &self.host)
            && is_all(header::ORIGIN, &format!("http://{}", self.host))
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
