//! The rows that a run was fitted to, and the copy of them that it keeps so that it can be edited.

use std::path::Path;

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use whyclust::{Corpus, Text};
use whyclust_corpus::{NoText, Row, Table};

use crate::folder::Staging;
use crate::{Error, Result, json, write_npy};

pub(crate) const ROWS: &str = "state/rows.json";
pub(crate) const VECTORS: &str = "state/vectors.npy";

/// A table, and the user's own vector for each of its rows if there are any.
#[derive(Debug)]
pub struct Input {
    pub(crate) table: Table,
    vectors: Option<Array2<f32>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum SavedText<S> {
    /// The same as this cell.
    Cell(usize),
    Joined(S),
    Empty,
    Blank,
    Placeholder,
}

#[derive(Serialize, Deserialize)]
struct Saved<Names, Rows> {
    columns: Names,
    text_columns: Names,
    rows: Rows,
}

impl Input {
    /// Pairs a table with its vectors.
    pub fn new(table: Table, vectors: Option<Array2<f32>>) -> Result<Self> {
        if let Some(vectors) = vectors.as_ref().filter(|vectors| vectors.nrows() != table.rows.len()) {
            let (vectors, rows) = (vectors.nrows(), table.rows.len());
            return Err(Error::Invalid(format!(
                "there are {vectors} vectors for {rows} rows; --vectors needs one a row"
            )));
        }
        let by_rows = |all: Array2<f32>| {
            if all.is_standard_layout() { all } else { all.as_standard_layout().into_owned() }
        };
        Ok(Self { table, vectors: vectors.map(by_rows) })
    }

    pub(crate) fn corpus(&self) -> Result<Corpus<'_>> {
        let vector = |row: usize| self.vectors.as_ref().and_then(|vectors| vectors.row(row).to_slice());
        let rows = self.table.rows.iter().enumerate();
        Ok(Corpus::new(
            rows.map(|(at, row)| Some(Text { text: row.text.as_ref().ok()?, vector: vector(at) })),
        )?)
    }

    /// The cells of a column, given its name or position.
    pub(crate) fn column(&self, name: &str) -> Result<Vec<&str>> {
        let column = self.table.column(name)?;
        Ok(self.table.rows.iter().map(|row| row.cells[column].trim()).collect())
    }

    pub(crate) fn save(&self, staging: &Staging) -> Result<()> {
        let Table { columns, text_columns, rows, .. } = &self.table;
        let rows = rows.iter().map(|Row { cells, text }| {
            let text = match text {
                Ok(text) => cells
                    .iter()
                    .position(|cell| cell == text)
                    .map_or(SavedText::Joined(text), SavedText::Cell),
                Err(NoText::Empty) => SavedText::Empty,
                Err(NoText::Blank) => SavedText::Blank,
                Err(NoText::Placeholder) => SavedText::Placeholder,
            };
            (cells, text)
        });
        let saved = Saved { columns, text_columns, rows: rows.collect::<Vec<_>>() };
        staging.write(ROWS, |file| json::write_line(file, &saved))?;
        let Some(vectors) = &self.vectors else { return staging.remove(VECTORS) };
        let copy = |row: usize, out: &mut [f32]| vectors.row(row).assign_to(out);
        staging.write(VECTORS, |file| write_npy(file, vectors.dim(), copy))
    }

    pub(crate) fn load(run: &Path) -> Result<Self> {
        type SavedRow = (Vec<String>, SavedText<String>);
        let Saved::<Vec<String>, Vec<SavedRow>> { columns, text_columns, rows } =
            json::read(&run.join(ROWS))?;
        let row = |(cells, text): SavedRow| {
            let text = match text {
                SavedText::Cell(column) => Ok(cells.get(column)?.clone()),
                SavedText::Joined(text) => Ok(text),
                SavedText::Empty => Err(NoText::Empty),
                SavedText::Blank => Err(NoText::Blank),
                SavedText::Placeholder => Err(NoText::Placeholder),
            };
            (cells.len() == columns.len()).then_some(Row { cells, text })
        };
        let rows: Option<Vec<Row>> = rows.into_iter().map(row).collect();
        let rows =
            rows.ok_or_else(|| Error::Damaged(run.join(ROWS), "a row does not match the columns".into()))?;
        let vectors = Some(run.join(VECTORS))
            .filter(|path| path.exists())
            .map(whyclust_corpus::read_vectors)
            .transpose()?;
        Self::new(Table { columns, rows, text_columns, notes: Vec::new(), is_workbook: false }, vectors)
    }
}
