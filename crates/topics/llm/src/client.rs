//! The server that the user named.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::Value;
use url::Url;
use whyclust_context::{Note, NoteKind};
use whyclust_hub::{Answer, is_loopback};

use crate::completion::{message_of, words_of};
use crate::error::{Error, Result};
use crate::prompt::Prompt;
use crate::sending::{Progress, is_quota_spent};

/// The environment variable in which the fronts look for a key, unless the user names another.
pub const KEY_VARIABLE: &str = "WHYCLUST_API_KEY";
/// The seconds that a request is waited for, unless the user says otherwise.
pub const USUAL_TIMEOUT: u32 = 180;

/// So much of a server's own message is passed on.
const MESSAGE_CHARS: usize = 200;
/// A shorter key is a stand-in, such as "x" or "none", and may be part of any word.
const SECRET_CHARS: usize = 8;
/// A refusal may quote so much of each end of a key.
const QUOTED_CHARS: usize = 4;
const IN_PLACE_OF_KEY: &str = "(the key)";

/// A model on a server.
pub struct Client {
    pub(crate) url: Url,
    model: String,
    pub(crate) key: Option<String>,
    pub(crate) timeout: Duration,
    /// Whether the server has shown that it takes no schema.
    refuses_schemas: AtomicBool,
}

impl Client {
    /// `endpoint` is the base address, which usually ends in `/v1`, or the whole address of chat completions.
    pub fn new(endpoint: &str, model: &str, key: Option<String>) -> Result<Self> {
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
        if key.is_some() && url.scheme() == "http" && !is_loopback(&url) {
            return Err(Error::PlainKey(url.origin().ascii_serialization()));
        }
        let client =
            Self { url, model: model.into(), key, timeout: Duration::ZERO, refuses_schemas: false.into() };
        Ok(client.with_timeout(USUAL_TIMEOUT))
    }

    /// The same, but waiting so many seconds for each answer.
    #[must_use]
    pub fn with_timeout(self, seconds: u32) -> Self {
        Self { timeout: Duration::from_secs(seconds.into()), ..self }
    }

    /// Where requests go, without the query, which can hold a secret.
    pub fn address(&self) -> &str {
        &self.url[..url::Position::AfterPath]
    }

    /// The model, as the server names it.
    pub fn model(&self) -> &str {
        &self.model
    }

    /// The body of a prompt's request.
    pub fn request(&self, prompt: &Prompt) -> Value {
        prompt.body(&self.model, !self.refuses_schemas.load(Ordering::Relaxed))
    }

    /// The model's whole reply to a prompt. A server that refuses the schema is asked without one from then on.
    pub fn ask(&self, prompt: &Prompt, progress: &Progress) -> Result<String> {
        let request = self.request(prompt);
        let mut answer = self.send(&request, progress)?;
        let without_schema = prompt.body(&self.model, false);
        if matches!(answer.status, 400 | 422) && request != without_schema {
            answer = self.send(&without_schema, progress)?;
            if answer.status == 200 && !self.refuses_schemas.swap(true, Ordering::Relaxed) {
                let text = "The server refuses structured output, so it is asked for plain JSON.";
                progress.context.note(Note::new(NoteKind::Choice, text));
            }
        }
        self.read(&answer)
    }

    fn read(&self, Answer { status, body, .. }: &Answer) -> Result<String> {
        let address = self.address();
        let reply: Value = serde_json::from_str(body).unwrap_or_default();
        let with_message = |what: String| match message_of(&reply) {
            Some(message) => format!("{address} {what}: {}", self.fit_to_show(message)),
            None => format!("{address} {what}"),
        };
        let refusal = || with_message(format!("answered HTTP {status}"));
        match status {
            200 if reply["choices"][0].is_null() => {
                Err(Error::Request(with_message("sent no chat completion".into())))
            }
            200 => {
                let words = words_of(&reply).map_err(|cause| Error::Request(cause.into()))?;
                Ok(self.without_key(&words))
            }
            401 | 403 => {
                Err(Error::Server(with_message(format!("refuses the key, or wants one (HTTP {status})"))))
            }
            300..=399 | 402 | 404 | 405 | 429 => Err(Error::Server(refusal())),
            _ if is_quota_spent(body) => Err(Error::Server(refusal())),
            _ => Err(Error::Request(refusal())),
        }
    }

    fn secret(&self) -> Option<&str> {
        self.key.as_deref().filter(|key| key.len() >= SECRET_CHARS)
    }

    pub(crate) fn without_key(&self, text: &str) -> String {
        self.secret().map_or_else(|| text.into(), |key| text.replace(key, IN_PLACE_OF_KEY))
    }

    /// The start of a server's message, on one line, and without any word that has an end of the key.
    fn fit_to_show(&self, message: &str) -> String {
        let ends_of = |key: &'_ str| {
            let start = &key[..key.ceil_char_boundary(QUOTED_CHARS)];
            let end = &key[key.floor_char_boundary(key.len() - QUOTED_CHARS)..];
            [start.to_owned(), end.to_owned()]
        };
        let ends = self.secret().map(ends_of);
        let is_secret = |word: &str| ends.iter().flatten().any(|end| word.contains(end));
        let words: Vec<&str> = message
            .split_whitespace()
            .map(|word| if is_secret(word) { IN_PLACE_OF_KEY } else { word })
            .collect();
        let shown: String =
            words.join(" ").chars().filter(|letter| !letter.is_control()).take(MESSAGE_CHARS).collect();
        shown.trim_end_matches([' ', '.']).into()
    }
}

#[test]
fn a_key_goes_only_over_https_or_to_this_machine() {
    let with_key = |endpoint: &str| Client::new(endpoint, "any", Some("secret".into()));
    for safe in ["https://llm.test/v1", "http://localhost:1/v1", "http://127.0.0.2/v1", "http://[::1]:1"] {
        assert!(with_key(safe).is_ok(), "{safe}");
    }
    for plain in ["http://llm.test/v1", "http://localhost.llm.test/v1", "http://192.0.2.1:11434"] {
        assert!(matches!(with_key(plain), Err(Error::PlainKey(_))), "{plain}");
        assert!(Client::new(plain, "any", None).is_ok());
    }
}
