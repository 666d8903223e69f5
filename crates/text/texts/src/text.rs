//! One text: as a row gives it, as a corpus keeps it, and as a caller sees it.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use whyclust_glossary::{Asked, Row};

use crate::words::{Vocabulary, Word};

/// A text with this many copies comes first, so that it is in every sample.
pub const MANY_COPIES: usize = 20;

/// A hash of a text's content.
pub type Key = [u8; 16];

/// The key of what has been hashed.
pub fn key_of(hasher: &blake3::Hasher) -> Key {
    *hasher.finalize().as_bytes().first_chunk().expect("a hash has 32 bytes")
}

/// One row's text, with the caller's own vector for it if there is one.
#[derive(Debug, Clone, Copy)]
pub struct Text<'a> {
    /// The text.
    pub text: &'a str,
    /// A vector to use in place of an embedder's. Give one for every text, or for none.
    pub vector: Option<&'a [f32]>,
    /// The tone that its paragraphs were asked for, where a corpus has answers to opposed questions.
    pub asked: Asked,
}

impl<'a> Text<'a> {
    /// A text to be embedded.
    pub fn new(text: &'a str) -> Self {
        Self { text, vector: None, asked: Asked::default() }
    }

    /// The hash that orders texts in a corpus. Spacing, letter case and how accents are encoded do not change it, so a
    /// file that was saved another way gets the same topics.
    pub(crate) fn rank(&self) -> Key {
        let spaced = self.text.split_whitespace().collect::<Vec<_>>().join(" ");
        key_of(blake3::Hasher::new().update(whyclust_words::term(&spaced).as_bytes()))
    }

    /// The hash that tells texts apart: of the exact bytes, of the vector, and of what was asked for.
    pub fn key(&self) -> Key {
        let mut hasher = blake3::Hasher::new();
        hasher.update(self.text.as_bytes());
        if let Some(vector) = self.vector {
            let bytes: Vec<u8> = vector.iter().flat_map(|value| value.to_le_bytes()).collect();
            hasher.update(&bytes);
        }
        hasher.update(&self.asked.bytes());
        key_of(&hasher)
    }

    pub(crate) fn has_bad_vector(&self) -> bool {
        let Some(vector) = self.vector else { return false };
        vector.iter().any(|value| !value.is_finite()) || vector.iter().all(|&value| value == 0.0)
    }
}

/// When a text first came.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Debut {
    /// The first wave that has it.
    pub wave: u32,
    /// The number of its rows in that wave.
    pub copies: u32,
}

impl Debut {
    /// What orders texts before their hashes do: earlier waves come first, and in a wave the texts with many copies.
    pub fn precedence(self) -> impl Ord {
        (self.wave, Reverse(self.copies as usize >= MANY_COPIES))
    }
}

/// What a corpus keeps of a distinct text. [`Distinct`] describes the fields.
#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub text: Arc<str>,
    pub vector: Option<Arc<[f32]>>,
    pub asked: Asked,
    pub words: Arc<[Word]>,
    pub key: Key,
    pub copies: usize,
    pub first_row: Row,
    pub debut: Debut,
}

impl Entry {
    pub fn view<'a>(&'a self, vocabulary: &'a Vocabulary) -> Distinct<'a> {
        Distinct {
            text: &self.text,
            vector: self.vector.as_deref(),
            asked: self.asked,
            words: &self.words,
            key: self.key,
            copies: self.copies,
            first_row: self.first_row,
            vocabulary,
        }
    }
}

/// One distinct text of a corpus, or one distinct clause.
#[derive(Debug, Clone, Copy)]
pub struct Distinct<'a> {
    /// The text.
    pub text: &'a str,
    /// The caller's own vector for it.
    pub vector: Option<&'a [f32]>,
    /// The tone that the text's paragraphs were asked for.
    pub asked: Asked,
    /// Its words.
    pub words: &'a [Word],
    /// Its [`Text::key`].
    pub key: Key,
    /// The number of rows that hold it.
    pub copies: usize,
    /// The first of them.
    pub first_row: Row,
    vocabulary: &'a Vocabulary,
}

impl<'a> Distinct<'a> {
    /// The text as a row gave it.
    pub fn as_text(&self) -> Text<'a> {
        Text { text: self.text, vector: self.vector, asked: self.asked }
    }

    /// The term of each word.
    pub fn terms(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let vocabulary = self.vocabulary;
        self.words.iter().map(move |word| vocabulary.term(word.term))
    }

    /// The terms that say something about a subject. `stop` is [`Vocabulary::stops`].
    pub fn content<'s>(&self, stop: &'s [bool]) -> impl Iterator<Item = &'a str> + use<'a, 's> {
        self.words.iter().zip(self.terms()).filter(|(word, _)| word.is_content(stop)).map(|(_, term)| term)
    }

    /// The numbers of those terms, rising and each once.
    pub fn content_terms(&self, stop: &[bool]) -> Vec<u32> {
        let mut terms: Vec<u32> =
            self.words.iter().filter(|word| word.is_content(stop)).map(|word| word.term).collect();
        terms.sort_unstable();
        terms.dedup();
        terms
    }

    /// The words that get scores: none, if it has the caller's own vector.
    pub fn scored(&self) -> &'a [Word] {
        if self.vector.is_some() { &[] } else { self.words }
    }

    /// Where each word lies, in Unicode scalar values.
    pub fn chars(&self) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let text = self.text;
        let mut bytes_seen = 0;
        let mut chars_seen = 0;
        let mut chars_before = move |byte: usize| {
            chars_seen += text[bytes_seen..byte].chars().count();
            bytes_seen = byte;
            chars_seen
        };
        self.words.iter().map(move |word| chars_before(word.bytes().start)..chars_before(word.bytes().end))
    }
}
