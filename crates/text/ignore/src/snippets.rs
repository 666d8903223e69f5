//! A text's lines, sentences and headings, under keys that ignore case, spacing, digits and punctuation.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::patterns::pattern;

/// `### Steps`, `- [x] I have searched`, `☐ Urgent`, `**Expected**` or `_No response_`.
static FORM_MARKUP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:#{1,6} |(?:[-*+] )?\[[ xX]\]|[☐☑☒]|[*_].*[*_]:?$)"));

/// The most words of a heading, and of a greeting or a sign-off.
const HEADING_WORDS: usize = 8;
const GREETING_WORDS: usize = 4;

/// A way to cut a text into snippets. Its number is part of the keys, which are saved, so the order must stay.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Line,
    Sentence,
    /// The start of a sentence, up to a colon or a bar.
    Heading,
    /// A short line that ends in a comma: a greeting or a sign-off.
    Greeting,
}

/// In the keys of stamps, this stands in place of the number of a [`Kind`].
pub const STAMP: u8 = 4;

/// A part of a text that could be boilerplate.
#[derive(Debug, Clone)]
pub struct Snippet {
    pub bytes: Range<usize>,
    pub key: u64,
    pub word_count: usize,
    pub last_char: char,
    /// Whether it is marked up as a part of a form: a heading, a tick box or a note in italics.
    pub is_form_markup: bool,
}

/// The hash under which some `letters` are saved.
pub fn key(kind: u8, letters: &str) -> u64 {
    let hash = blake3::hash(format!("{kind}{letters}").as_bytes());
    u64::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes"))
}

/// Where a `slice` of `text` lies in it.
pub fn range_in(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr() as usize - text.as_ptr() as usize;
    start..start + slice.len()
}

/// The snippet that a `slice` of `text` makes, if it has a word.
fn snippet(text: &str, slice: &str, kind: Kind) -> Option<Snippet> {
    let slice = slice.trim();
    let words: Vec<&str> =
        slice.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return None;
    }
    // The rest of a greeting is a name, which varies.
    let keyed_words = if kind == Kind::Greeting { &words[..1] } else { &words };
    // Scripts without spaces have about two characters a word.
    let unspaced_words =
        slice.chars().filter(|character| ('\u{3040}'..'\u{a000}').contains(character)).count() / 2;
    Some(Snippet {
        bytes: range_in(text, slice),
        key: key(kind as u8, &keyed_words.concat().to_lowercase()),
        word_count: words.len().max(unspaced_words),
        last_char: slice.chars().next_back().unwrap_or(' '),
        is_form_markup: kind == Kind::Line && FORM_MARKUP.is_match(slice),
    })
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(['.', '!', '?', '。', '！', '？', '\n', '|'])
}

/// The snippets of one kind, in order.
pub fn snippets(text: &str, kind: Kind) -> Vec<Snippet> {
    let to_snippet = |slice| snippet(text, slice, kind);
    match kind {
        Kind::Line => text.lines().filter_map(to_snippet).collect(),
        Kind::Greeting => text.lines().filter_map(to_snippet).filter(is_greeting).collect(),
        Kind::Sentence => sentences(text).filter_map(to_snippet).collect(),
        Kind::Heading => {
            let starts = sentences(text).filter_map(|sentence| sentence.split_inclusive([':', '：']).next());
            starts.filter_map(to_snippet).filter(|start| is_heading(text, start)).collect()
        }
    }
}

fn is_greeting(line: &Snippet) -> bool {
    line.word_count <= GREETING_WORDS && line.last_char == ','
}

fn is_heading(text: &str, start: &Snippet) -> bool {
    // "https:" is none.
    let is_scheme = text[start.bytes.end..].starts_with('/');
    start.word_count <= HEADING_WORDS && [':', '：', '|'].contains(&start.last_char) && !is_scheme
}
