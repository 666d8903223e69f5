//! The rows of an input, one at a time.

use crate::choose;
use crate::error::Result;
use crate::lookup::Heading;
use crate::note::{Note, Notes};
use crate::options::Options;
use crate::raw_table::RawTable;
use crate::record::{Context, Record};
use crate::row::{NoText, Row};
use crate::source::Source;
use crate::stack::{Stack, Stacker};
use crate::types::{Collector, Types};

/// The rows of an input, in order. It ends after its first error.
pub struct Reader {
    raw: RawTable,
    options: Options,
    notes: Notes,
    stacker: Option<Stacker>,
    /// What is left of the last record, if it was stacked.
    stacked: Box<dyn Iterator<Item = Record> + Send>,
    /// The columns of the rows, which are not those of the input if it is stacked.
    names: Vec<String>,
    headings: Vec<Heading>,
    /// How many of the input's columns `names` accounts for.
    input_width: usize,
    text_columns: Vec<usize>,
    /// The input's columns that have a role.
    used: Vec<usize>,
    types: Collector,
    records_read: usize,
    rows_read: usize,
    /// The place in the file of the last row, as a spreadsheet would number it.
    pub(crate) row_number: usize,
}

impl Reader {
    /// Opens a source, and decides on its format, header and text column.
    pub fn open(source: &Source, options: &Options) -> Result<Self> {
        let context = Context { options: options.clone(), notes: Notes::default() };
        let raw = RawTable::open(source, &context)?;
        let chosen = choose::text(&raw, &context)?;
        Ok(Self::new(raw, chosen, context))
    }

    /// With no columns chosen, no row has a text.
    pub(crate) fn new(mut raw: RawTable, chosen: Vec<usize>, context: Context) -> Self {
        let Context { options, notes } = context;
        let lookup = raw.columns.lookup();
        let mut used: Vec<usize> = options.exclude.iter().filter_map(|name| lookup.get(name)).collect();
        used.extend(&chosen);
        let stacker =
            (options.stack && !chosen.is_empty()).then(|| Stacker::new(&mut raw.columns, chosen.clone()));
        let text_columns = match &stacker {
            Some(stacker) => vec![stacker.text_column()],
            None => chosen,
        };
        let mut reader = Self {
            text_columns,
            raw,
            options,
            notes,
            stacker,
            stacked: Box::new(std::iter::empty()),
            names: Vec::new(),
            headings: Vec::new(),
            input_width: 0,
            used,
            types: Collector::default(),
            records_read: 0,
            rows_read: 0,
            row_number: 0,
        };
        reader.name_columns();
        reader
    }

    /// The names of the columns: unique, and none empty. Later rows may add to them.
    pub fn columns(&self) -> &[String] {
        &self.names
    }

    /// More about each of the columns.
    pub fn headings(&self) -> &[Heading] {
        &self.headings
    }

    /// The names of the columns that make the text.
    pub fn text_columns(&self) -> Vec<String> {
        self.text_columns.iter().map(|&column| self.names[column].clone()).collect()
    }

    /// How the rows were stacked, if they were.
    pub fn stack(&self) -> Option<&Stack> {
        self.stacker.as_ref().map(|stacker| &stacker.stack)
    }

    /// The types of the cells of the rows that have been read.
    pub fn types(&self) -> &Types {
        &self.types.types
    }

    /// Notes for the user on what was decided. Later rows may add to them.
    pub fn notes(&self) -> Vec<Note> {
        self.notes.all()
    }

    /// Whether the input is an xlsx, xls or ods workbook.
    pub fn is_workbook(&self) -> bool {
        self.raw.is_workbook
    }

    /// The name of the workbook's sheet, or of the archive's table, that is read.
    pub fn sheet(&self) -> Option<&str> {
        self.raw.sheet.as_deref()
    }

    /// Takes over the columns that the input has gained.
    fn name_columns(&mut self) {
        let columns = &self.raw.columns;
        let mut names = columns.names[self.input_width..].to_vec();
        let mut headings = columns.headings[self.input_width..].to_vec();
        // The boxes are among the first columns, and later ones are only appended.
        if self.input_width == 0
            && let Some(stacker) = &self.stacker
        {
            names = stacker.lay_out(names, stacker.names.clone());
            headings = stacker.lay_out(headings, Default::default());
        }
        self.names.extend(names);
        self.headings.extend(headings);
        self.input_width = columns.names.len();
    }

    fn next_record(&mut self) -> Result<Option<Record>> {
        if let Some(record) = self.stacked.next() {
            return Ok(Some(record));
        }
        let Some(mut record) = self.raw.next()? else { return Ok(None) };
        if let Some(column) = record.unreadable.iter().find(|column| self.has_role(&column.name)) {
            return Err(column.to_error());
        }
        self.name_columns();
        record.cells.resize(self.input_width, String::new());
        let source_row = self.records_read;
        self.records_read += 1;
        self.row_number = record.number.unwrap_or(self.row_number + 1);
        let Some(stacker) = &self.stacker else { return Ok(Some(record)) };
        self.stacked = Box::new(stacker.split(source_row, record));
        Ok(self.stacked.next())
    }

    fn has_role(&self, name: &str) -> bool {
        self.used.iter().any(|&column| self.raw.columns.names[column] == name)
    }

    fn next_row(&mut self) -> Result<Option<Row>> {
        let Some(Record { cells, cell_types, is_notice, .. }) = self.next_record()? else { return Ok(None) };
        self.types.add(self.rows_read, &cells, &cell_types);
        let mut row = Row::new(self.row_number, cells, &self.text_columns, &self.options)?;
        if is_notice && row.text.is_ok() {
            row.text = Err(NoText::Placeholder);
        }
        self.rows_read += 1;
        Ok(Some(row))
    }
}

impl Iterator for Reader {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        let row = self.next_row();
        if row.is_err() {
            self.raw.end();
            self.stacked = Box::new(std::iter::empty());
        }
        row.transpose()
    }
}
