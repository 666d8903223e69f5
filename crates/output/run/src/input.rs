//! The rows that a run is fitted to.

use ndarray::Array2;
use whyclust::features::Error::{NeedsVectors, TakesNoVectors, Width};
use whyclust::{Corpus, Row, Text, Wave};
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
        return Err(whyclust_export::Error::VectorCount { vectors: vectors.nrows(), rows }.into());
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
        let vectors = vectors.map(|vectors| check_vectors(vectors, table.rows.len())).transpose()?;
        Ok(Self { table, vectors })
    }

    /// The table, and its texts. `later_waves` has the first row of each wave after the first.
    pub(crate) fn into_corpus(self, later_waves: &[Row]) -> Result<(Table, Corpus)> {
        let texts = self.table.rows.iter().enumerate().map(|(number, row)| {
            let vector = self.vectors.as_ref().and_then(|vectors| vectors.row(number).to_slice());
            Some(Text { text: row.text.as_ref().ok()?, vector })
        });
        let corpus = Corpus::in_waves(texts, later_waves).map_err(whyclust::Error::from)?;
        Ok((self.table, corpus))
    }

    /// Appends these rows of another input.
    pub(crate) fn append(&mut self, other: &Self, rows: &[usize]) -> Result<()> {
        match (&mut self.vectors, &other.vectors) {
            (Some(vectors), Some(more)) => {
                let wanted = vectors.ncols();
                for &row in rows {
                    vectors.push_row(more.row(row)).map_err(|_| Width { wanted, found: more.ncols() })?;
                }
            }
            (Some(_), None) => return Err(NeedsVectors.into()),
            (None, Some(_)) => return Err(TakesNoVectors.into()),
            (None, None) => {}
        }
        Ok(self.table.append(&other.table, rows)?)
    }

    /// Takes out the rows and columns of the last wave.
    pub(crate) fn take_back(&mut self, wave: &Wave) {
        self.table.truncate(wave.first_row.0, wave.columns);
        if let Some(vectors) = &mut self.vectors {
            vectors.slice_collapse(ndarray::s![..wave.first_row.0, ..]);
        }
    }
}
