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
        let is_usable = |url: &Url| {
            ["http", "https"].contains(&url.scheme()) && url.username().is_empty() && url.password().is_none()
        };
        let mut url = Url::parse(endpoint).ok().filter(is_usable).ok_or(Error::Endpoint)?;
        let base = url.path().trim_end_matches('/').trim_end_matches("/chat/completions").to_owned();
        url.set_path(&format!("{}/chat/completions", if url.path() == "/" { "/v1" } else { &base }));
        Ok(Self {
            url,
            model: model.into(),
            key: key.map(|key| key.trim().to_owned()).filter(|key| !key.is_empty()),
        })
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
        let is_spent = |body: &str| body.contains("insufficient_quota");
        let answer =
            whyclust_hub::post(&self.url, self.key.as_deref(), &self.request(brief).to_string(), is_spent);
        let secret = self.key.as_ref().filter(|key| key.len() >= SECRET_CHARS);
        let hidden =
            |text: &str| secret.iter().fold(text.to_owned(), |text, key| text.replace(*key, "(the key)"));
        let (status, body) = answer.map_err(|cause| {
            Error::Server(hidden(&format!("no usable answer from {}: {cause}", self.address())))
        })?;
        let reply: Value = serde_json::from_str(&body).unwrap_or_default();
        let message =
            hidden(reply["error"]["message"].as_str().or(reply["error"].as_str()).unwrap_or_default());
        let refusal = format!(
            "{} answered HTTP {status} {}",
            self.address(),
            message.chars().filter(|c| !c.is_control()).take(MESSAGE_CHARS).collect::<String>()
        );
        let refusal = refusal.trim_end_matches([' ', '.']).to_owned();
        match status {
            200 if reply["choices"][0].is_null() => {
                Err(Error::Topic(format!("the answer of {} is no chat completion", self.address())))
            }
            200 => match Label::read(&hidden(
                reply["choices"][0]["message"]["content"].as_str().unwrap_or_default(),
            )) {
                Ok(label) if is_example(&label) => Err(Error::Topic("the reply repeated an example".into())),
                label => label.map_err(|cause| Error::Topic(cause.into())),
            },
            // A refusal of a key can quote a part of it.
            401 | 403 => Err(Error::Server(format!(
                "{} refuses the key, or wants one (HTTP {status})",
                self.address()
            ))),
            300..=399 | 404 | 405 => Err(Error::Server(refusal)),
            _ if is_spent(&body) => Err(Error::Server(refusal)),
            _ => Err(Error::Topic(refusal)),
        }
    }
}
