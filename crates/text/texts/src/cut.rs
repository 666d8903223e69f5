//! Hiding parts of one text, and cutting what is left into clauses.

use std::ops::Range;
use std::sync::Arc;

use crate::rules::Rules;
use crate::shown::{Hidden, hidden_words, show};
use crate::text::{Entry, Text};
use crate::words::Word;

/// A clause keeps one of these marks if it follows its last word, because it tells a question or an outburst.
const KEPT_MARKS: &str = ".!?。！？%";

/// One clause, as the function that cuts a text gives it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cut {
    /// Which of the words it has.
    pub words: Range<usize>,
    /// Whether a word like "but" sets it against the clause before.
    pub contrasts: bool,
}

/// A clause that has no id yet.
pub(crate) struct NewClause {
    /// Which words of its text it spans, ignored ones included.
    pub words: Range<usize>,
    pub contrasts: bool,
    /// What a model reads of it, or `None` if that is the text as it stands.
    pub entry: Option<Entry>,
}

/// One text as clauses.
pub(crate) struct CutText {
    /// For each word, whether it is hidden. Empty if the text has no hidden parts, or nothing else.
    pub ignored: Box<[bool]>,
    pub clauses: Vec<NewClause>,
}

pub(crate) fn cut_text(
    entry: &Entry,
    rules: Rules,
    hidden: &[Hidden],
    cut: &impl Fn(&str, &[Word]) -> Vec<Cut>,
) -> CutText {
    let ignored = ignored_words(&entry.words, hidden);
    if ignored.is_none() && !hidden.is_empty() && rules.mutes_bare_markup() {
        return bare_markup(entry);
    }
    let shown = ignored.as_ref().map(|ignored| show(&entry.text, &entry.words, ignored, hidden, rules));
    let ignored = ignored.unwrap_or_default();
    let text = shown.as_ref().map_or(&*entry.text, |shown| &shown.text);
    let words = shown.as_ref().map_or(&*entry.words, |shown| &shown.words);

    let cuts = cut(text, words);
    if cuts.len() < 2 {
        let whole = NewClause {
            words: 0..entry.words.len(),
            contrasts: false,
            entry: shown.is_some().then(|| part_of(entry, text, words.into())),
        };
        return CutText { ignored, clauses: vec![whole] };
    }

    // For each shown word, its position among all words of the text.
    let sources: Vec<usize> =
        (0..entry.words.len()).filter(|&word| ignored.get(word) != Some(&true)).collect();
    let new_clause = |cut: Cut| NewClause {
        words: sources[cut.words.start]..sources[cut.words.end - 1] + 1,
        contrasts: cut.contrasts,
        entry: Some(clause_entry(entry, text, &words[cut.words])),
    };
    let clauses = cuts.into_iter().map(new_clause).collect();
    CutText { ignored, clauses }
}

/// A text whose words are all hidden, as one clause with no word that can describe a topic.
fn bare_markup(entry: &Entry) -> CutText {
    let words = entry.words.iter().map(|word| word.into_markup()).collect();
    let whole = NewClause {
        words: 0..entry.words.len(),
        contrasts: false,
        entry: Some(Entry { words, ..entry.clone() }),
    };
    CutText { ignored: Box::default(), clauses: vec![whole] }
}

/// For each word, whether it is hidden. `None` if the text is read as it stands: it has no hidden parts, or nothing else.
fn ignored_words(words: &[Word], hidden: &[Hidden]) -> Option<Box<[bool]>> {
    if hidden.is_empty() {
        return None;
    }
    let ignored = hidden_words(words, hidden);
    ignored.contains(&false).then_some(ignored)
}

/// The clause that some consecutive `words` of `text` make, as a text that stands alone.
fn clause_entry(whole: &Entry, text: &str, words: &[Word]) -> Entry {
    let start = words[0].bytes().start;
    let mut end = words[words.len() - 1].bytes().end;
    if let Some(mark) = text[end..].chars().next().filter(|&mark| KEPT_MARKS.contains(mark)) {
        end += mark.len_utf8();
    }
    let mut moved: Vec<Word> = words.iter().map(|word| word.moved_to(word.bytes().start - start)).collect();
    moved[0].joined = false;
    moved[0].opens_sentence = true;
    part_of(whole, &text[start..end], moved.into())
}

/// An entry for a part of a text. It has the rows of the whole.
fn part_of(whole: &Entry, text: &str, words: Arc<[Word]>) -> Entry {
    let key = Text { vector: whole.vector.as_deref(), ..Text::new(text) }.key();
    Entry { text: text.into(), words, key, ..whole.clone() }
}
