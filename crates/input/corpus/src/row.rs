//! A row and its text.

use crate::error::Result;
use crate::limits::{TEXT_BYTES, too_large};
use crate::placeholder::is_placeholder;

/// One data row of the input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Row {
    /// Its cells, as they were saved. Date cells are in ISO 8601, whole numbers have no decimals, and a
    /// number that a workbook shows as a code keeps its leading zeros.
    pub cells: Vec<String>,
    /// The text column's cell, or those of several joined by blank lines.
    pub text: Result<String, NoText>,
}

/// Why a row has no text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, thiserror::Error)]
pub enum NoText {
    /// The cell is empty, missing or null.
    #[error("the text is empty")]
    Empty,
    /// The cell holds only spaces or invisible characters.
    #[error("the text is blank")]
    Blank,
    /// The cell holds what a program writes in place of a text, such as `NaN`, `#N/A` or `[deleted]`.
    #[error("the text is a placeholder for a missing value")]
    Placeholder,
}

impl NoText {
    /// Why a cell is no text, if it is none.
    pub fn of(cell: &str) -> Option<Self> {
        let is_invisible =
            |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{200b}' | '\u{feff}');
        if cell.is_empty() {
            return Some(Self::Empty);
        }
        match cell.trim_matches(is_invisible) {
            "" => Some(Self::Blank),
            visible => is_placeholder(visible).then_some(Self::Placeholder),
        }
    }
}

impl Row {
    /// Row number `row`, with the text that these columns make.
    pub fn new(row: usize, cells: Vec<String>, text_columns: &[usize]) -> Result<Self> {
        let chosen = || text_columns.iter().map(|&column| cells[column].as_str());
        let parts: Vec<&str> = chosen().filter(|cell| NoText::of(cell).is_none()).collect();
        let text = if parts.is_empty() {
            Err(chosen().filter_map(NoText::of).max().unwrap_or(NoText::Empty))
        } else {
            Ok(parts.join("\n\n"))
        };
        if text.as_ref().is_ok_and(|text| text.len() > TEXT_BYTES) {
            return Err(too_large(format!("the text of row {row}"), TEXT_BYTES));
        }
        Ok(Self { cells, text })
    }
}
