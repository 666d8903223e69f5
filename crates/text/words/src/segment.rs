//! One pass over a text that finds its words and sentences.

use std::ops::Range;
use std::sync::LazyLock;

use icu_properties::props::Script;
use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

use crate::chars::{is_attached, is_spaced, is_unspaced, script};
use crate::units;

/// Rises whenever [`segment`] may give other spans for some text, so that stored word vectors go stale.
pub const SEGMENTER_VERSION: u32 = 1;

/// The most characters given to the dictionary at once: its time grows faster than its input.
const DICTIONARY_WINDOW: usize = 200;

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

/// One unit of a text.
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
    let mut scanner = Scanner { text, at: 0, chars: 0, words: Vec::new(), gap: Gap::default() };
    while let Some(first) = text[scanner.at..].chars().next() {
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
    at: usize,
    chars: usize,
    words: Vec<Word>,
    gap: Gap,
}

impl Scanner<'_> {
    fn step(&mut self, first: char) {
        let rest = &self.text[self.at..];
        let unit = match first {
            ' ' => None,
            _ if is_attached(first) => None,
            '\x1b' => return self.advance(units::escape(rest)),
            '#' => units::tagged(rest).map(|length| (Kind::Hashtag, length)),
            '@' if !self.follows_word() => units::tagged(rest).map(|length| (Kind::Handle, length)),
            '&' => units::reference(rest).map(|length| (Kind::Entity, length)),
            '<' => units::html_tag(rest).map(|length| (Kind::Entity, length)),
            _ if is_unspaced(first) => return self.unspaced(rest),
            _ if is_spaced(first) => Some(spaced(rest)),
            _ => units::emoji(rest).map(|length| (Kind::Emoji, length)),
        };
        match unit {
            Some((kind, length)) => self.push(kind, length),
            None => self.separator(first),
        }
    }

    fn follows_word(&self) -> bool {
        self.words.last().is_some_and(|word| word.bytes.end == self.at && word.kind == Kind::Word)
            && self.text[..self.at].ends_with(is_spaced)
    }

    fn advance(&mut self, length: usize) {
        self.chars += self.text[self.at..][..length].chars().count();
        self.at += length;
    }

    fn push(&mut self, kind: Kind, length: usize) {
        let gap = std::mem::take(&mut self.gap);
        let last = self.words.last();
        let sentence = last.map_or(0, |word| word.sentence.saturating_add(gap.ends_sentence.into()));
        let joined = last.is_some() && !gap.punctuation && !gap.ends_sentence;
        let (byte, char) = (self.at, self.chars);
        self.advance(length);
        self.words.push(Word { bytes: byte..self.at, chars: char..self.chars, kind, sentence, joined });
    }

    fn separator(&mut self, c: char) {
        match c {
            '!' | '?' | '。' | '！' | '？' | '｡' | '؟' | '۔' | '।' | '॥' | '።' | '។' | '။' | '\u{2029}' =>
            {
                self.gap.ends_sentence = true;
            }
            '.' | '…' | '．' => self.gap.full_stop |= !self.follows_abbreviation(),
            '\r' if self.text[self.at..].starts_with("\r\n") => {}
            '\n' | '\r' => self.gap.line_breaks += 1,
            _ => {}
        }
        if c.is_whitespace() || c == '\u{200b}' {
            self.gap.ends_sentence |= self.gap.full_stop || self.gap.line_breaks > 1;
        } else {
            self.gap.punctuation = true;
        }
        self.at += c.len_utf8();
        self.chars += 1;
    }

    fn follows_abbreviation(&self) -> bool {
        self.words.last().is_some_and(|word| {
            word.bytes.end == self.at && units::is_among(&self.text[word.bytes.clone()], ABBREVIATIONS)
        })
    }

    /// Cuts the next window of a run that has no spaces.
    fn unspaced(&mut self, rest: &str) {
        let (mut count, mut length, mut previous) = (0, 0, ' ');
        for c in rest.chars().take(DICTIONARY_WINDOW) {
            // The dictionary takes the longest match, which can glue a Japanese particle to the next kanji.
            let follows_particle = "がをはにのでとも".contains(previous) && script(c) == Script::Han;
            if follows_particle || !(is_unspaced(c) || is_attached(c)) {
                break;
            }
            (count, length, previous) = (count + 1, length + c.len_utf8(), c);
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

fn spaced(rest: &str) -> (Kind, usize) {
    if let Some(length) = units::url(rest) {
        return (Kind::Url, length);
    }
    let word = &rest[..units::word(rest)];
    let kind = if word.contains(char::is_alphabetic) {
        Kind::Word
    } else if word.ends_with('\u{20e3}') {
        Kind::Emoji
    } else {
        Kind::Number
    };
    (kind, word.len())
}
