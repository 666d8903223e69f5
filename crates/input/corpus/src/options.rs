//! What the user said about the input.

use std::collections::BTreeSet;

/// What the user said about the input. The default decides everything from the input itself.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The columns to join into the text, as names, questions or 1-based positions.
    pub text: Vec<String>,
    /// Make each of the text columns a separate row, in place of joining them. Without `text` and `prefer`,
    /// these are all the columns that could be the text.
    pub stack: bool,
    /// The sheet of a workbook, or the table in a zip archive, as a name or a 1-based position.
    pub sheet: Option<String>,
    /// The name of the sheet or table that a fitted run was read from, used when `sheet` is unset. An input that
    /// lacks it must have only one with data.
    pub prefer_sheet: Option<String>,
    /// The text columns of a fitted run, used when `text` is empty and the input has them all.
    pub prefer: Vec<String>,
    /// Columns with another role, which are never guessed to be the text.
    pub exclude: Vec<String>,
    /// Whether `text` and `exclude` hold names from [`Table::columns`](crate::Table::columns), not what a user typed.
    /// A header that several columns have then means the first.
    pub exact_names: bool,
    /// The [`Table::fillers`](crate::Table::fillers) of a fitted run, which are placeholders however few rows have them.
    pub fillers: BTreeSet<u64>,
    /// Look for no further fillers. A [`Reader`](crate::Reader) never does.
    pub only_known_fillers: bool,
    /// Take a JSON list as the text that spells it, for a model that was fitted so.
    pub raw_lists: bool,
    /// The encoding, as a WHATWG label such as `windows-1250`.
    pub encoding: Option<String>,
    /// The 1-based row of the column names in a sheet or delimited file; 0 if there is none.
    pub header_row: Option<usize>,
}
