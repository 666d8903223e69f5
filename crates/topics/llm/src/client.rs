//! The server that the user named.

use serde_json::Value;
use url::Url;

use crate::prompt::{Brief, is_example, request};
use crate::reply::Label;

/// So much of a server's own message is passed on.
const MESSAGE_CHARS: usize = 200;
/// A shorter key is a stand-in, such as "x" or "none", and may be part of any word.
const SECRET_CHARS: usize = 8;

/// Why a topic got no name.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The endpoint cannot be used.
    #[error(
        "the endpoint must be an http or https address with no password in it, such as http://localhost:11434/v1"
    )]
    Endpoint,
    /// Every further request would fail too.
    #[error("{0}")]
    Server(String),
    /// This topic failed, and others may not.
    #[error("{0}")]
    Topic(String),
}

/// A model on a server.
pub struct Client {
    url: Url,
    model: String,
    key: Option<String>,
}

impl Client {
    /// `endpoint` is the base address, which usually ends in `/v1`, or the whole address of chat completions.
    pub fn new(endpoint: &str, model: &str, key: Option<String>) -> Result<Self, Error> {
        let mut url = Url::parse(endpoint).map_err(|_| Error::Endpoint)?;
        let has_credentials = !url.username().is_empty() || url.password().is_some();
        if has_credentials || !matches!(url.scheme(), "http" | "https") {
            return Err(Error::Endpoint);
        }
        let base = match url.path() {
            "/" => "/v1",
            path => path.trim_end_matches('/').trim_end_matches("/chat/completions"),
        };
        url.set_path(&format!("{base}/chat/completions"));
        let key = key.map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        Ok(Self { url, model: model.into(), key })
    }

    /// Where requests go, without the query, which can hold a secret.
    pub fn address(&self) -> &str {
        &self.url[..url::Position::AfterPath]
    }

    /// The body of the request for a topic.
    pub fn request(&self, brief: &Brief) -> Value {
        request(&self.model, brief)
    }

    /// Asks for one topic's label.
    pub fn label(&self, brief: &Brief) -> Result<Label, Error> {
        let request = self.request(brief).to_string();
        let (status, body) = whyclust_hub::post(&self.url, self.key.as_deref(), &request, is_quota_spent)
            .map_err(|cause| {
                Error::Server(self.redact(&format!("no usable answer from {}: {cause}", self.address())))
            })?;
        let reply: Value = serde_json::from_str(&body).unwrap_or_default();
        match status {
            200 => self.read_completion(&reply),
            // A refusal of a key can quote a part of it, so the server's words are left out.
            401 | 403 => Err(Error::Server(format!(
                "{} refuses the key, or wants one (HTTP {status})",
                self.address()
            ))),
            300..=399 | 404 | 405 => Err(Error::Server(self.refusal(status, &reply))),
            _ if is_quota_spent(&body) => Err(Error::Server(self.refusal(status, &reply))),
            _ => Err(Error::Topic(self.refusal(status, &reply))),
        }
    }

    fn read_completion(&self, reply: &Value) -> Result<Label, Error> {
        let choice = &reply["choices"][0];
        if choice.is_null() {
            return Err(Error::Topic(format!("the answer of {} is no chat completion", self.address())));
        }
        let content = self.redact(choice["message"]["content"].as_str().unwrap_or_default());
        let label = Label::read(&content).map_err(|cause| Error::Topic(cause.into()))?;
        if is_example(&label) {
            return Err(Error::Topic("the reply repeated an example".into()));
        }
        Ok(label)
    }

    /// What to tell the user of a failed request, with the start of the server's own message.
    fn refusal(&self, status: u16, reply: &Value) -> String {
        let error = &reply["error"];
        let message = self.redact(error["message"].as_str().or(error.as_str()).unwrap_or_default());
        let message: String =
            message.chars().filter(|letter| !letter.is_control()).take(MESSAGE_CHARS).collect();
        let refusal = format!("{} answered HTTP {status} {message}", self.address());
        refusal.trim_end_matches([' ', '.']).to_owned()
    }

    /// A text without the key.
    fn redact(&self, text: &str) -> String {
        match &self.key {
            Some(key) if key.len() >= SECRET_CHARS => text.replace(key, "(the key)"),
            _ => text.to_owned(),
        }
    }
}

fn is_quota_spent(body: &str) -> bool {
    body.contains("insufficient_quota")
}
