//! One text's word vectors, and their bytes.
//!
//! Little-endian: words and dimensions as `u32`; unknown share, residual (NaN for none) and the rest's token count
//! as `f32`; the rest as `f32`s; then for each word its scale and token count as `f32`, and its signed bytes.

use ndarray::{Array2, s};

const HEAD: usize = 20;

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
    bytes.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four))
}

fn shape(bytes: &[u8]) -> Option<(usize, usize)> {
    let [words, dimensions, ..] = bytes.as_chunks().0 else { return None };
    Some((u32::from_le_bytes(*words) as usize, u32::from_le_bytes(*dimensions) as usize))
}

/// Rounds a word to signed bytes, adds what that takes from it to `rest`, and returns the bytes' scale.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn round(word: &[f32], levels: &mut [u8], rest: &mut [f32]) -> f32 {
    /// Adding this leaves a small whole number in the low bits, which unlike a cast is vectorised.
    const SHIFT: f32 = (3 << 22) as f32;
    let scale = f32::from_bits(word.iter().fold(0, |most, value| value.abs().to_bits().max(most))) / 127.0;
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
        let (words, dimensions) = (record.parts.nrows() - 1, record.parts.ncols());
        let mut rest = record.parts.row(words).to_vec();
        let (mut body, mut levels) = (Vec::with_capacity(words * (dimensions + 8)), vec![0; dimensions]);
        for (word, tokens) in record.parts.slice(s![..words, ..]).outer_iter().zip(&record.tokens) {
            let word = word.as_standard_layout();
            let scale = round(word.as_slice().expect("standard layout"), &mut levels, &mut rest);
            body.extend([scale, *tokens].into_iter().flat_map(f32::to_le_bytes));
            body.extend(&levels);
        }
        let head = [record.unknown_share, record.residual.unwrap_or(f32::NAN), record.tokens[words]];
        let mut bytes: Vec<u8> =
            [words, dimensions].into_iter().flat_map(|n| (n as u32).to_le_bytes()).collect();
        bytes.extend(head.into_iter().chain(rest).flat_map(f32::to_le_bytes));
        bytes.extend(body);
        Self(bytes)
    }

    /// `None` unless the bytes are as long as they say.
    pub(crate) fn from_bytes(bytes: Vec<u8>) -> Option<Self> {
        let (words, dimensions) = shape(&bytes)?;
        let length = words.checked_mul(dimensions + 8)?.checked_add(HEAD + 4 * dimensions)?;
        (length == bytes.len()).then_some(Self(bytes))
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The record with its words as rounded.
    pub fn unpack(&self) -> Record {
        let (words, dimensions) = shape(&self.0).expect("the length was checked");
        let (head, body) = self.0.split_at(HEAD + 4 * dimensions);
        let (mut parts, mut tokens) =
            (Vec::with_capacity((words + 1) * dimensions), Vec::with_capacity(words + 1));
        for word in body.chunks_exact(dimensions + 8) {
            let head: Vec<f32> = floats(&word[..8]).collect();
            parts.extend(word[8..].iter().map(|&level| f32::from(level as i8) * head[0]));
            tokens.push(head[1]);
        }
        parts.extend(floats(&head[HEAD..]));
        let head: Vec<f32> = floats(&head[8..HEAD]).collect();
        tokens.push(head[2]);
        Record {
            parts: Array2::from_shape_vec((words + 1, dimensions), parts).expect("the length was checked"),
            tokens,
            unknown_share: head[0],
            residual: Some(head[1]).filter(|residual| !residual.is_nan()),
        }
    }
}
