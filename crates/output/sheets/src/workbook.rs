//! xlsx workbooks that hold tables of any size.

use std::path::Path;

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, IntoExcelData, Worksheet, XlsxError};

use crate::cell::{Cell, Mark};
use crate::error::{Error, Result};
use crate::look;

/// Excel's limits. It counts text in UTF-16 units.
const CELL_UNITS: usize = 32_767;
const SHEET_ROWS: usize = 1_048_576;
const NAME_UNITS: usize = 31;

/// The range of column widths, in characters.
const NARROWEST: usize = 8;
const WIDEST: usize = 70;

impl From<XlsxError> for Error {
    fn from(error: XlsxError) -> Self {
        Self::Workbook(error.to_string())
    }
}

/// A workbook with one table a sheet, each under a frozen, bold header with filters.
///
/// Text too long for a cell goes on in added columns at the right, named like `message (continued 1)`.
/// Rows too many for a sheet go on in added sheets, named like `Rows (2)`.
#[derive(Default)]
pub struct Workbook {
    finished: Vec<Worksheet>,
    current: Option<Sheet>,
}

struct Sheet {
    cells: Worksheet,
    name: String,
    header: Vec<String>,
    /// For each added column, the column that it continues and which piece it holds.
    continued: Vec<(usize, usize)>,
    widths: Vec<usize>,
    rows: usize,
}

impl Workbook {
    /// Starts a workbook with no sheets.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts a table on a new sheet. A name that Excel would refuse is adjusted.
    pub fn sheet(&mut self, name: &str, header: &[&str]) -> Result<()> {
        self.start(name.into(), header.iter().map(|&title| title.into()).collect())
    }

    /// Adds a row, with no more cells than the header, to the last sheet.
    pub fn row<'a>(&mut self, cells: impl IntoIterator<Item = Cell<'a>>) -> Result<()> {
        self.marked_row(cells.into_iter().map(|cell| (cell, None)))
    }

    /// Adds a row in which some cells stand out.
    pub fn marked_row<'a>(
        &mut self,
        cells: impl IntoIterator<Item = (Cell<'a>, Option<Mark>)>,
    ) -> Result<()> {
        if let Some(full) = self.current.as_ref().filter(|sheet| sheet.rows == SHEET_ROWS) {
            self.start(full.name.clone(), full.header.clone())?;
        }
        let sheet =
            self.current.as_mut().ok_or_else(|| Error::Workbook("a row came before any sheet".into()))?;
        sheet.push(cells.into_iter().map(|(cell, mark)| match cell {
            Cell::Formatted(_, code) => (cell, look::format(code, mark)),
            _ => (cell, look::format("", mark)),
        }))
    }

    /// Writes the file.
    pub fn save(self, path: impl AsRef<Path>) -> Result<()> {
        // Packed in memory first: the library panics if the disk fills while it writes.
        Ok(std::fs::write(path, self.into_bytes()?)?)
    }

    /// The bytes of the file. The same tables give the same bytes.
    pub fn into_bytes(mut self) -> Result<Vec<u8>> {
        self.finish_sheet()?;
        let mut workbook = rust_xlsxwriter::Workbook::new();
        workbook.set_properties(
            &DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?),
        );
        self.finished.into_iter().for_each(|sheet| workbook.push_worksheet(sheet));
        Ok(workbook.save_to_buffer()?)
    }

    fn start(&mut self, name: String, header: Vec<String>) -> Result<()> {
        self.finish_sheet()?;
        let mut cells = Worksheet::new();
        cells.set_name(self.free_name(&name))?.set_freeze_panes(1, 0)?;
        let widths = vec![0; header.len()];
        let sheet = Sheet { cells, name, header: header.clone(), continued: Vec::new(), widths, rows: 0 };
        self.current.insert(sheet).push(header.iter().map(|title| (Cell::Text(title), Some(bold()))))
    }

    fn finish_sheet(&mut self) -> Result<()> {
        let Some(mut sheet) = self.current.take() else { return Ok(()) };
        for (column, &width) in sheet.widths.iter().enumerate() {
            // The filter's button takes three characters.
            sheet.cells.set_column_width(index(column), (width + 3).clamp(NARROWEST, WIDEST) as f64)?;
        }
        if let Some(last) = sheet.widths.len().checked_sub(1) {
            sheet.cells.autofilter(0, 0, sheet.rows as u32 - 1, index(last))?;
        }
        self.finished.push(sheet.cells);
        Ok(())
    }

    fn free_name(&self, wanted: &str) -> String {
        let clean = wanted.replace(|c: char| c.is_control() || "[]:*?/\\'".contains(c), " ");
        let clean = if clean.trim().is_empty() { "Sheet" } else { clean.trim() };
        let is_taken =
            |name: &str| self.finished.iter().any(|s| s.name().to_lowercase() == name.to_lowercase());
        let (mut name, mut number) = (split(clean, NAME_UNITS).0.to_owned(), 1);
        while is_taken(&name) {
            number += 1;
            let suffix = format!(" ({number})");
            name = format!("{}{suffix}", split(clean, NAME_UNITS - suffix.len()).0);
        }
        name
    }
}

