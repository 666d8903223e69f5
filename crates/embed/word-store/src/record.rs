//! One text's word vectors, and their bytes.
//!
//! Little-endian: words and dimensions as `u32`; unknown share, residual (NaN for none) and the rest's token count
//! as `f32`; the rest as `f32`s; then for each word its scale and token count as `f32`, and its signed bytes.

use ndarray::{Array2, s};

/// The bytes of a record's shape: its numbers of words and of dimensions.
const SHAPE_BYTES: usize = 8;
/// The bytes before the rest's vector.
const HEAD_BYTES: usize = 20;
/// The bytes before a word's signed bytes.
const WORD_HEAD_BYTES: usize = 8;

/// What an embedder made of one text.
#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    /// One row a word, then one for the rest.
    pub parts: Array2<f32>,
    /// Tokens in each part.
    pub tokens: Vec<f32>,
    /// The share of the text that the embedder could not read.
    pub unknown_share: f32,
    /// How much of the vector the words leave unexplained, where they were fitted to it.
    pub residual: Option<f32>,
}

/// A [`Record`] with its words rounded, as it is stored.
#[derive(Debug, Clone, PartialEq)]
pub struct Packed(Vec<u8>);

fn floats(bytes: &[u8]) -> impl Iterator<Item = f32> {
    let (numbers, _) = bytes.as_chunks();
    numbers.iter().copied().map(f32::from_le_bytes)
}

/// The first `N` floats of some bytes, which must be long enough.
fn first_floats<const N: usize>(bytes: &[u8]) -> [f32; N] {
    let (numbers, _) = bytes.as_chunks();
    std::array::from_fn(|index| f32::from_le_bytes(numbers[index]))
}

/// The numbers of words and of dimensions.
fn shape(bytes: &[u8]) -> Option<(usize, usize)> {
    let ([words, dimensions, ..], _) = bytes.as_chunks() else { return None };
    Some((u32::from_le_bytes(*words) as usize, u32::from_le_bytes(*dimensions) as usize))
}

/// Rounds a word to signed bytes, adds what that takes from it to `rest`, and returns the bytes' scale.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn round(word: &[f32], levels: &mut [u8], rest: &mut [f32]) -> f32 {
    /// Adding this leaves a small whole number in the low bits, which unlike a cast is vectorised.
    const SHIFT: f32 = (3 << 22) as f32;
    // Positive floats are ordered as their bits are, and a maximum of integers is vectorised.
    let largest = f32::from_bits(word.iter().fold(0, |most, value| value.abs().to_bits().max(most)));
    let scale = largest / 127.0;
    let inverse = if scale.is_normal() { scale.recip() } else { 0.0 };
    for ((&value, byte), rest) in word.iter().zip(levels).zip(rest) {
        let level = (value * inverse + 0.5f32.copysign(value)).trunc();
        *rest += value - level * scale;
        *byte = (level + SHIFT).to_bits() as u8;
    }
    scale
}

impl Packed {
    /// Rounds and packs a record, which must have a rest and a token count for each part.
    pub fn new(record: &Record) -> Self {
        let words = record.parts.nrows() - 1;
        let dimensions = record.parts.ncols();
        let mut rest = record.parts.row(words).to_vec();
        let mut body = Vec::with_capacity(words * (WORD_HEAD_BYTES + dimensions));
        let mut levels = vec![0; dimensions];
        for (word, tokens) in record.parts.slice(s![..words, ..]).outer_iter().zip(&record.tokens) {
            let word = word.as_standard_layout();
            let scale = round(word.as_slice().expect("standard layout"), &mut levels, &mut rest);
            body.extend(scale.to_le_bytes());
            body.extend(tokens.to_le_bytes());
            body.extend(&levels);
        }
        let head = [record.unknown_share, record.residual.unwrap_or(f32::NAN), record.tokens[words]];
        let mut bytes: Vec<u8> =
            [words, dimensions].into_iter().flat_map(|count| (count as u32).to_le_bytes()).collect();
        bytes.extend(head.into_iter().chain(rest).flat_map(f32::to_le_bytes));
        bytes.extend(body);
        Self(bytes)
    }

    /// `None` unless the bytes are as long as they say.
    pub(crate) fn from_bytes(bytes: Vec<u8>) -> Option<Self> {
        let (words, dimensions) = shape(&bytes)?;
        let length =
            words.checked_mul(WORD_HEAD_BYTES + dimensions)?.checked_add(HEAD_BYTES + 4 * dimensions)?;
        (length == bytes.len()).then_some(Self(bytes))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The record with its words as rounded.
    pub fn unpack(&self) -> Record {
        let (words, dimensions) = shape(&self.0).expect("the length was checked");
        let (head, vectors) = self.0.split_at(HEAD_BYTES);
        let (rest, body) = vectors.split_at(4 * dimensions);
        let [unknown_share, residual, rest_tokens] = first_floats(&head[SHAPE_BYTES..]);

        let mut parts = Vec::with_capacity((words + 1) * dimensions);
        let mut tokens = Vec::with_capacity(words + 1);
        for word in body.chunks_exact(WORD_HEAD_BYTES + dimensions) {
            let (word_head, levels) = word.split_at(WORD_HEAD_BYTES);
            let [scale, word_tokens] = first_floats(word_head);
            parts.extend(levels.iter().map(|&level| f32::from(level as i8) * scale));
            tokens.push(word_tokens);
        }
        parts.extend(floats(rest));
        tokens.push(rest_tokens);
        Record {
            parts: Array2::from_shape_vec((words + 1, dimensions), parts).expect("the length was checked"),
            tokens,
            unknown_share,
            residual: (!residual.is_nan()).then_some(residual),
        }
    }
}
