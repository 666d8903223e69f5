//! A table before its text column is chosen: its columns, its first records to look at, and the rest to come.

use std::collections::VecDeque;
use std::mem::take;

use crate::columns::{Columns, Label};
use crate::error::{Error, Result};
use crate::options::Options;
use crate::record::{self, Context, Opened, Record, Records};
use crate::source::{self, Source};

pub(crate) struct RawTable {
    records: Records,
    /// The first records that have not been taken yet.
    pub head: VecDeque<Record>,
    pub columns: Columns,
    /// The names of the columns that make the text, if the format itself says.
    pub text: &'static [&'static str],
    pub is_workbook: bool,
    pub sheet: Option<String>,
}

impl RawTable {
    pub fn open(source: &Source, context: &Context) -> Result<Self> {
        let Opened { mut records, mut labels, positions, text, is_workbook, sheet } =
            source::open(source, context)?;
        let mut head = record::head(&mut records)?;
        for record in &mut head {
            labels.append(&mut record.new_labels);
        }
        let mut columns = columns_of(&head, labels, positions, &context.options)?;
        if head.is_empty() || columns.names.is_empty() {
            return Err(Error::NoRows { name: source.to_string() });
        }
        add_literature_aliases(&mut columns);
        let head = head.into_iter().map(|record| arrange(&columns, record)).collect();
        Ok(Self { records, head, columns, text, is_workbook, sheet })
    }

    pub fn next(&mut self) -> Result<Option<Record>> {
        if let Some(record) = self.head.pop_front() {
            return Ok(Some(record));
        }
        let Some(mut record) = self.records.next().transpose()? else { return Ok(None) };
        for label in take(&mut record.new_labels) {
            self.columns.push(label, false)?;
        }
        self.columns.admit(&record.cells)?;
        Ok(Some(arrange(&self.columns, record)))
    }

    /// Gives no more records.
    pub fn end(&mut self) {
        self.head.clear();
        self.records = Box::new(std::iter::empty());
    }
}

/// The columns that have a name, are filled in the head, or were asked for.
fn columns_of(
    head: &[Record],
    mut labels: Vec<Label>,
    positions: Vec<usize>,
    options: &Options,
) -> Result<Columns> {
    let width = head.iter().map(|record| record.cells.len()).fold(labels.len(), usize::max);
    let mut is_filled = vec![false; width];
    for record in head {
        for (place, cell) in record.cells.iter().enumerate() {
            is_filled[place] |= !cell.trim().is_empty();
        }
    }
    labels.resize_with(width, Label::default);

    let mut columns = Columns::new(positions);
    for (place, label) in labels.into_iter().enumerate() {
        // A column that the user asked for may be filled only below the head.
        let is_asked_for = options.text.contains(&columns.position(place).to_string());
        columns.push(label, is_filled[place] || is_asked_for)?;
    }
    Ok(columns)
}

/// In a table of publications, lets the main fields answer to their usual names, whatever the database calls them.
fn add_literature_aliases(columns: &mut Columns) {
    let Some(fields) = whyclust_records::table_columns(&columns.names) else { return };
    for (column, alias) in
        [(Some(fields.title), "title"), (fields.summary, "abstract"), (fields.year, "year")]
    {
        if let Some(column) = column
            && !columns.names[column].eq_ignore_ascii_case(alias)
        {
            columns.headings[column].aliases.push(alias.into());
        }
    }
}

/// The cells may end before the columns do: padding the head of a wide, sparse table would take much memory.
fn arrange(columns: &Columns, record: Record) -> Record {
    Record { cells: columns.arrange(record.cells), cell_types: columns.arrange(record.cell_types), ..record }
}
