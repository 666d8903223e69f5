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

    /// What lies between the word at `position` and the one before it; a full stop at either end of the text.
    pub(crate) fn gap(&self, position: usize) -> &'a str {
        if position == 0 || position >= self.words.len() {
            return ".";
        }
        &self.text[self.words[position - 1].bytes.end..self.words[position].bytes.start]
    }

    /// Whether a phrase can run on to the word at `position` from the one before.
    pub(crate) fn is_joined(&self, position: usize) -> bool {
        matches!(self.gap(position), "" | " " | "-")
    }

    /// A word as the text writes it.
    pub(crate) fn written(&self, word: &Word) -> &'a str {
        &self.text[word.bytes.clone()]
    }
}

impl Word<'_> {
    pub(crate) fn is_content(&self) -> bool {
        self.can_name && !self.is_stop
    }
}
