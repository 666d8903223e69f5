//! What a table holds.

/// The number format of a share: `0.125` shows as `12.5%`.
pub const PERCENT: &str = "0.0%";

/// One cell of a row.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cell<'a> {
    /// Text, which is never run as a formula.
    Text(&'a str),
    /// A number. One that is not finite is left empty.
    Number(f64),
    /// A number with a spreadsheet's format code, such as `00000` or [`PERCENT`]; an empty code is no format.
    /// A date is its serial number with a code like `yyyy-mm-dd`. CSV has only the number.
    Formatted(f64, &'a str),
    /// True or false.
    Bool(bool),
    /// Nothing.
    Empty,
}

/// A cell that stands out in a workbook: bold, on a light fill.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mark {
    /// Blue, for a value that is higher than the rest.
    Higher,
    /// Orange, for a value that is lower than the rest.
    Lower,
}
