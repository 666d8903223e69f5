//! Texts to clauses: parts that are short enough to have one subject each.
//!
//! A clause ends at a sentence's end, a line break, a comma, a colon, a semicolon, a bracket or a dash, before a word like
//! "but", and before an "and" that starts a new statement. A part with one word, or with stop words alone, joins the
//! next, but never one of another paragraph. The time is linear in the text.
//!
//! ```
//! let text = "Kind crew but dirty seats";
//! let clauses = whyclust_clauses::cut(text, &whyclust_clauses::plain_words(text));
//! assert_eq!((clauses[0].words.clone(), clauses[1].contrasts), (0..2, true));
//! ```

mod links;

pub use links::is_link;

use std::ops::Range;

/// A line as long as this that the next one goes on from, in lower case, was wrapped by a mail program.
const WRAPPED_LINE: usize = 55;
/// Any of these between two words ends a clause.
const MARKS: [char; 23] = [
    ',', ';', ':', '(', ')', '!', '?', '|', '•', '…', '—', '，', '、', '；', '：', '（', '）', '،', '؛', '՝',
    '፣', '፤', '၊',
];
const LONG_MARKS: [&str; 5] = ["..", "--", " - ", " – ", " / "];

/// One word of a text.
#[derive(Debug, Clone)]
pub struct Word {
    /// Where it lies.
    pub bytes: Range<usize>,
    /// Whether it says nothing about a subject.
    pub is_stop: bool,
    /// Whether it is the first of its sentence.
    pub opens_sentence: bool,
    /// Whether it is the first of its paragraph, so that no clause may hold it with the word before.
    pub opens_paragraph: bool,
}

/// One clause of a text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Clause {
    /// Its words.
    pub words: Range<usize>,
    /// Whether a word like "but" sets it against the clause before.
    pub contrasts: bool,
}

/// The runs of letters and digits of a text, for a caller that has no segmenter.
pub fn plain_words(text: &str) -> Vec<Word> {
    let word = |word: &str| {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        Word {
            bytes: start..start + word.len(),
            is_stop: false,
            opens_sentence: false,
            opens_paragraph: false,
        }
    };
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).map(word).collect()
}

/// The clauses of a text. They hold every word, in order; a text with no words has none.
pub fn cut(text: &str, words: &[Word]) -> Vec<Clause> {
    let terms: Vec<String> = words.iter().map(|word| text[word.bytes.clone()].to_lowercase()).collect();
    let mut clauses: Vec<Clause> = Vec::new();
    // The clause that is being read: its first word, and what it has besides links.
    let mut start = 0;
    let mut word_count = 0;
    let mut has_content = false;
    for (position, word) in words.iter().enumerate() {
        if !links::is_link(&terms[position]) {
            word_count += 1;
            has_content |= !word.is_stop;
        }
        let end = position + 1;
        let ends_paragraph = words.get(end).is_none_or(|next| next.opens_paragraph);
        let can_stand_alone = word_count > 1 && has_content;
        if ends_paragraph
            && !can_stand_alone
            && !words[start].opens_paragraph
            && let Some(previous) = clauses.last_mut()
        {
            previous.words.end = end;
        } else if ends_paragraph || (can_stand_alone && starts_clause(text, words, &terms, end)) {
            clauses.push(Clause { words: start..end, contrasts: contrasts(&terms, start) });
        } else {
            continue;
        }
        start = end;
        word_count = 0;
        has_content = false;
    }
    clauses
}

/// Whether a new clause can start with the word at `position`, which is not the first.
fn starts_clause(text: &str, words: &[Word], terms: &[String], position: usize) -> bool {
    let gap = words[position - 1].bytes.end..words[position].bytes.start;
    words[position].opens_sentence
        || separates(&text[..gap.start], &text[gap.clone()], &text[gap.end..])
        || terms.get(position + 1).is_some_and(|next| links::opens_clause(&terms[position], next))
        || links::closes_clause(&terms[position - 1])
}

/// Whether the clause that begins at the word `start` is set against one before it.
fn contrasts(terms: &[String], start: usize) -> bool {
    start > 0 && (links::is_contrast(&terms[start]) || links::closes_clause(&terms[start - 1]))
}

/// Whether the `gap` between two words ends a clause.
fn separates(before: &str, gap: &str, after: &str) -> bool {
    let last = before.chars().next_back().unwrap_or(' ');
    let next = after.chars().next().unwrap_or(' ');
    match gap {
        "" => false,
        // Thai and Lao have spaces only between clauses.
        " " => is_thai_or_lao(last) && is_thai_or_lao(next),
        // "1,200" and "10:30" are numbers.
        "," | ":" | "." if next.is_numeric() => false,
        // "again.never" lacks a space, but "e.g" and "U.K" are abbreviations.
        "." => last.is_lowercase() && after.chars().nth(1).is_some_and(char::is_alphabetic),
        _ => {
            gap.contains(MARKS)
                || LONG_MARKS.iter().any(|mark| gap.contains(mark))
                || (gap.contains(['\n', '\r']) && !is_wrapped(before, next))
        }
    }
}

/// Whether a line break after `before`, and ahead of the letter `next`, was made by a mail program.
fn is_wrapped(before: &str, next: char) -> bool {
    let line_length = before.bytes().rev().take(WRAPPED_LINE).take_while(|&byte| byte != b'\n').count();
    next.is_lowercase() && line_length == WRAPPED_LINE
}

fn is_thai_or_lao(letter: char) -> bool {
    ('\u{e00}'..='\u{eff}').contains(&letter)
}