impl Sheet {
    fn push<'a>(&mut self, cells: impl Iterator<Item = (Cell<'a>, Option<Format>)>) -> Result<()> {
        for (column, (cell, format)) in cells.enumerate() {
            if column >= self.header.len() {
                return Err(Error::Workbook("a row has more cells than the header".into()));
            }
            let format = format.as_ref();
            match cell {
                Cell::Text(text) => self.text(column, text, format)?,
                Cell::Number(number) if number.is_finite() => {
                    self.put(self.rows, column, number, 0, format)?
                }
                Cell::Formatted(number, code) if number.is_finite() => {
                    self.put(self.rows, column, number, look::width(number, code), format)?;
                }
                Cell::Bool(value) => self.put(self.rows, column, value, 0, format)?,
                Cell::Number(_) | Cell::Formatted(..) | Cell::Empty => {}
            }
        }
        self.rows += 1;
        Ok(())
    }

    fn text(&mut self, column: usize, mut text: &str, format: Option<&Format>) -> Result<()> {
        let mut number = 0;
        while !text.is_empty() {
            let piece;
            (piece, text) = split(text, CELL_UNITS);
            let target = if number == 0 { column } else { self.continuation(column, number)? };
            self.write(self.rows, target, piece, format)?;
            number += 1;
        }
        Ok(())
    }

    /// The column for a later piece of a column's text, added on first use.
    fn continuation(&mut self, column: usize, number: usize) -> Result<usize> {
        let added = self.continued.iter().position(|&other| other == (column, number));
        let target = self.header.len() + added.unwrap_or(self.continued.len());
        if added.is_none() {
            self.continued.push((column, number));
            self.widths.push(0);
            let title = format!("{} (continued {number})", split(&self.header[column], 200).0);
            self.write(0, target, &title, Some(&bold()))?;
        }
        Ok(target)
    }

    fn write(&mut self, row: usize, column: usize, text: &str, format: Option<&Format>) -> Result<()> {
        let width = text.chars().take(WIDEST).map(|c| if c >= '\u{2e80}' { 2 } else { 1 }).sum();
        self.put(row, column, text, width, format)
    }

    fn put(
        &mut self,
        row: usize,
        column: usize,
        value: impl IntoExcelData,
        width: usize,
        format: Option<&Format>,
    ) -> Result<()> {
        self.widths[column] = self.widths[column].max(width);
        match format {
            Some(format) => self.cells.write_with_format(row as u32, index(column), value, format)?,
            None => self.cells.write(row as u32, index(column), value)?,
        };
        Ok(())
    }
}

fn bold() -> Format {
    Format::new().set_bold()
}

/// An index past the type's range is also past Excel's, and is refused by the library.
fn index(column: usize) -> u16 {
    u16::try_from(column).unwrap_or(u16::MAX)
}

/// Splits after at most `units` UTF-16 units, between characters.
fn split(text: &str, units: usize) -> (&str, &str) {
    let mut used = 0;
    let over = text.char_indices().find(|(_, c)| {
        used += c.len_utf16();
        used > units
    });
    text.split_at(over.map_or(text.len(), |(at, _)| at))
}
