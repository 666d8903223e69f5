//! A text as a model is shown it.

use std::ops::Range;

use crate::rules::Rules;
use crate::words::Word;

/// A part of a text that a model is not shown.
#[derive(Debug, Clone)]
pub struct Hidden {
    /// Where it lies.
    pub bytes: Range<usize>,
    /// Whether the words on its two sides belong to different statements.
    pub breaks: bool,
}

/// What is left of a text without its hidden parts.
#[derive(Debug, Default)]
pub(crate) struct Shown {
    pub text: String,
    /// The words that are kept, at their places in `text`.
    pub words: Vec<Word>,
}

/// Whether a part of a text holds a whole line with nothing on it.
pub fn has_blank_line(part: &str) -> bool {
    let mut later_lines = part.split_inclusive('\n').skip(1);
    later_lines.any(|line| line.ends_with('\n') && line.trim().is_empty())
}

/// Which words touch a hidden part. The parts are in the order of their starts.
pub(crate) fn hidden_words(words: &[Word], hidden: &[Hidden]) -> Box<[bool]> {
    let mut is_hidden = vec![false; words.len()];
    for Hidden { bytes, .. } in hidden {
        let first = words.partition_point(|word| word.bytes().end <= bytes.start);
        let end = words.partition_point(|word| word.bytes().start < bytes.end);
        is_hidden[first..first.max(end)].fill(true);
    }
    is_hidden.into()
}

/// Takes the `hidden` parts and the `ignored` words out of a text.
pub(crate) fn show(text: &str, words: &[Word], ignored: &[bool], hidden: &[Hidden], rules: Rules) -> Shown {
    let mut copier =
        Copier { source: text, rules, shown: Shown::default(), done: 0, gap: None, breaks: false };
    let mut parts = hidden.iter().peekable();
    for (word, &is_ignored) in words.iter().zip(ignored) {
        while let Some(part) = parts.next_if(|part| part.bytes.start < word.bytes().start) {
            copier.skip(part.bytes.clone(), part.breaks);
        }
        if is_ignored {
            copier.skip(word.bytes(), word.opens_sentence);
        } else {
            copier.keep(word);
        }
    }
    for part in parts.take_while(|part| part.bytes.start < text.len()) {
        copier.skip(part.bytes.clone(), part.breaks);
    }
    copier.copy_up_to(text.len(), "");
    copier.shown
}

/// Copies a text from left to right, and leaves gaps.
struct Copier<'a> {
    source: &'a str,
    rules: Rules,
    shown: Shown,
    /// The bytes of `source` before this one have been copied or left out.
    done: usize,
    /// What to leave out before the next kept word. All from the first hidden part to the last goes as one.
    gap: Option<Range<usize>>,
    /// Whether something that was left out ended a statement.
    breaks: bool,
}

impl Copier<'_> {
    fn skip(&mut self, bytes: Range<usize>, breaks: bool) {
        self.gap = Some(match &self.gap {
            Some(gap) => gap.start.min(bytes.start)..gap.end.max(bytes.end),
            None => bytes,
        });
        self.breaks |= breaks;
    }

    fn keep(&mut self, word: &Word) {
        let follows_gap = self.gap.is_some();
        self.copy_up_to(word.bytes().start, self.separator_before(word));

        let mut moved = word.moved_to(self.shown.text.len());
        moved.joined = word.joined && !follows_gap;
        moved.opens_sentence |= self.breaks;
        if !word.opens_sentence || self.rules.breaks_once() {
            self.breaks = false;
        }
        self.shown.words.push(moved);
        self.shown.text += &self.source[word.bytes()];
        self.done = word.bytes().end;
    }

    /// What takes the place of a gap before a word.
    fn separator_before(&self, word: &Word) -> &'static str {
        let since_last_word = &self.source[self.done..word.bytes().start];
        if self.rules.keeps_paragraphs_apart() && has_blank_line(since_last_word) {
            "\n\n"
        } else if self.breaks {
            "\n"
        } else {
            " "
        }
    }

    /// Copies up to the byte `end`. A `separator` takes the place of the gap and of the spaces around it.
    fn copy_up_to(&mut self, end: usize, separator: &str) {
        let copy = &mut self.shown.text;
        if let Some(gap) = self.gap.take() {
            copy.push_str(self.source[self.done..gap.start].trim_end());
            if !copy.is_empty() {
                copy.push_str(separator);
            }
            copy.push_str(self.source[gap.end..end].trim_start());
        } else {
            copy.push_str(&self.source[self.done..end]);
        }
        self.done = end;
    }
}
