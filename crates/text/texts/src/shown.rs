//! A text as a model is shown it.

use std::ops::Range;

use crate::words::Word;

/// A part of a text that a model is not shown.
#[derive(Debug, Clone)]
pub struct Hidden {
    /// Where it lies.
    pub bytes: Range<usize>,
    /// Whether the words on its two sides belong to different statements.
    pub breaks: bool,
}

/// Which words touch a hidden part. The parts are in the order of their starts.
pub(crate) fn hidden_words(words: &[Word], hidden: &[Hidden]) -> Box<[bool]> {
    let mut flags = vec![false; words.len()];
    for Hidden { bytes, .. } in hidden {
        let first = words.partition_point(|word| word.bytes().end <= bytes.start);
        flags[first..first.max(words.partition_point(|word| word.bytes().start < bytes.end))].fill(true);
    }
    flags.into()
}

/// What is left of a text, and the words that are not `ignored` at their places in that.
pub(crate) fn show(text: &str, words: &[Word], ignored: &[bool], hidden: &[Hidden]) -> (String, Vec<Word>) {
    let (mut left, mut kept, mut at, mut opens) = (String::new(), Vec::new(), 0, false);
    let (mut parts, mut gone) = (hidden.iter().peekable(), None::<Range<usize>>);
    let widen = |gone: &mut Option<Range<usize>>, more: Range<usize>| {
        *gone = Some(
            gone.as_ref().map_or(more.clone(), |gone| gone.start.min(more.start)..gone.end.max(more.end)),
        );
    };
    for next in words.iter().zip(ignored).map(Some).chain([None]) {
        let start = next.map_or(text.len(), |(word, _)| word.bytes().start);
        while let Some(part) = parts.next_if(|part| part.bytes.start < start) {
            widen(&mut gone, part.bytes.clone());
            opens |= part.breaks;
        }
        if let Some((word, true)) = next {
            widen(&mut gone, word.bytes());
            opens |= word.opens_sentence;
            continue;
        }
        // Between two kept words, all from the first hidden part to the last goes as one.
        let was_cut = gone.is_some();
        if let Some(gone) = gone.take() {
            left += text[at..gone.start].trim_end();
            left += if left.is_empty() || next.is_none() {
                ""
            } else if opens {
                "\n"
            } else {
                " "
            };
            at = start - text[gone.end..start].trim_start().len();
        }
        left += &text[at..start];
        if let Some((word, _)) = next {
            let mut moved = word.at(left.len());
            (moved.joined, moved.opens_sentence) =
                (word.joined && !was_cut, word.opens_sentence || std::mem::take(&mut opens));
            kept.push(moved);
            left += &text[word.bytes()];
            at = word.bytes().end;
        }
    }
    (left, kept)
}
