//! Sheets that are laid out for reading, with headings of several lines and no filters.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Worksheet};

use crate::cell::Cell;
use crate::error::Result;
use crate::sheet::Value;
use crate::workbook::{CELL_UNITS, column_index, prefix};

const SHADE: u32 = 0xEDF1F6;
const REMARK_COLOUR: u32 = 0x1F5FB0;

/// Where a cell's contents stand in it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Place {
    /// At the left. Text runs on over empty cells.
    #[default]
    Left,
    /// At the left, a step in.
    Indented,
    /// In the middle, on as many lines as it takes.
    Centred,
}

/// How a cell of a [`Layout`] looks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Style {
    /// Where its contents stand.
    pub place: Place,
    /// Whether they are bold.
    pub is_bold: bool,
    /// Whether they are small and coloured, as a remark on the cell above.
    pub is_remark: bool,
    /// Whether it has a light fill.
    pub is_shaded: bool,
    /// Whether it has a rule on its left.
    pub is_ruled: bool,
}

/// A sheet whose every cell has a style.
#[derive(Debug, Clone, Default)]
pub struct Layout<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its lines.
    pub lines: Vec<Vec<(Value<'a>, Style)>>,
    /// The width of each column, in characters.
    pub widths: Vec<usize>,
    /// So many lines stay in view.
    pub frozen_lines: usize,
    /// So many columns do.
    pub frozen_columns: usize,
}

impl Style {
    fn format(self) -> Format {
        let mut format = match self.place {
            Place::Left => Format::new(),
            Place::Indented => Format::new().set_indent(2),
            Place::Centred => Format::new().set_align(FormatAlign::Center).set_text_wrap(),
        };
        if self.is_bold {
            format = format.set_bold();
        }
        if self.is_remark {
            format = format.set_font_size(9).set_font_color(REMARK_COLOUR).set_align(FormatAlign::Top);
        }
        if self.is_shaded {
            format = format.set_background_color(SHADE);
        }
        if self.is_ruled { format.set_border_left(FormatBorder::Thin) } else { format }
    }
}

impl Layout<'_> {
    pub(crate) fn worksheet(&self) -> Result<Worksheet> {
        let mut sheet = Worksheet::new();
        sheet.set_freeze_panes(self.frozen_lines as u32, column_index(self.frozen_columns))?;
        sheet.set_screen_gridlines(false).set_landscape();
        for (column, &width) in self.widths.iter().enumerate() {
            sheet.set_column_width(column_index(column), width as f64)?;
        }
        for (row, line) in (0..).zip(&self.lines) {
            for (column, (value, style)) in line.iter().enumerate() {
                let column = column_index(column);
                let format = style.format();
                match value.cell(true).0 {
                    Cell::Text(text) => {
                        sheet.write_with_format(row, column, prefix(text, CELL_UNITS), &format)
                    }
                    Cell::Number(number) if number.is_finite() => {
                        sheet.write_with_format(row, column, number, &format)
                    }
                    Cell::Formatted(number, code) if number.is_finite() => {
                        sheet.write_with_format(row, column, number, &format.set_num_format(code))
                    }
                    Cell::Bool(value) => sheet.write_with_format(row, column, value, &format),
                    Cell::Number(_) | Cell::Formatted(..) | Cell::Empty => {
                        sheet.write_blank(row, column, &format)
                    }
                }?;
            }
        }
        Ok(sheet)
    }
}
