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
    /// A table of named columns of one length. The first is the text.
    pub fn from_columns(columns: Vec<(String, Vec<String>)>) -> Result<Self> {
        let count = columns.first().map_or(0, |(_, cells)| cells.len());
        if let Some((name, cells)) = columns.iter().find(|(_, cells)| cells.len() != count) {
            return Err(Error::Uneven { column: name.clone(), cells: cells.len(), rows: count });
        }
        if count > ROWS {
            return Err(Error::Limit { what: "the table".into(), limit: format!("{ROWS} rows") });
        }
        let (columns, mut cells): (Vec<String>, Vec<_>) =
            columns.into_iter().map(|(name, cells)| (name, cells.into_iter())).unzip();
        let row = |row| Row::new(row, cells.iter_mut().filter_map(Iterator::next).collect(), &[0]);
        let (rows, text_columns) =
            ((0..count).map(row).collect::<Result<_>>()?, columns.iter().take(1).cloned().collect());
        Ok(Self { columns, rows, text_columns, notes: Vec::new(), is_workbook: false })
    }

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
