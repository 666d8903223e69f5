//! Adds token vectors up into words and the rest.

use std::ops::Range;

use ndarray::{Array1, Array2, ArrayView1, ArrayView2, s};

use crate::config::Pooling;
use crate::nnls::nnls;
use crate::text::{Encoded, Input};
use crate::tokens::Token;

/// One window's token vectors as they count toward the text's vector.
pub(crate) struct WindowVectors {
    /// A row for each token that is pooled.
    vectors: Array2<f32>,
    /// The index of the first row's token among the text's tokens in this window. It is negative if special tokens or
    /// the prompt come before those.
    first_token: isize,
    cls_fit: Option<ClsFit>,
}

/// How well the other tokens, with non-negative weights, add up to the `[CLS]` vector.
struct ClsFit {
    cls: Array1<f32>,
    /// The part of it that they do not explain.
    remainder: Array1<f32>,
}

impl WindowVectors {
    /// `opening` rows come before the text's, and the first `unpooled` rows count for nothing. As in
    /// sentence-transformers, the first row after those then stands for `[CLS]`.
    pub fn new(states: ArrayView2<f32>, opening: usize, unpooled: usize, pooling: Pooling) -> Self {
        let unpooled = unpooled.min(states.nrows() - 1);
        let skipped = match pooling {
            Pooling::Mean => unpooled,
            Pooling::TAvg => unpooled.max(1),
            Pooling::Cls => unpooled + 1,
        };
        let mut vectors = states.slice(s![skipped.., ..]).to_owned();
        let cls_fit = (pooling == Pooling::Cls).then(|| fit_cls(states.row(unpooled), &mut vectors));
        Self { vectors, first_token: skipped as isize - opening as isize, cls_fit }
    }
}

/// Scales each of `vectors` by its weight in the fit.
fn fit_cls(cls: ArrayView1<f32>, vectors: &mut Array2<f32>) -> ClsFit {
    let cls = cls.to_owned();
    let weights = nnls(vectors.view(), cls.view());
    let mut remainder = cls.clone();
    for (mut vector, weight) in vectors.rows_mut().into_iter().zip(weights) {
        vector *= weight;
        remainder -= &vector;
    }
    ClsFit { cls, remainder }
}

/// A text's sums so far.
pub(crate) struct Sums {
    words: Array2<f32>,
    word_tokens: Vec<f32>,
    rest: Array1<f32>,
    rest_tokens: f32,
    cls_fit: Option<ClsFit>,
}

impl Sums {
    pub fn new(words: usize, dimensions: usize) -> Self {
        Self {
            words: Array2::zeros((words, dimensions)),
            word_tokens: vec![0.0; words],
            rest: Array1::zeros(dimensions),
            rest_tokens: 0.0,
            cls_fit: None,
        }
    }

    /// Adds the window that holds these tokens of the text.
    pub fn add(&mut self, window: WindowVectors, tokens: &[Token], words: &[Range<usize>]) {
        for (row, vector) in window.vectors.rows().into_iter().enumerate() {
            let token = row.checked_add_signed(window.first_token).and_then(|index| tokens.get(index));
            let bytes = token.map_or(0..0, |token| token.bytes.clone());
            let covered: usize = overlaps(&bytes, words).map(|(_, overlap)| overlap.len()).sum();
            if covered == 0 {
                self.rest += &vector;
                self.rest_tokens += 1.0;
            }
            for (word, overlap) in overlaps(&bytes, words) {
                let share = overlap.len() as f32 / covered as f32;
                self.words.row_mut(word).scaled_add(share, &vector);
                self.word_tokens[word] += share;
            }
        }
        if let Some(fit) = window.cls_fit {
            self.rest += &fit.remainder;
            match &mut self.cls_fit {
                Some(sum) => {
                    sum.cls += &fit.cls;
                    sum.remainder += &fit.remainder;
                }
                None => self.cls_fit = Some(fit),
            }
        }
    }

    pub fn finish(self, unknown_share: f32) -> Encoded {
        let Self { words, word_tokens, rest, rest_tokens, cls_fit } = self;
        let residual = cls_fit.map(|ClsFit { cls, remainder }| {
            (remainder.dot(&remainder) / cls.dot(&cls).max(f32::MIN_POSITIVE)).sqrt()
        });
        Encoded { words, word_tokens, rest: rest.to_vec(), rest_tokens, unknown_share, residual }
    }
}

/// Each word that a token touches, with the bytes that they have in common.
fn overlaps(token: &Range<usize>, words: &[Range<usize>]) -> impl Iterator<Item = (usize, Range<usize>)> {
    let first = words.partition_point(|word| word.end <= token.start);
    (first..words.len())
        .take_while(|&index| words[index].start < token.end)
        .map(|index| (index, words[index].start.max(token.start)..words[index].end.min(token.end)))
        .filter(|(_, overlap)| !overlap.is_empty())
}

/// The share of the words' characters that became the unknown token.
pub(crate) fn unknown_share(input: &Input, tokens: &[Token], unknown: Option<u32>) -> f32 {
    let characters = |bytes: Range<usize>| input.text.get(bytes).map_or(0, |text| text.chars().count());
    let mut unknown_characters = 0;
    for token in tokens.iter().filter(|token| Some(token.id) == unknown) {
        for (_, bytes) in overlaps(&token.bytes, input.words) {
            unknown_characters += characters(bytes);
        }
    }
    let word_characters: usize = input.words.iter().cloned().map(characters).sum();
    (unknown_characters as f32 / word_characters.max(1) as f32).min(1.0)
}
