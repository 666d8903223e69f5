//! A table on its way into a CSV file or a workbook.

use std::borrow::Cow;
use std::io::Write;

use crate::cell::{Cell, Mark, PERCENT};
use crate::delimited::CsvWriter;
use crate::error::Result;
use crate::workbook::Workbook;

/// What a cell holds.
#[derive(Debug, Clone)]
pub enum Value<'a> {
    /// Text.
    Text(Cow<'a, str>),
    /// A number, or nothing.
    Number(Option<f64>),
    /// A number, with the format code that a workbook shows it in.
    Formatted(f64, &'static str),
    /// A share, which may stand out from its neighbours.
    Share(f64, Option<Mark>),
    /// A cell of the input: as text for CSV, and with its own type for a workbook.
    Input(&'a str, Cell<'a>),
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
    pub(crate) fn cell(&self, is_typed: bool) -> (Cell<'_>, Option<Mark>) {
        let cell = match *self {
            Self::Text(ref text) => Cell::Text(text),
            Self::Number(number) => number.map_or(Cell::Empty, Cell::Number),
            Self::Formatted(number, code) => Cell::Formatted(number, code),
            Self::Share(share, mark) => return (Cell::Formatted((share * 1e4).round() / 1e4, PERCENT), mark),
            Self::Input(_, typed) if is_typed => typed,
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
    pub fn write_csv(self, file: &mut dyn Write) -> std::io::Result<()> {
        self.csv_into(file).map_err(std::io::Error::other)
    }

    fn csv_into(self, file: &mut dyn Write) -> Result<()> {
        let mut csv = CsvWriter::new(file);
        csv.row(self.header.iter().map(|name| Cell::Text(name)))?;
        for line in self.lines {
            csv.row(line.iter().map(|value| value.cell(false).0))?;
        }
        csv.finish()?;
        Ok(())
    }

    /// Its header and then its lines, with every cell as text.
    pub fn into_texts(self) -> Vec<Vec<String>> {
        let as_text = |value: Value| match value {
            Value::Text(text) => text.into_owned(),
            Value::Input(text, _) => text.into(),
            Value::Number(None) => String::new(),
            Value::Number(Some(number)) | Value::Formatted(number, _) | Value::Share(number, _) => {
                number.to_string()
            }
        };
        let lines = self.lines.map(|line| line.into_iter().map(as_text).collect());
        std::iter::once(self.header).chain(lines).collect()
    }

    /// Writes some tables as a workbook.
    pub fn write_xlsx(sheets: impl IntoIterator<Item = Self>, file: &mut dyn Write) -> std::io::Result<()> {
        file.write_all(&Self::workbook_of(sheets).map_err(std::io::Error::other)?)
    }

    fn workbook_of(sheets: impl IntoIterator<Item = Self>) -> Result<Vec<u8>> {
        let mut workbook = Workbook::new();
        for sheet in sheets {
            sheet.add_to(&mut workbook)?;
        }
        workbook.into_bytes()
    }

    /// Makes it the next sheet of a workbook.
    pub fn add_to(self, workbook: &mut Workbook) -> Result<()> {
        workbook.sheet(&self.name, &self.header.iter().map(String::as_str).collect::<Vec<_>>())?;
        for line in self.lines {
            workbook.marked_row(line.iter().map(|value| value.cell(true)))?;
        }
        Ok(())
    }
}
