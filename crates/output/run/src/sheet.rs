//! A table on its way into a CSV file or a workbook.

use std::borrow::Cow;
use std::io::Write;

use whyclust_sheets::{Cell, CsvWriter, Mark, PERCENT, Result, Workbook};

/// What a cell holds.
#[derive(Debug, Clone)]
pub enum Value<'a> {
    /// Text.
    Text(Cow<'a, str>),
    /// A number, or nothing.
    Number(Option<f64>),
    /// A share, which may stand out from its neighbours.
    Share(f64, Option<Mark>),
    /// A cell of the input, as text and with its own type.
    Input(&'a str, whyclust_corpus::Value<'a>),
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value<'_> {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<usize> for Value<'_> {
    fn from(count: usize) -> Self {
        Self::Number(Some(count as f64))
    }
}

/// Four decimals, which is plenty for a table.
impl From<Option<f64>> for Value<'_> {
    fn from(number: Option<f64>) -> Self {
        Self::Number(number.map(|number| (number * 1e4).round() / 1e4 + 0.0))
    }
}

impl Value<'_> {
    fn cell(&self, is_typed: bool) -> (Cell<'_>, Option<Mark>) {
        use whyclust_corpus::Value as Own;
        let cell = match *self {
            Self::Text(ref text) => Cell::Text(text),
            Self::Number(number) => number.map_or(Cell::Empty, Cell::Number),
            Self::Share(share, mark) => return (Cell::Formatted((share * 1e4).round() / 1e4, PERCENT), mark),
            Self::Input(_, Own::Number(number, format)) if is_typed => Cell::Formatted(number, format),
            Self::Input(_, Own::Bool(value)) if is_typed => Cell::Bool(value),
            Self::Input(text, _) => Cell::Text(text),
        };
        (cell, None)
    }
}

/// A named table, whose lines are made as they are written.
pub struct Sheet<'a> {
    name: String,
    header: Vec<String>,
    lines: Box<dyn Iterator<Item = Vec<Value<'a>>> + 'a>,
}

impl<'a> Sheet<'a> {
    /// A table.
    pub fn new(
        name: &str,
        header: impl IntoIterator<Item = impl Into<String>>,
        lines: impl IntoIterator<Item = Vec<Value<'a>>> + 'a,
    ) -> Self {
        Self {
            name: name.into(),
            header: header.into_iter().map(Into::into).collect(),
            lines: Box::new(lines.into_iter()),
        }
    }

    /// Writes it as CSV.
    pub fn write_csv(mut self, file: &mut dyn Write) -> std::io::Result<()> {
        let write = || -> Result<()> {
            let mut csv = CsvWriter::new(file);
            csv.row(self.header.iter().map(|name| Cell::Text(name)))?;
            self.lines.try_for_each(|line| csv.row(line.iter().map(|value| value.cell(false).0)))?;
            csv.finish().map(drop)
        };
        write().map_err(std::io::Error::other)
    }

    /// Writes some tables as a workbook.
    pub fn write_xlsx(sheets: impl IntoIterator<Item = Self>, file: &mut dyn Write) -> std::io::Result<()> {
        let bytes = || {
            let mut workbook = Workbook::new();
            for Self { name, header, mut lines } in sheets {
                workbook.sheet(&name, &Vec::from_iter(header.iter().map(String::as_str)))?;
                lines.try_for_each(|line| workbook.marked_row(line.iter().map(|value| value.cell(true))))?;
            }
            workbook.into_bytes()
        };
        file.write_all(&bytes().map_err(std::io::Error::other)?)
    }
}
