//! Rows to distinct texts, in an order that depends on their content alone.

use std::cmp::Reverse;

use rayon::prelude::*;

use crate::{Error, Result};

/// A text with this many copies comes first, so that it is in every sample.
pub(crate) const MANY_COPIES: usize = 20;

/// A hash of a text's content.
pub(crate) type Key = [u8; 16];

pub(crate) fn key_of(hasher: &blake3::Hasher) -> Key {
    *hasher.finalize().as_bytes().first_chunk().expect("a hash has 32 bytes")
}

/// One text, with the caller's own vector for it if there is one.
#[derive(Debug, Clone, Copy)]
pub struct Text<'a> {
    /// The text.
    pub text: &'a str,
    /// A vector to use in place of an embedder's. Give one for every text, or for none.
    pub vector: Option<&'a [f32]>,
}

impl<'a> Text<'a> {
    /// A text to be embedded.
    pub fn new(text: &'a str) -> Self {
        Self { text, vector: None }
    }

    /// The text's place in a corpus. Spacing, letter case and how accents are encoded do not change it, so a file
    /// that was saved another way gets the same topics.
    fn rank(&self) -> Key {
        let spaced = self.text.split_whitespace().collect::<Vec<_>>().join(" ");
        key_of(blake3::Hasher::new().update(whyclust_words::term(&spaced).as_bytes()))
    }

    pub(crate) fn key(&self) -> Key {
        let mut hasher = blake3::Hasher::new();
        hasher.update(self.text.as_bytes());
        if let Some(vector) = self.vector {
            hasher.update(&vector.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>());
        }
        key_of(&hasher)
    }
}

/// The rows of an input, and the distinct texts among them.
///
/// Distinct texts are ordered by hash. So nothing depends on the order of the rows, and the first so many texts
/// are a fair sample.
#[derive(Debug)]
pub struct Corpus<'a> {
    pub(crate) texts: Vec<Text<'a>>,
    pub(crate) copies: Vec<usize>,
    pub(crate) first_rows: Vec<usize>,
    text_of_row: Vec<Option<usize>>,
}

impl<'a> Corpus<'a> {
    /// Takes a text for each row, or `None` for a row that has none.
    pub fn new(rows: impl IntoIterator<Item = Option<Text<'a>>>) -> Result<Self> {
        let rows: Vec<Option<Text>> = rows.into_iter().collect();
        let usable =
            |vector: &[f32]| vector.iter().all(|v| v.is_finite()) && vector.iter().any(|&v| v != 0.0);
        if let Some(row) =
            rows.iter().position(|row| row.and_then(|text| text.vector).is_some_and(|v| !usable(v)))
        {
            return Err(Error::Invalid(format!(
                "the vector of row {row} is zero or holds NaN or infinity; give every row with a text a real vector"
            )));
        }
        let keys = |(row, text): (usize, &Option<Text>)| text.map(|text| ((text.rank(), text.key()), row));
        let mut keyed: Vec<((Key, Key), usize)> = rows.par_iter().enumerate().filter_map(keys).collect();
        keyed.par_sort_unstable();
        let mut groups: Vec<_> = keyed.chunk_by(|a, b| a.0 == b.0).collect();
        groups.sort_by_key(|group| Reverse(group.len() >= MANY_COPIES));
        let mut text_of_row = vec![None; rows.len()];
        for (text, group) in groups.iter().enumerate() {
            group.iter().for_each(|&(_, row)| text_of_row[row] = Some(text));
        }
        let first_rows: Vec<usize> = groups.iter().map(|group| group[0].1).collect();
        let texts = first_rows.iter().filter_map(|&row| rows[row]).collect();
        Ok(Self { texts, copies: groups.iter().map(|group| group.len()).collect(), first_rows, text_of_row })
    }

    /// Number of rows.
    pub fn rows(&self) -> usize {
        self.text_of_row.len()
    }

    /// Number of distinct texts.
    pub fn distinct(&self) -> usize {
        self.texts.len()
    }

    /// The first row of each distinct text, in the order of their content.
    pub fn first_rows(&self) -> &[usize] {
        &self.first_rows
    }

    /// Which distinct text a row holds.
    pub fn text_of(&self, row: usize) -> Option<usize> {
        self.text_of_row.get(row).copied().flatten()
    }
}
