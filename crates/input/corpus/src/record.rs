//! What every format is given, and what it gives back.

use std::sync::Arc;

use crate::columns::Label;
use crate::error::{Error, Result};
use crate::inert::quoted;
use crate::note::Notes;
use crate::options::Options;
use crate::types::{CellType, Kind};

/// What the user said, and where to leave notes for them.
#[derive(Clone, Default)]
pub(crate) struct Context {
    pub options: Options,
    pub notes: Notes,
}

/// One cell, with its type unless it is text.
#[derive(Default)]
pub(crate) struct Cell {
    pub text: String,
    pub cell_type: Option<CellType>,
}

impl Cell {
    pub fn plain(text: String) -> Self {
        Self { text, cell_type: None }
    }

    pub fn typed(text: String, kind: Kind, format: Option<Arc<str>>) -> Self {
        Self { text, cell_type: Some(CellType { kind, format }) }
    }
}

/// A column that is left empty because its data is damaged or of an unknown kind.
pub(crate) struct UnreadableColumn {
    pub name: String,
    pub cause: String,
}

impl UnreadableColumn {
    pub fn to_error(&self) -> Error {
        Error::UnreadableColumn { name: quoted(&self.name), cause: self.cause.clone() }
    }
}

/// The cells of one record.
#[derive(Default)]
pub(crate) struct Record {
    pub cells: Vec<String>,
    /// Its row in a sheet or a delimited file, from 1. Other records follow on from the last.
    pub number: Option<usize>,
    /// The type of each cell that is no text. It may end before the cells do.
    pub cell_types: Vec<Option<CellType>>,
    /// The columns that first appear with this record.
    pub new_labels: Vec<Label>,
    /// A program wrote the text of this record, not a person.
    pub is_notice: bool,
    /// The columns that cannot be read from here on.
    pub unreadable: Vec<UnreadableColumn>,
}

impl From<Vec<String>> for Record {
    fn from(cells: Vec<String>) -> Self {
        Self { cells, ..Self::default() }
    }
}

impl FromIterator<Cell> for Record {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let (cells, cell_types) = cells.into_iter().map(|cell| (cell.text, cell.cell_type)).unzip();
        Self { cells, cell_types, ..Self::default() }
    }
}

impl Record {
    /// Sets the cell at a place, with empty ones before it if need be.
    pub fn put(&mut self, place: usize, cell: Cell) {
        self.cells.resize(self.cells.len().max(place + 1), String::new());
        self.cells[place] = cell.text;
        if cell.cell_type.is_some() {
            self.cell_types.resize(self.cell_types.len().max(place + 1), None);
            self.cell_types[place] = cell.cell_type;
        }
    }

    /// Roughly the memory of its cells.
    pub fn bytes(&self) -> usize {
        self.cells.iter().map(|cell| size_of::<String>() + cell.len()).sum()
    }
}

pub(crate) type Records = Box<dyn Iterator<Item = Result<Record>> + Send>;

/// The first records, on which the header and the text column are decided.
pub(crate) fn head(records: &mut Records) -> Result<Vec<Record>> {
    const HEAD_RECORDS: usize = 5_000;
    const HEAD_BYTES: usize = 8 << 20;
    // However large they are, these hold a survey's header and one row of data.
    const FEWEST_RECORDS: usize = 4;
    let mut head = Vec::new();
    let mut bytes = 0;
    while head.len() < HEAD_RECORDS
        && (bytes < HEAD_BYTES || head.len() < FEWEST_RECORDS)
        && let Some(record) = records.next().transpose()?
    {
        bytes += record.bytes();
        head.push(record);
    }
    Ok(head)
}

/// The rows of data in an input, and what it says of their columns.
pub(crate) struct Opened {
    pub records: Records,
    /// The columns that are known before the first record.
    pub labels: Vec<Label>,
    /// The input's 1-based position for each cell of a record, if the format leaves out its empty columns.
    pub positions: Vec<usize>,
    /// The names of the columns that make the text, if the format itself says.
    pub text: &'static [&'static str],
    pub is_workbook: bool,
    /// The name of the workbook's sheet, or of the archive's table.
    pub sheet: Option<String>,
}

impl Opened {
    pub fn new(records: impl Iterator<Item = Result<Record>> + Send + 'static, labels: Vec<Label>) -> Self {
        Self {
            records: Box::new(records),
            labels,
            positions: Vec::new(),
            text: &[],
            is_workbook: false,
            sheet: None,
        }
    }

    /// For a format that always has the same columns.
    pub fn fixed(
        records: impl Iterator<Item = Result<Record>> + Send + 'static,
        names: &[&str],
        text: &'static [&'static str],
    ) -> Self {
        Self { text, ..Self::new(records, names.iter().map(|&name| Label::from(name)).collect()) }
    }
}
