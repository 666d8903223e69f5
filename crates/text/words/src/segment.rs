//! One pass over a text that finds its words and sentences.

use std::ops::Range;
use std::sync::LazyLock;

use icu_properties::props::Script;
use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

use crate::chars::{is_attached, is_spaced, is_unspaced, script};
use crate::matchers;

/// Rises whenever [`segment`] may give other spans for some text, so that stored word vectors go stale.
pub const SEGMENTER_VERSION: u32 = 1;

/// The most characters given to the dictionary at once: its time grows faster than its input.
const DICTIONARY_WINDOW: usize = 200;

/// It makes an emoji of the digit before it.
const KEYCAP: char = '\u{20e3}';
const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// A full stop after one of these does not end a sentence.
const ABBREVIATIONS: &[&str] =
    &["mr", "mrs", "dr", "prof", "st", "vs", "approx", "e.g", "i.e", "u.s", "u.k", "z.b", "np", "tzw", "mme"];

static DICTIONARY: LazyLock<WordSegmenterBorrowed<'static>> =
    LazyLock::new(|| WordSegmenter::new_dictionary(Default::default()));

/// What a [`Word`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    /// `parcel`, `don't`, `C++`, `mod_rewrite`, `4k`.
    Word,
    /// `42`, `3.5`, `1,000`.
    Number,
    /// `#bitcoin`.
    Hashtag,
    /// `@support`.
    Handle,
    /// A web or e-mail address.
    Url,
    /// One emoji, however many characters it takes.
    Emoji,
    /// `&amp;`, `&#39;` or a simple HTML tag such as `<br />`.
    Entity,
}

/// One word of a text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Word {
    /// Where it lies, in bytes.
    pub bytes: Range<usize>,
    /// Where it lies, in Unicode scalar values.
    pub chars: Range<usize>,
    /// What it is.
    pub kind: Kind,
    /// Its sentence, counted from 0 without gaps.
    pub sentence: u32,
    /// Only white space lies between it and the previous word, in one sentence, so a phrase may run across.
    pub joined: bool,
}

/// Finds the words of a text, in order and without overlap.
pub fn segment(text: &str) -> Vec<Word> {
    let mut scanner =
        Scanner { text, byte_offset: 0, char_offset: 0, words: Vec::new(), gap: Gap::default() };
    while let Some(first) = text[scanner.byte_offset..].chars().next() {
        scanner.step(first);
    }
    scanner.words
}

/// What has been seen since the last word.
#[derive(Default)]
struct Gap {
    punctuation: bool,
    full_stop: bool,
    line_breaks: usize,
    ends_sentence: bool,
}

struct Scanner<'a> {
    text: &'a str,
    /// How far the text has been read.
    byte_offset: usize,
    char_offset: usize,
    words: Vec<Word>,
    gap: Gap,
}

