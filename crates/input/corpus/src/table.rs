//! An input read whole.

use std::collections::BTreeSet;

use crate::error::{Error, Result};
use crate::fillers;
use crate::limits::{Budget, check_rows};
use crate::lookup::{Heading, Lookup};
use crate::note::{Note, NoteKind};
use crate::options::Options;
use crate::reader::Reader;
use crate::row::{Row, text_of};
use crate::source::Source;
use crate::stack::Stack;
use crate::types::{Types, Value};

/// All the rows of an input.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Table {
    /// The names of the columns: unique, and none empty.
    pub columns: Vec<String>,
    /// More about each column, to be saved with the table. It is empty if the table came from no file.
    pub headings: Vec<Heading>,
    /// The data rows in order, each with one cell per column.
    pub rows: Vec<Row>,
    /// Each row's place in its file, from 1, as a spreadsheet shows it. It is empty if the table was not just read from one.
    pub row_numbers: Vec<usize>,
    /// The names of the columns that make the text.
    pub text_columns: Vec<String>,
    /// One-line notes for the user on what was decided.
    pub notes: Vec<Note>,
    /// Which cells were numbers, dates or booleans, to be saved with the table.
    pub types: Types,
    /// How the rows were stacked, if they were, to be saved with the table.
    pub stack: Option<Stack>,
    /// Whether the input is an xlsx, xls or ods workbook.
    pub is_workbook: bool,
    /// The name of the workbook's sheet, or of the archive's table, that was read.
    pub sheet: Option<String>,
    /// Hashes of the phrases that a tool wrote for missing answers, with those that the options gave.
    pub fillers: BTreeSet<u64>,
}

impl Table {
    /// A table of named columns of one length. The first is the text.
    pub fn from_columns(columns: Vec<(String, Vec<String>)>) -> Result<Self> {
        Self::from_columns_with(columns, &Options::default())
    }

    /// The same, with what the options say of fillers and lists.
    pub fn from_columns_with(columns: Vec<(String, Vec<String>)>, options: &Options) -> Result<Self> {
        let count = columns.first().map_or(0, |(_, cells)| cells.len());
        if let Some((name, cells)) = columns.iter().find(|(_, cells)| cells.len() != count) {
            return Err(Error::Uneven { column: name.clone(), cells: cells.len(), rows: count });
        }
        check_rows(count)?;
        let (names, mut cells_by_column): (Vec<String>, Vec<_>) =
            columns.into_iter().map(|(name, cells)| (name, cells.into_iter())).unzip();
        let mut rows = Vec::with_capacity(count);
        for row in 0..count {
            let cells = cells_by_column.iter_mut().filter_map(Iterator::next).collect();
            rows.push(Row::new(row, cells, &[0], options)?);
        }
        let text_columns = names.iter().take(1).cloned().collect();
        Ok(Self { columns: names, rows, text_columns, ..Self::default() }.without_fillers(options))
    }

    /// Finds the fillers, which only all rows together show, and takes them out of the texts.
    fn without_fillers(mut self, options: &Options) -> Self {
        let text_columns = self.text_positions();
        let findings = if options.only_known_fillers {
            fillers::Findings::default()
        } else {
            fillers::find(&self, &text_columns, options)
        };
        self.fillers.clone_from(&options.fillers);
        self.fillers.extend(findings.hashes());
        if self.fillers != options.fillers {
            let options = Options { fillers: self.fillers.clone(), ..options.clone() };
            for row in self.rows.iter_mut().filter(|row| row.text.is_ok()) {
                row.text = text_of(&row.cells, &text_columns, &options);
            }
        }
        self.notes.extend(fillers::notes(&self, &text_columns, options, &findings));
        self
    }

    /// Adds notes on the phrases that look like fillers, to a table that was read with these options and
    /// [`only_known_fillers`](Options::only_known_fillers). No text changes.
    pub fn note_unknown_fillers(&mut self, options: &Options) {
        let text_columns = self.text_positions();
        let findings = fillers::find(self, &text_columns, options);
        self.notes.retain(|note| note.kind() != NoteKind::Filler);
        self.notes.extend(fillers::notes(self, &text_columns, options, &findings));
    }

    fn text_positions(&self) -> Vec<usize> {
        let position = |name: &String| self.columns.iter().position(|column| column == name);
        self.text_columns.iter().filter_map(position).collect()
    }

    /// The index of a column, given its name in any letter case, its question, or its 1-based position in the input.
    pub fn column(&self, name_or_position: &str) -> Result<usize> {
        Lookup { names: &self.columns, headings: &self.headings }.find(name_or_position)
    }

    /// A cell with the type and the format that it had in the input.
    pub fn value(&self, row: usize, column: usize) -> Value<'_> {
        self.types.value(row, column, &self.rows[row].cells[column])
    }

    /// The input's data row, from 0, and the name of the box that a row came from, if the table is stacked.
    pub fn origin(&self, row: usize) -> Option<(usize, &str)> {
        self.stack.as_ref()?.origin(&self.rows.get(row)?.cells)
    }
}

/// Reads all the rows of a source.
pub fn read(source: &Source, options: &Options) -> Result<Table> {
    let _span = tracing::info_span!("read").entered();
    collect(Reader::open(source, options)?, None, options)
}

/// A table of the reader's rows, or of only the first so many.
pub(crate) fn collect(mut reader: Reader, most_rows: Option<usize>, options: &Options) -> Result<Table> {
    let mut rows = Vec::new();
    let mut row_numbers = Vec::new();
    let mut budget = Budget::default();
    while most_rows.is_none_or(|most| rows.len() < most)
        && let Some(row) = reader.next().transpose()?
    {
        let bytes = row.cells.iter().chain(&row.text).map(String::len).sum();
        budget.spend(row.cells.len(), bytes)?;
        check_rows(rows.len() + 1)?;
        rows.push(row);
        row_numbers.push(reader.row_number);
    }
    let columns = reader.columns().to_vec();
    // Early rows lack the columns that later rows brought.
    let missing_cells = rows.iter().map(|row| columns.len() - row.cells.len()).sum();
    budget.spend(missing_cells, 0)?;
    for row in &mut rows {
        row.cells.resize(columns.len(), String::new());
    }
    let table = Table {
        columns,
        headings: reader.headings().to_vec(),
        rows,
        row_numbers,
        text_columns: reader.text_columns(),
        notes: reader.notes(),
        types: reader.types().clone(),
        stack: reader.stack().cloned(),
        is_workbook: reader.is_workbook(),
        sheet: reader.sheet().map(String::from),
        fillers: BTreeSet::new(),
    };
    Ok(table.without_fillers(options))
}
