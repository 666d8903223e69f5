//! Rows to distinct texts.

use std::cmp::Reverse;
use std::sync::Arc;

use rayon::prelude::*;

use crate::words::{Vocabulary, Word, segment};

/// A text with this many copies comes first, so that it is in every sample.
pub const MANY_COPIES: usize = 20;

/// A hash of a text's content.
pub type Key = [u8; 16];

/// The key of what has been hashed.
pub fn key_of(hasher: &blake3::Hasher) -> Key {
    *hasher.finalize().as_bytes().first_chunk().expect("a hash has 32 bytes")
}

/// The row, from 0, whose own vector cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("the vector of row {0} is zero or holds NaN or infinity; give every row with a text a real vector")]
pub struct BadVector(pub usize);

/// One row's text, with the caller's own vector for it if there is one.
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
    pub(crate) fn rank(&self) -> Key {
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

#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub text: Arc<str>,
    pub vector: Option<Arc<[f32]>>,
    pub words: Arc<[Word]>,
    pub key: Key,
    pub copies: usize,
    pub first_row: usize,
    /// The first wave that has it, and its rows in that wave.
    pub debut: (u32, u32),
}

/// What orders texts before their hashes do.
pub(crate) fn precedence((wave, copies): (u32, u32)) -> impl Ord {
    (wave, Reverse(copies as usize >= MANY_COPIES))
}

/// One distinct text of a corpus.
#[derive(Debug, Clone, Copy)]
pub struct Distinct<'a> {
    /// The text.
    pub text: &'a str,
    /// The caller's own vector for it.
    pub vector: Option<&'a [f32]>,
    /// Its words.
    pub words: &'a [Word],
    /// The hash of the text and its vector.
    pub key: Key,
    /// The rows that hold it.
    pub copies: usize,
    /// The first of them.
    pub first_row: usize,
    vocabulary: &'a Vocabulary,
}

impl<'a> Distinct<'a> {
    /// The term of each word.
    pub fn terms(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let vocabulary = self.vocabulary;
        self.words.iter().map(move |word| vocabulary.term(word.term))
    }

    /// The terms that say something about a subject. `stop` is [`Vocabulary::stops`].
    pub fn content<'s>(&self, stop: &'s [bool]) -> impl Iterator<Item = &'a str> + use<'a, 's> {
        self.words.iter().zip(self.terms()).filter(|(word, _)| word.is_content(stop)).map(|(_, term)| term)
    }

    /// The words that get scores: none, if it has the caller's own vector.
    pub fn scored(&self) -> &'a [Word] {
        if self.vector.is_some() { &[] } else { self.words }
    }

    /// Where each word lies, in Unicode scalar values.
    pub fn chars(&self) -> impl Iterator<Item = std::ops::Range<usize>> + use<'a> {
        let (text, mut byte, mut char) = (self.text, 0, 0);
        let mut reach = move |to: usize| {
            char += text[std::mem::replace(&mut byte, to)..to].chars().count();
            char
        };
        self.words.iter().map(move |word| reach(word.bytes().start)..reach(word.bytes().end))
    }
}

/// The rows of an input, and the distinct texts among them.
///
/// Distinct texts are ordered by hash. So nothing depends on the order of the rows, and the first so many texts
/// are a fair sample. Those that a later wave of rows brings come after all others, which keep their numbers.
#[derive(Debug, Default)]
pub struct Corpus {
    pub(crate) texts: Vec<Entry>,
    pub(crate) text_of_row: Vec<Option<usize>>,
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
        later: &[usize],
    ) -> Result<Self, BadVector> {
        let rows: Vec<Option<Text>> = rows.into_iter().collect();
        let usable =
            |vector: &[f32]| vector.iter().all(|v| v.is_finite()) && vector.iter().any(|&v| v != 0.0);
        if let Some(row) =
            rows.iter().position(|row| row.and_then(|text| text.vector).is_some_and(|v| !usable(v)))
        {
            return Err(BadVector(row));
        }
        let keys = |(row, text): (usize, &Option<Text>)| text.map(|text| ((text.rank(), text.key()), row));
        let mut keyed: Vec<((Key, Key), usize)> = rows.par_iter().enumerate().filter_map(keys).collect();
        keyed.par_sort_unstable();
        let mut groups: Vec<_> = keyed.chunk_by(|a, b| a.0 == b.0).collect();
        let debut = |group: &[(_, usize)]| {
            let wave = later.partition_point(|&first| first <= group[0].1);
            (
                wave as u32,
                group.partition_point(|(_, row)| later.get(wave).is_none_or(|next| row < next)) as u32,
            )
        };
        groups.sort_by_key(|group| precedence(debut(group)));
        let mut vocabulary = Vocabulary::default();
        let mut corpus = Self { text_of_row: vec![None; rows.len()], ..Self::default() };
        for block in groups.chunks(4096) {
            let text = |group: &[(_, usize)]| rows[group[0].1].expect("only rows with a text have a key");
            let words: Vec<_> = block.par_iter().map(|group| segment(text(group).text)).collect();
            for (group, words) in block.iter().zip(words) {
                group.iter().for_each(|&(_, row)| corpus.text_of_row[row] = Some(corpus.texts.len()));
                let numbered = |(word, term): (Word, String)| word.with_term(vocabulary.add(&term));
                let (Text { text, vector }, ((_, key), first_row)) = (text(group), group[0]);
                let (text, vector, words) =
                    (text.into(), vector.map(Arc::from), words.into_iter().map(numbered).collect());
                corpus.texts.push(Entry {
                    text,
                    vector,
                    words,
                    key,
                    copies: group.len(),
                    first_row,
                    debut: debut(group),
                });
            }
        }
        Ok(Self { vocabulary: vocabulary.into(), ..corpus })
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

    /// One distinct text.
    pub fn text(&self, text: usize) -> Distinct<'_> {
        let Entry { ref text, ref vector, ref words, key, copies, first_row, .. } = self.texts[text];
        Distinct {
            text,
            vector: vector.as_deref(),
            words,
            key,
            copies,
            first_row,
            vocabulary: &self.vocabulary,
        }
    }

    /// The distinct texts, in order.
    pub fn texts(&self) -> impl ExactSizeIterator<Item = Distinct<'_>> {
        (0..self.distinct()).map(|text| self.text(text))
    }

    /// The distinct texts that each wave brought. A wave that brought none is left out.
    pub fn waves(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.texts
            .chunk_by(|a, b| a.debut.0 == b.debut.0)
            .scan(0, |end, wave| Some(std::mem::replace(end, *end + wave.len())..*end))
    }

    /// The text of each row.
    pub fn by_row(&self) -> impl Iterator<Item = Option<Distinct<'_>>> {
        self.text_of_row.iter().map(|text| text.map(|text| self.text(text)))
    }

    /// Which distinct text a row holds.
    pub fn text_of(&self, row: usize) -> Option<usize> {
        self.text_of_row.get(row).copied().flatten()
    }

    /// The terms of all words.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }
}
