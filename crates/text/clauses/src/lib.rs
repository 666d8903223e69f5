//! Texts to clauses: pieces that are short enough to have one subject each.
//!
//! A clause ends at a sentence's end, a line break, a comma, a colon, a semicolon, a bracket or a dash, before a word like
//! "but", and before an "and" that starts a new statement. A piece with one word, or with stop words alone, joins the
//! next. The time is linear in the text.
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

/// One word of a text.
#[derive(Debug, Clone)]
pub struct Word {
    /// Where it lies.
    pub bytes: Range<usize>,
    /// Whether it says nothing about a subject.
    pub is_stop: bool,
    /// Whether it is the first of its sentence.
    pub opens_sentence: bool,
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
        Word { bytes: start..start + word.len(), is_stop: false, opens_sentence: false }
    };
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(word).collect()
}

/// The clauses of a text. They hold every word, in order; a text with no words has none.
pub fn cut(text: &str, words: &[Word]) -> Vec<Clause> {
    let terms: Vec<String> = words.iter().map(|word| text[word.bytes.clone()].to_lowercase()).collect();
    let is_break = |at: usize| {
        let gap = words[at - 1].bytes.end..words[at].bytes.start;
        words[at].opens_sentence
            || separates(&text[..gap.start], &text[gap.clone()], &text[gap.end..])
            || (terms.get(at + 1)).is_some_and(|next| links::opens_clause(&terms[at], next))
            || links::closes_clause(&terms[at - 1])
    };
    let contrasts = |start: usize| {
        links::is_contrast(&terms[start]) || (start > 0 && links::closes_clause(&terms[start - 1]))
    };
    let (mut clauses, mut start, mut counted, mut has_content) = (Vec::<Clause>::new(), 0, 0, false);
    for (at, word) in words.iter().enumerate() {
        if !links::is_link(&terms[at]) {
            (counted, has_content) = (counted + 1, has_content || !word.is_stop);
        }
        let (end, is_whole) = (at + 1, counted > 1 && has_content);
        match clauses.last_mut() {
            Some(last) if end == words.len() && !is_whole => last.words.end = end,
            _ if end == words.len() || (is_whole && is_break(end)) => {
                clauses.push(Clause { words: start..end, contrasts: start > 0 && contrasts(start) });
                (start, counted, has_content) = (end, 0, false);
            }
            _ => {}
        }
    }
    clauses
}

/// Whether the `gap` between two words ends a clause.
fn separates(before: &str, gap: &str, after: &str) -> bool {
    let (last, next) = (before.chars().next_back().unwrap_or(' '), after.chars().next().unwrap_or(' '));
    let is_wrapped = || {
        next.is_lowercase()
            && before.bytes().rev().take(WRAPPED_LINE).filter(|&b| b != b'\n').count() == WRAPPED_LINE
    };
    // Thai and Lao have spaces only between clauses.
    let is_thai = |c: char| ('\u{e00}'..='\u{eff}').contains(&c);
    match gap {
        "" => false,
        " " => is_thai(last) && is_thai(next),
        "," | ":" | "." if next.is_numeric() => false,
        "." => last.is_lowercase() && after.chars().nth(1).is_some_and(char::is_alphabetic),
        _ => {
            gap.contains([
                ',', ';', ':', '(', ')', '!', '?', '|', '•', '…', '—', '，', '、', '；', '：', '（', '）',
                '،', '؛', '՝', '፣', '፤', '၊',
            ]) || ["..", "--", " - ", " – ", " / "].iter().any(|mark| gap.contains(mark))
                || (gap.contains(['\n', '\r']) && !is_wrapped())
        }
    }
}
