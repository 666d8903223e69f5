//! Taking stop words out before embedding or before pooling, while every word keeps its place among the parts.

use ndarray::Array2;
use whyclust_explain::{Entry, Parts};
use whyclust_texts::{Distinct, Word};

use crate::embedder::Input;
use crate::options::Removal;

/// What an embedder is shown of a text: all of it, or what is left without its stop words.
pub(crate) fn show<'a>(whole: &Distinct<'a>, removed: &[bool], removal: Removal) -> Input<'a> {
    let (text, words, vector) = (whole.text, whole.scored(), whole.vector);
    if removal != Removal::Embedding {
        return Input {
            text: text.into(),
            words: words.iter().map(Word::bytes).collect(),
            vector,
            names_emoji: false,
        };
    }
    let (mut left, mut spans, mut at) = (String::new(), Vec::new(), 0);
    for (word, &removed) in words.iter().zip(removed) {
        left += &text[at..word.bytes().start];
        at = word.bytes().end;
        if removed {
            at += usize::from(text[at..].starts_with(' '));
        } else {
            spans.push(left.len()..left.len() + word.bytes().len());
            left += &text[word.bytes()];
        }
    }
    Input { text: (left + &text[at..]).into(), words: spans, vector, names_emoji: false }
}

/// Parts in which every removed word is zero, whether or not the embedder was shown it.
pub(crate) fn blank_out(parts: Parts, removed: &[bool], removal: Removal) -> Parts {
    let is_kept = |part: usize| removed.get(part) != Some(&true);
    let places: Vec<usize> =
        (0..=removed.len()).filter(|&part| removal == Removal::Pooling || is_kept(part)).collect();
    let mut all =
        Parts::dense(Array2::zeros((removed.len() + 1, parts.dense.ncols())), vec![0.0; removed.len() + 1]);
    for (from, &to) in places.iter().enumerate().filter(|(_, to)| is_kept(**to)) {
        all.dense.row_mut(to).assign(&parts.dense.row(from));
        all.tokens[to] = parts.tokens[from];
    }
    let moved = parts.sparse.into_iter().map(|entry| Entry { part: places[entry.part], ..entry });
    all.sparse = moved.filter(|entry| is_kept(entry.part)).collect();
    all
}
