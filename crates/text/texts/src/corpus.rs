//! Rows to distinct texts.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use whyclust_glossary::{Row, TextId};

use crate::text::{Debut, Distinct, Entry, Key, Text};
use crate::words::{Vocabulary, segment};

/// So many texts are worked on in parallel at a time, which bounds the memory of the results that wait to be stored.
pub(crate) const BLOCK: usize = 4096;

/// The row, from 0, whose own vector cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("the vector of row {0} is zero or holds NaN or infinity; give every row with a text a real vector")]
pub struct BadVector(pub Row);

/// A row with the hashes of its text. Sorting these brings the copies of a text together, in the order of their rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct HashedRow {
    rank: Key,
    key: Key,
    row: Row,
}

/// The rows that have a text, sorted.
fn hash_rows(rows: &[Option<Text>]) -> Vec<HashedRow> {
    let hash = |(row, text): (usize, &Option<Text>)| {
        let text = text.as_ref()?;
        Some(HashedRow { rank: text.rank(), key: text.key(), row: Row(row) })
    };
    let mut hashed: Vec<HashedRow> = rows.par_iter().enumerate().filter_map(hash).collect();
    hashed.par_sort_unstable();
    hashed
}

/// When the text of some sorted `copies` first came. `later` has the first row of each wave after the first.
fn debut(copies: &[HashedRow], later: &[Row]) -> Debut {
    let wave = later.partition_point(|&wave_start| wave_start <= copies[0].row);
    let in_wave = match later.get(wave) {
        Some(&next_wave_start) => copies.partition_point(|copy| copy.row < next_wave_start),
        None => copies.len(),
    };
    Debut { wave: wave as u32, copies: in_wave as u32 }
}

/// The rows of an input, and the distinct texts among them.
///
/// Distinct texts are ordered by hash. So nothing depends on the order of the rows, and the first so many texts
/// are a fair sample. Those that a later wave of rows brings come after all others, which keep their ids.
#[derive(Debug, Default)]
pub struct Corpus {
    pub(crate) texts: Vec<Entry>,
    pub(crate) text_of_row: Vec<Option<TextId>>,
    pub(crate) vocabulary: Arc<Vocabulary>,
}

impl Corpus {
    /// Takes a text for each row, or `None` for a row that has none.
    pub fn new<'a>(rows: impl IntoIterator<Item = Option<Text<'a>>>) -> Result<Self, BadVector> {
        Self::in_waves(rows, &[])
    }

    /// The same for rows that came in waves. `later` has the first row of each wave after the first.
    pub fn in_waves<'a>(
        rows: impl IntoIterator<Item = Option<Text<'a>>>,
        later: &[Row],
    ) -> Result<Self, BadVector> {
        let rows: Vec<Option<Text>> = rows.into_iter().collect();
        if let Some(row) = rows.iter().position(|text| text.as_ref().is_some_and(Text::has_bad_vector)) {
            return Err(BadVector(Row(row)));
        }
        let hashed = hash_rows(&rows);
        let mut copies_by_text: Vec<&[HashedRow]> =
            hashed.chunk_by(|a, b| a.rank == b.rank && a.key == b.key).collect();
        copies_by_text.sort_by_key(|copies| debut(copies, later).precedence());

        let text_in = |copies: &[HashedRow]| rows[copies[0].row.0].expect("only rows with a text are hashed");
        let mut texts = Vec::new();
        let mut text_of_row = vec![None; rows.len()];
        let mut vocabulary = Vocabulary::default();
        for block in copies_by_text.chunks(BLOCK) {
            let segmented: Vec<_> = block.par_iter().map(|copies| segment(text_in(copies).text)).collect();
            for (copies, words) in block.iter().zip(segmented) {
                for copy in *copies {
                    text_of_row[copy.row.0] = Some(TextId(texts.len()));
                }
                let Text { text, vector, asked } = text_in(copies);
                texts.push(Entry {
                    text: text.into(),
                    vector: vector.map(Arc::from),
                    asked,
                    words: words
                        .into_iter()
                        .map(|(word, term)| word.with_term(vocabulary.add(&term)))
                        .collect(),
                    key: copies[0].key,
                    copies: copies.len(),
                    first_row: copies[0].row,
                    debut: debut(copies, later),
                });
            }
        }
        Ok(Self { texts, text_of_row, vocabulary: vocabulary.into() })
    }

    /// A row for each of these texts.
    pub fn from_texts(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let texts: Vec<_> = texts.into_iter().collect();
        Self::new(texts.iter().map(|text| Some(Text::new(text.as_ref())))).expect("there are no vectors")
    }

    /// Number of rows.
    pub fn rows(&self) -> usize {
        self.text_of_row.len()
    }

    /// Number of distinct texts.
    pub fn distinct(&self) -> usize {
        self.texts.len()
    }

    /// The ids of the distinct texts, in order.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = TextId> + DoubleEndedIterator + Clone + use<> {
        TextId::first(self.distinct())
    }

    /// One distinct text.
    pub fn text(&self, text: TextId) -> Distinct<'_> {
        self.texts[text.0].view(&self.vocabulary)
    }

    /// The distinct texts, in order.
    pub fn texts(&self) -> impl ExactSizeIterator<Item = Distinct<'_>> {
        self.ids().map(|text| self.text(text))
    }

    /// The distinct texts that each wave brought. A wave that brought none is left out.
    pub fn waves(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        self.texts.chunk_by(|a, b| a.debut.wave == b.debut.wave).map(move |wave| {
            let start = end;
            end += wave.len();
            start..end
        })
    }

    /// The number of rows that hold a text in the first wave that has it.
    pub fn copies_at_debut(&self, text: TextId) -> usize {
        self.texts[text.0].debut.copies as usize
    }

    /// The text of each row.
    pub fn by_row(&self) -> impl Iterator<Item = Option<Distinct<'_>>> {
        self.text_of_row.iter().map(|text| text.map(|text| self.text(text)))
    }

    /// Which distinct text a row holds.
    pub fn text_of(&self, row: Row) -> Option<TextId> {
        self.text_of_row.get(row.0).copied().flatten()
    }

    /// Which distinct text each row holds.
    pub fn text_ids_by_row(&self) -> &[Option<TextId>] {
        &self.text_of_row
    }

    /// The terms of all words.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }
}
