//! An input read whole.

use crate::limits::{Budget, ROWS};
use crate::{Error, Options, Reader, Result, Row, Source, columns};

/// All the rows of an input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Table {
    /// The names of the columns: unique, and none empty.
    pub columns: Vec<String>,
    /// The data rows in order, each with one cell per column.
    pub rows: Vec<Row>,
    /// The names of the columns that make the text.
    pub text_columns: Vec<String>,
    /// One-line notes for the user on what was decided.
    pub notes: Vec<String>,
    /// Whether the input is an xlsx, xls or ods workbook.
    pub is_workbook: bool,
}

impl Table {
    /// The index of a column, given its name in any letter case or its 1-based position.
    pub fn column(&self, name_or_position: &str) -> Result<usize> {
        columns::find(&self.columns, name_or_position)
    }
}

/// Reads all the rows of a source.
pub fn read(source: &Source, options: &Options) -> Result<Table> {
    let _span = tracing::info_span!("read").entered();
    let mut reader = Reader::open(source, options)?;
    let (mut rows, mut budget) = (Vec::new(), Budget::default());
    for row in reader.by_ref() {
        let row = row?;
        budget.spend(row.cells.len(), row.cells.iter().chain(&row.text).map(String::len).sum())?;
        if rows.len() == ROWS {
            return Err(Error::Limit { what: "the table".into(), limit: format!("{ROWS} rows") });
        }
        rows.push(row);
    }
    let columns = reader.columns().to_vec();
    budget.spend(rows.iter().map(|row| columns.len() - row.cells.len()).sum(), 0)?;
    for row in &mut rows {
        row.cells.resize(columns.len(), String::new());
    }
    let (text_columns, notes, is_workbook) = (reader.text_columns(), reader.notes(), reader.is_workbook());
    Ok(Table { columns, rows, text_columns, notes, is_workbook })
}
