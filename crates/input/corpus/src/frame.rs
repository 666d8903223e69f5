//! Records with one cell for each column, and the first of them to look at.

use std::collections::VecDeque;
use std::mem::take;

use crate::columns::{Columns, Label};
use crate::error::{Error, Result};
use crate::record::{self, Context, Opened, Record, Records};
use crate::source::{self, Source};

pub(crate) struct Frame {
    records: Records,
    /// The first records that have not been taken yet.
    pub head: VecDeque<Record>,
    pub columns: Columns,
    /// The names of the columns that make the text, if the format itself says.
    pub text: &'static [&'static str],
    pub is_workbook: bool,
}

impl Frame {
    pub fn open(source: &Source, context: &Context) -> Result<Self> {
        let Opened { mut records, mut labels, positions, text, is_workbook } = source::open(source, context)?;
        let mut head = record::head(&mut records)?;
        labels.extend(head.iter_mut().flat_map(|record| take(&mut record.new_labels)));
        let mut is_used =
            vec![false; head.iter().map(|record| record.cells.len()).fold(labels.len(), usize::max)];
        for (place, cell) in head.iter().flat_map(|record| record.cells.iter().enumerate()) {
            is_used[place] |= !cell.trim().is_empty();
        }
        let mut columns = Columns::new(positions);
        labels.resize_with(is_used.len(), Label::default);
        for (place, (label, is_used)) in labels.into_iter().zip(is_used).enumerate() {
            // A column that the user asked for may be filled only below the head.
            let is_asked_for = context.options.text.contains(&columns.position(place).to_string());
            columns.push(label, is_used || is_asked_for)?;
        }
        if head.is_empty() || columns.names.is_empty() {
            return Err(Error::NoRows { name: source.to_string() });
        }
        if let Some(found) = whyclust_records::table_columns(&columns.names) {
            for (column, alias) in
                [(Some(found.title), "title"), (found.summary, "abstract"), (found.year, "year")]
            {
                if let Some(column) =
                    column.filter(|&column| !columns.names[column].eq_ignore_ascii_case(alias))
                {
                    columns.headings[column].aliases.push(alias.into());
                }
            }
        }
        let head = head.into_iter().map(|record| arrange(&columns, record)).collect();
        Ok(Self { records, head, columns, text, is_workbook })
    }

    pub fn next(&mut self) -> Result<Option<Record>> {
        if let Some(record) = self.head.pop_front() {
            return Ok(Some(record));
        }
        let Some(mut record) = self.records.next().transpose()? else { return Ok(None) };
        take(&mut record.new_labels).into_iter().try_for_each(|label| self.columns.push(label, false))?;
        self.columns.admit(&record.cells)?;
        Ok(Some(arrange(&self.columns, record)))
    }

    /// Gives no more records.
    pub fn end(&mut self) {
        self.head.clear();
        self.records = Box::new(std::iter::empty());
    }
}

/// The cells may end before the columns do: padding the head of a wide, sparse table would take much memory.
fn arrange(columns: &Columns, record: Record) -> Record {
    Record { cells: columns.arrange(record.cells), looks: columns.arrange(record.looks), ..record }
}