impl Scanner<'_> {
    /// Reads the next word or separator, which starts with `first`.
    fn step(&mut self, first: char) {
        let rest = &self.text[self.byte_offset..];
        let matched = match first {
            ' ' => None,
            _ if is_attached(first) => None,
            '\x1b' => return self.advance(matchers::escape(rest)),
            '#' => matchers::tagged(rest).map(|length| (Kind::Hashtag, length)),
            '@' if !self.follows_word() => matchers::tagged(rest).map(|length| (Kind::Handle, length)),
            '&' => matchers::reference(rest).map(|length| (Kind::Entity, length)),
            '<' => matchers::html_tag(rest).map(|length| (Kind::Entity, length)),
            _ if is_unspaced(first) => return self.unspaced(rest),
            _ if is_spaced(first) => Some(spaced(rest)),
            _ => matchers::emoji(rest).map(|length| (Kind::Emoji, length)),
        };
        match matched {
            Some((kind, length)) => self.push(kind, length),
            None => self.separator(first),
        }
    }

    fn follows_word(&self) -> bool {
        self.words.last().is_some_and(|word| word.bytes.end == self.byte_offset && word.kind == Kind::Word)
            && self.text[..self.byte_offset].ends_with(is_spaced)
    }

    fn advance(&mut self, length: usize) {
        self.char_offset += self.text[self.byte_offset..][..length].chars().count();
        self.byte_offset += length;
    }

    /// Takes the next `length` bytes as a word.
    fn push(&mut self, kind: Kind, length: usize) {
        let gap = std::mem::take(&mut self.gap);
        let last = self.words.last();
        let sentence = last.map_or(0, |word| word.sentence.saturating_add(gap.ends_sentence.into()));
        let joined = last.is_some() && !gap.punctuation && !gap.ends_sentence;
        let first_byte = self.byte_offset;
        let first_char = self.char_offset;
        self.advance(length);
        self.words.push(Word {
            bytes: first_byte..self.byte_offset,
            chars: first_char..self.char_offset,
            kind,
            sentence,
            joined,
        });
    }

    fn separator(&mut self, character: char) {
        match character {
            '!' | '?' | '。' | '！' | '？' | '｡' | '؟' | '۔' | '।' | '॥' | '።' | '។' | '။' | '\u{2029}' =>
            {
                self.gap.ends_sentence = true;
            }
            '.' | '…' | '．' => self.gap.full_stop |= !self.follows_abbreviation(),
            '\r' if self.text[self.byte_offset..].starts_with("\r\n") => {}
            '\n' | '\r' => self.gap.line_breaks += 1,
            _ => {}
        }
        if character.is_whitespace() || character == ZERO_WIDTH_SPACE {
            self.gap.ends_sentence |= self.gap.full_stop || self.gap.line_breaks > 1;
        } else {
            self.gap.punctuation = true;
        }
        self.byte_offset += character.len_utf8();
        self.char_offset += 1;
    }

    fn follows_abbreviation(&self) -> bool {
        self.words.last().is_some_and(|word| {
            word.bytes.end == self.byte_offset
                && matchers::is_among(&self.text[word.bytes.clone()], ABBREVIATIONS)
        })
    }

    /// Cuts the next window of a run that has no spaces.
    fn unspaced(&mut self, rest: &str) {
        let mut count = 0;
        let mut length = 0;
        let mut previous = ' ';
        for character in rest.chars().take(DICTIONARY_WINDOW) {
            // The dictionary takes the longest match, which can glue a Japanese particle to the next kanji.
            let follows_particle = "がをはにのでとも".contains(previous) && script(character) == Script::Han;
            if follows_particle || !(is_unspaced(character) || is_attached(character)) {
                break;
            }
            count += 1;
            length += character.len_utf8();
            previous = character;
        }
        let mut ends: Vec<usize> = DICTIONARY.segment_str(&rest[..length]).filter(|&end| end > 0).collect();
        if count == DICTIONARY_WINDOW {
            // The window may have cut its last words short: they open the next one.
            ends.truncate(ends.len().saturating_sub(3).max(1));
        }
        let mut start = 0;
        // A mark stays with its letter, wherever the dictionary stopped.
        for end in ends.into_iter().filter(|&end| !rest[end..length].starts_with(is_attached)) {
            self.push(Kind::Word, end - start);
            start = end;
        }
        if start == 0 {
            self.push(Kind::Word, length);
        }
    }
}

/// The kind and the length of the word that `rest` starts with, in a script that is written with spaces.
fn spaced(rest: &str) -> (Kind, usize) {
    if let Some(length) = matchers::url(rest) {
        return (Kind::Url, length);
    }
    let word = &rest[..matchers::word(rest)];
    let kind = if word.contains(char::is_alphabetic) {
        Kind::Word
    } else if word.ends_with(KEYCAP) {
        Kind::Emoji
    } else {
        Kind::Number
    };
    (kind, word.len())
}
