//! The rows of an input, one at a time.

use crate::choose;
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::inert::quoted;
use crate::lookup::Heading;
use crate::note::{Note, Notes};
use crate::options::Options;
use crate::record::{Context, Record};
use crate::row::{NoText, Row};
use crate::source::Source;
use crate::stack::{Stack, Stacker};
use crate::types::{Collector, Types};

/// The rows of an input, in order. It ends after its first error.
pub struct Reader {
    frame: Frame,
    notes: Notes,
    stacker: Option<Stacker>,
    /// What is left of the last record, if it was stacked.
    stacked: Box<dyn Iterator<Item = Record> + Send>,
    /// The columns of the rows, and how many columns the input had when they were laid out.
    names: Vec<String>,
    headings: Vec<Heading>,
    width: usize,
    text_columns: Vec<usize>,
    /// The input's columns that have a role.
    used: Vec<usize>,
    types: Collector,
    records: usize,
    rows: usize,
}

impl Reader {
    /// Opens a source, and decides on its format, header and text column.
    pub fn open(source: &Source, options: &Options) -> Result<Self> {
        let context = Context { options: options.clone(), notes: Notes::default() };
        let frame = Frame::open(source, &context)?;
        let chosen = choose::text(&frame, &context)?;
        Ok(Self::new(frame, chosen, context))
    }

    /// With no columns chosen, no row has a text.
    pub(crate) fn new(mut frame: Frame, chosen: Vec<usize>, Context { options, notes }: Context) -> Self {
        let roles = options.exclude.iter().filter_map(|name| frame.columns.lookup().get(name));
        let used = roles.chain(chosen.clone()).collect();
        let stacker =
            (options.stack && !chosen.is_empty()).then(|| Stacker::new(&mut frame.columns, chosen.clone()));
        let mut reader = Self {
            text_columns: stacker.as_ref().map_or(chosen, |stacker| vec![stacker.stack.column + 2]),
            frame,
            notes,
            stacker,
            stacked: Box::new(std::iter::empty()),
            names: Vec::new(),
            headings: Vec::new(),
            width: 0,
            used,
            types: Collector::default(),
            records: 0,
            rows: 0,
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
        self.frame.is_workbook
    }

    /// Takes over the columns that the input has gained.
    fn name_columns(&mut self) {
        let columns = &self.frame.columns;
        let (mut names, mut headings) =
            (columns.names[self.width..].to_vec(), columns.headings[self.width..].to_vec());
        if let Some(stacker) = self.stacker.as_ref().filter(|_| self.width == 0) {
            names = stacker.lay_out(names, stacker.names.clone());
            headings = stacker.lay_out(headings, Default::default());
        }
        self.names.extend(names);
        self.headings.extend(headings);
        self.width = columns.names.len();
    }

    fn next_record(&mut self) -> Result<Option<Record>> {
        if let Some(record) = self.stacked.next() {
            return Ok(Some(record));
        }
        let Some(mut record) = self.frame.next()? else { return Ok(None) };
        let is_used = |name: &str| self.used.iter().any(|&column| self.frame.columns.names[column] == name);
        if let Some((name, cause)) = record.unreadable.iter().find(|(name, _)| is_used(name)) {
            return Err(Error::UnreadableColumn { name: quoted(name), cause: cause.clone() });
        }
        self.name_columns();
        record.cells.resize(self.width, String::new());
        self.records += 1;
        let Some(stacker) = &self.stacker else { return Ok(Some(record)) };
        self.stacked = Box::new(stacker.split(self.records - 1, record));
        Ok(self.stacked.next())
    }

    fn next_row(&mut self) -> Result<Option<Row>> {
        let Some(Record { cells, looks, is_notice, .. }) = self.next_record()? else { return Ok(None) };
        self.types.add(self.rows, &cells, &looks);
        let mut row = Row::new(self.rows, cells, &self.text_columns)?;
        if is_notice && row.text.is_ok() {
            row.text = Err(NoText::Placeholder);
        }
        self.rows += 1;
        Ok(Some(row))
    }
}

impl Iterator for Reader {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        let row = self.next_row();
        if row.is_err() {
            self.frame.end();
            self.stacked = Box::new(std::iter::empty());
        }
        row.transpose()
    }
}
