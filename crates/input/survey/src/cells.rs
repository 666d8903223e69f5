//! Looking at the cells of a grid.

/// How many rows below a header it is compared with.
pub const COMPARED: usize = 200;

/// A trimmed cell. It is empty beyond the end of the row.
pub(crate) fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", |cell| cell.trim())
}

/// The filled cells of a column, in the first [`COMPARED`] of these rows.
pub(crate) fn filled_cells(rows: &[Vec<String>], column: usize) -> Vec<&str> {
    rows.iter().take(COMPARED).map(|row| cell(row, column)).filter(|cell| !cell.is_empty()).collect()
}

/// A number, a date or a time.
pub(crate) fn is_value(cell: &str) -> bool {
    cell.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        && cell.contains(|c: char| c.is_ascii_digit())
        && cell.chars().all(|c| !c.is_alphabetic() || "TZAPM".contains(c))
}

/// A name without its case, spaces and punctuation.
pub(crate) fn bare(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// A name on one line.
pub(crate) fn tidy(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}
