//! xlsx workbooks that hold tables of any size.

use std::path::Path;

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, IntoExcelData, Worksheet, XlsxError};

use crate::cell::{Cell, Mark};
use crate::error::{Error, Result};
use crate::layout::Layout;
use crate::look;

/// Excel's limits. It counts text in UTF-16 units.
pub(crate) const CELL_UNITS: usize = 32_767;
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
    /// The columns that were added after those of the header.
    continuations: Vec<Continuation>,
    /// For each column, its widest cell in characters.
    widths: Vec<usize>,
    /// The rows so far, with the header.
    rows: usize,
}

/// A column for a later part of texts that are too long for one cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Continuation {
    /// The column in which the texts start.
    column: usize,
    /// Which part it holds. Part 0 is in `column` itself.
    part: usize,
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

    /// Adds a whole sheet that is laid out for reading.
    pub fn layout(&mut self, layout: &Layout) -> Result<()> {
        self.finish_sheet()?;
        let mut sheet = layout.worksheet()?;
        sheet.set_name(self.free_name(layout.name))?;
        self.finished.push(sheet);
        Ok(())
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
        let fixed_date = ExcelDateTime::from_ymd(2000, 1, 1)?;
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&fixed_date));
        for sheet in self.finished {
            workbook.push_worksheet(sheet);
        }
        Ok(workbook.save_to_buffer()?)
    }

    fn start(&mut self, name: String, header: Vec<String>) -> Result<()> {
        self.finish_sheet()?;
        let mut cells = Worksheet::new();
        cells.set_name(self.free_name(&name))?.set_freeze_panes(1, 0)?;
        let widths = vec![0; header.len()];
        let sheet = Sheet { cells, name, header: header.clone(), continuations: Vec::new(), widths, rows: 0 };
        self.current.insert(sheet).push(header.iter().map(|title| (Cell::Text(title), Some(bold()))))
    }

    fn finish_sheet(&mut self) -> Result<()> {
        let Some(mut sheet) = self.current.take() else { return Ok(()) };
        for (column, &width) in sheet.widths.iter().enumerate() {
            // The filter's button takes three characters.
            sheet
                .cells
                .set_column_width(column_index(column), (width + 3).clamp(NARROWEST, WIDEST) as f64)?;
        }
        if let Some(last) = sheet.widths.len().checked_sub(1) {
            sheet.cells.autofilter(0, 0, sheet.rows as u32 - 1, column_index(last))?;
        }
        self.finished.push(sheet.cells);
        Ok(())
    }

    /// A name like `wanted` that Excel accepts, and no earlier sheet has.
    fn free_name(&self, wanted: &str) -> String {
        let clean =
            wanted.replace(|character: char| character.is_control() || "[]:*?/\\'".contains(character), " ");
        let clean = if clean.trim().is_empty() { "Sheet" } else { clean.trim() };
        let mut name = prefix(clean, NAME_UNITS).to_owned();
        let mut number = 1;
        while self.has_sheet(&name) {
            number += 1;
            let suffix = format!(" ({number})");
            name = format!("{}{suffix}", prefix(clean, NAME_UNITS - suffix.len()));
        }
        name
    }

    fn has_sheet(&self, name: &str) -> bool {
        self.finished.iter().any(|sheet| sheet.name().to_lowercase() == name.to_lowercase())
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
                Cell::Text(text) => self.push_text(column, text, format)?,
                Cell::Number(number) if number.is_finite() => {
                    self.put(self.rows, column, number, 0, format)?;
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

    /// Writes a text into the present row, over as many cells as it needs.
    fn push_text(&mut self, column: usize, text: &str, format: Option<&Format>) -> Result<()> {
        let mut rest = text;
        let mut part = 0;
        while !rest.is_empty() {
            let content = prefix(rest, CELL_UNITS);
            let target = if part == 0 { column } else { self.column_for(Continuation { column, part })? };
            self.put_text(self.rows, target, content, format)?;
            rest = &rest[content.len()..];
            part += 1;
        }
        Ok(())
    }

    /// The column of a continuation, which is added on first use.
    fn column_for(&mut self, continuation: Continuation) -> Result<usize> {
        if let Some(position) = self.continuations.iter().position(|&other| other == continuation) {
            return Ok(self.header.len() + position);
        }
        let new_column = self.header.len() + self.continuations.len();
        self.continuations.push(continuation);
        self.widths.push(0);
        let title =
            format!("{} (continued {})", prefix(&self.header[continuation.column], 200), continuation.part);
        self.put_text(0, new_column, &title, Some(&bold()))?;
        Ok(new_column)
    }

    fn put_text(&mut self, row: usize, column: usize, text: &str, format: Option<&Format>) -> Result<()> {
        // East Asian characters and emoji are twice as wide.
        let width =
            text.chars().take(WIDEST).map(|character| if character >= '\u{2e80}' { 2 } else { 1 }).sum();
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
            Some(format) => self.cells.write_with_format(row as u32, column_index(column), value, format)?,
            None => self.cells.write(row as u32, column_index(column), value)?,
        };
        Ok(())
    }
}

fn bold() -> Format {
    Format::new().set_bold()
}

/// An index past the type's range is also past Excel's, and is refused by the library.
pub(crate) fn column_index(column: usize) -> u16 {
    u16::try_from(column).unwrap_or(u16::MAX)
}

/// The longest start of a text that has at most so many UTF-16 `units`.
pub(crate) fn prefix(text: &str, units: usize) -> &str {
    let mut used = 0;
    for (offset, character) in text.char_indices() {
        used += character.len_utf16();
        if used > units {
            return &text[..offset];
        }
    }
    text
}
