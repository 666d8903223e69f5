//! Taking stop words and ignored words out before embedding or before pooling, while every word keeps its place among the parts.

use ndarray::Array2;
use whyclust_explain::{Entry, Parts};
use whyclust_texts::{Distinct, Word};

use crate::embedder::Input;
use crate::options::Removal;

/// What an embedder is shown of a text: all of it, or what is left without its removed words.
pub(crate) fn show<'a>(whole: &Distinct<'a>, removed: &[bool], removal: Removal) -> Input<'a> {
    let text = whole.text;
    let words = whole.scored();
    if removal == Removal::Pooling || !removed.contains(&true) {
        let spans = words.iter().map(Word::bytes).collect();
        return Input { text: text.into(), words: spans, vector: whole.vector, names_emoji: false };
    }
    let mut shown = String::new();
    let mut spans = Vec::new();
    let mut read_up_to = 0;
    for (word, &is_removed) in words.iter().zip(removed) {
        let span = word.bytes();
        shown += &text[read_up_to..span.start];
        read_up_to = span.end;
        if !is_removed {
            spans.push(shown.len()..shown.len() + span.len());
            shown += &text[span];
        } else if text[read_up_to..].starts_with(' ') {
            // A removed word takes the space after it along.
            read_up_to += 1;
        }
    }
    shown += &text[read_up_to..];
    Input { text: shown.into(), words: spans, vector: whole.vector, names_emoji: false }
}

/// Parts in which every removed word is zero, whether or not the embedder was shown it.
pub(crate) fn blank_out(parts: Parts, removed: &[bool], removal: Removal) -> Parts {
    let part_count = removed.len() + 1;
    let is_kept = |part: usize| removed.get(part) != Some(&true);
    // For each part that the embedder made, its place among the whole text's parts.
    let places: Vec<usize> =
        (0..part_count).filter(|&part| removal == Removal::Pooling || is_kept(part)).collect();

    let mut blanked = Parts::dense(Array2::zeros((part_count, parts.dense.ncols())), vec![0.0; part_count]);
    for (part, &place) in places.iter().enumerate() {
        if is_kept(place) {
            blanked.dense.row_mut(place).assign(&parts.dense.row(part));
            blanked.tokens[place] = parts.tokens[part];
        }
    }
    blanked.sparse = parts
        .sparse
        .into_iter()
        .map(|entry| Entry { part: places[entry.part], ..entry })
        .filter(|entry| is_kept(entry.part))
        .collect();
    blanked
}
