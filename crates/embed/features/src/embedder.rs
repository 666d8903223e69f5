//! What an embedder must do.

use std::borrow::Cow;
use std::ops::Range;

use whyclust_context::Context;
pub use whyclust_explain::Parts;

use crate::error::Result;

/// A text as an embedder is shown it.
#[derive(Debug, Clone)]
pub struct Input<'a> {
    /// The text.
    pub text: Cow<'a, str>,
    /// Where its words lie, in bytes: rising and disjoint.
    pub words: Vec<Range<usize>>,
    /// The caller's own vector for it.
    pub vector: Option<&'a [f32]>,
    /// Whether it has emoji, to be read by their names where the embedder has no token for them.
    pub names_emoji: bool,
}

impl Input<'_> {
    /// The same text with other spellings of the words for which `respell` has one.
    pub(crate) fn respelled(self, respell: impl Fn(&str) -> Option<String>) -> Self {
        let mut text = String::new();
        let mut words = Vec::new();
        let mut read_up_to = 0;
        for span in &self.words {
            text += &self.text[read_up_to..span.start];
            let start = text.len();
            let word = &self.text[span.clone()];
            text += respell(word).as_deref().unwrap_or(word);
            words.push(start..text.len());
            read_up_to = span.end;
        }
        text += &self.text[read_up_to..];
        Self { text: text.into(), words, ..self }
    }
}

/// What an embedder makes of a text.
#[derive(Debug, Clone)]
pub struct Embedded {
    /// A part for each word, then one for the rest.
    pub parts: Parts,
    /// The share of the text that the embedder could not read.
    pub unknown_share: f32,
    /// Where the words were fitted to the text's vector: how much of it they leave unexplained.
    pub residual: Option<f32>,
}

impl From<Parts> for Embedded {
    /// A word without tokens counts as unknown.
    fn from(parts: Parts) -> Self {
        let words = &parts.tokens[..parts.tokens.len().saturating_sub(1)];
        let unknown = words.iter().filter(|&&tokens| tokens == 0.0).count();
        Self { unknown_share: unknown as f32 / words.len().max(1) as f32, parts, residual: None }
    }
}

/// Turns texts into additive parts. The example `letters` implements one.
pub trait Embedder: Send + Sync {
    /// What it is. A model remembers this, so it must change whenever the vectors do.
    fn name(&self) -> String;

    /// The parts of each text. A text's parts must not depend on the other texts.
    fn embed(&mut self, texts: &[Input], context: &Context) -> Result<Vec<Embedded>>;

    /// For an embedder with dense parts that are slow to make: bytes that stand for all that decides them. Its parts
    /// are then rounded to a byte a value, and kept in the store.
    fn fingerprint(&self) -> Option<Vec<u8>> {
        None
    }

    /// Frees memory until it is next needed.
    fn rest(&mut self) {}
}
