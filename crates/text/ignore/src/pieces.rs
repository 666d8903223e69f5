//! A text's lines, sentences and headings, under keys that ignore case, spacing, digits and punctuation.

use std::ops::Range;

/// The most words of a heading, and of a greeting or a sign-off.
const HEADING_WORDS: usize = 8;
const GREETING_WORDS: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Line,
    Sentence,
    Heading,
    Greeting,
}

#[derive(Debug, Clone)]
pub struct Piece {
    pub bytes: Range<usize>,
    pub key: u64,
    pub words: usize,
    pub last: char,
}

/// `piece` must be a slice of `text`.
fn piece(text: &str, piece: &str, kind: Kind) -> Option<Piece> {
    let piece = piece.trim();
    let words: Vec<&str> =
        piece.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let keyed = if kind == Kind::Greeting { words.get(..1)? } else { &words };
    let hash = blake3::hash(format!("{}{}", kind as u8, keyed.concat().to_lowercase()).as_bytes());
    let start = piece.as_ptr() as usize - text.as_ptr() as usize;
    // Scripts without spaces have about two characters a word.
    let unspaced = piece.chars().filter(|c| ('\u{3040}'..'\u{a000}').contains(c)).count() / 2;
    (!words.is_empty()).then(|| Piece {
        bytes: start..start + piece.len(),
        key: u64::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes")),
        words: words.len().max(unspaced),
        last: piece.chars().next_back().unwrap_or(' '),
    })
}

fn statements(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(['.', '!', '?', '。', '！', '？', '\n', '|'])
}

/// The pieces of one kind, in order.
pub fn pieces(text: &str, kind: Kind) -> Vec<Piece> {
    let make = |slice| piece(text, slice, kind);
    match kind {
        Kind::Line | Kind::Greeting => {
            let is_greeting = |line: &Piece| line.words <= GREETING_WORDS && line.last == ',';
            text.lines().filter_map(make).filter(|line| kind == Kind::Line || is_greeting(line)).collect()
        }
        Kind::Sentence => statements(text).filter_map(make).collect(),
        Kind::Heading => {
            let headings =
                statements(text).filter_map(|statement| statement.split_inclusive([':', '：']).next());
            let is_heading = |heading: &Piece| {
                heading.words <= HEADING_WORDS
                    && [':', '：', '|'].contains(&heading.last)
                    && !text[heading.bytes.end..].starts_with('/')
            };
            headings.filter_map(make).filter(is_heading).collect()
        }
    }
}
