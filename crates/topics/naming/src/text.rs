//! A text as names are taken from it.

use std::ops::Range;

/// One word.
#[derive(Debug, Clone)]
pub struct Word<'a> {
    /// Where it lies in its text.
    pub bytes: Range<usize>,
    /// The form under which it is counted.
    pub term: &'a str,
    /// Whether it says nothing about a subject.
    pub is_stop: bool,
    /// Whether it can be in a name at all, as a number or an address cannot.
    pub can_name: bool,
}

/// A text and its words.
#[derive(Debug, Clone)]
pub struct Text<'a> {
    /// The text.
    pub text: &'a str,
    /// Its words, in order.
    pub words: Vec<Word<'a>>,
}

impl<'a> Text<'a> {
    /// A text in lower case whose words lie between spaces.
    pub fn plain(text: &'a str, stop: &[&str]) -> Self {
        let word = |term: &'a str| {
            let start = term.as_ptr() as usize - text.as_ptr() as usize;
            Word { bytes: start..start + term.len(), term, is_stop: stop.contains(&term), can_name: true }
        };
        Self { text, words: text.split_whitespace().map(word).collect() }
    }

    /// What lies between a word and the one before it; a full stop at either end of the text.
    pub(crate) fn gap(&self, at: usize) -> &'a str {
        match (self.words.get(at.wrapping_sub(1)), self.words.get(at)) {
            (Some(before), Some(word)) => &self.text[before.bytes.end..word.bytes.start],
            _ => ".",
        }
    }

    /// Whether a phrase can run on from the word before.
    pub(crate) fn is_joined(&self, at: usize) -> bool {
        matches!(self.gap(at), "" | " " | "-")
    }
}
