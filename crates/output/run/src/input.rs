//! The rows that a run is fitted to.

use ndarray::Array2;
use whyclust::{Corpus, Text};
use whyclust_corpus::{NoText, Table};

use crate::error::{Error, Result};

/// A table, with the user's own vectors if there are any.
#[derive(Debug)]
pub struct Input {
    pub(crate) table: Table,
    pub(crate) vectors: Option<Array2<f32>>,
}

/// Checks that there is a vector for each row, and stores them by rows.
pub fn check_vectors(vectors: Array2<f32>, rows: usize) -> Result<Array2<f32>> {
    if vectors.nrows() != rows {
        return Err(Error::VectorCount { vectors: vectors.nrows(), rows });
    }
    Ok(if vectors.is_standard_layout() { vectors } else { vectors.as_standard_layout().into_owned() })
}

/// A text that the user has typed, unless it is blank or a placeholder.
pub fn new_text(text: &str) -> Result<Text<'_>> {
    if NoText::of(text).is_some() { Err(Error::NothingToExplain) } else { Ok(Text::new(text)) }
}

impl Input {
    /// Pairs a table with its vectors.
    pub fn new(table: Table, vectors: Option<Array2<f32>>) -> Result<Self> {
        Ok(Self {
            vectors: vectors.map(|vectors| check_vectors(vectors, table.rows.len())).transpose()?,
            table,
        })
    }

    /// The table, and its texts. `later` has the first row of each wave after the first.
    pub(crate) fn into_corpus(self, later: &[usize]) -> Result<(Table, Corpus)> {
        let vector = |row: usize| self.vectors.as_ref().and_then(|vectors| vectors.row(row).to_slice());
        let rows = self
            .table
            .rows
            .iter()
            .enumerate()
            .map(|(at, row)| Some(Text { text: row.text.as_ref().ok()?, vector: vector(at) }));
        let corpus = Corpus::in_waves(rows, later).map_err(whyclust::Error::from)?;
        Ok((self.table, corpus))
    }

    /// Appends these rows of another input.
    pub(crate) fn append(&mut self, other: &Self, rows: &[usize]) -> Result<()> {
        use whyclust::features::Error::{NeedsVectors, TakesNoVectors, Width};
        match (&mut self.vectors, &other.vectors) {
            (Some(own), Some(theirs)) => {
                let refusal = Width { wanted: own.ncols(), found: theirs.ncols() };
                rows.iter().try_for_each(|&row| own.push_row(theirs.row(row))).map_err(|_| refusal)?;
            }
            (Some(_), None) => return Err(NeedsVectors.into()),
            (None, Some(_)) => return Err(TakesNoVectors.into()),
            (None, None) => {}
        }
        Ok(self.table.append(&other.table, rows)?)
    }

    pub(crate) fn truncate(&mut self, rows: usize, columns: usize) {
        self.table.truncate(rows, columns);
        self.vectors.iter_mut().for_each(|vectors| vectors.slice_collapse(ndarray::s![..rows, ..]));
    }
}
