//! What the cells of a column hold.

use std::collections::HashMap;

use whyclust::{Cells, Row};
use whyclust_bins::{Column, Guesses, guess, with_codes};
use whyclust_corpus::{Table, is_date};

/// Columns are judged on so many rows.
const JUDGED_ROWS: usize = 2000;

/// A cell without the decimals that pandas gives whole numbers in a column with blanks.
pub fn without_zero_decimal(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_suffix(".0").filter(|units| units.parse::<i64>().is_ok()).unwrap_or(cell)
}

/// An id without the leading zeros that a spreadsheet drops from a number.
pub fn without_leading_zeros(id: &str) -> &str {
    let digits = id.trim_start_matches('0');
    if id.bytes().all(|byte| byte.is_ascii_digit()) && !digits.is_empty() { digits } else { id }
}

pub(crate) fn cells_of(table: &Table, column: usize) -> Vec<&str> {
    table.rows.iter().map(|row| row.cells[column].trim()).collect()
}

/// A column's cells, with what the input says of it.
pub fn whole_column(table: &Table, column: usize) -> Cells {
    let heading = table.headings.get(column).cloned().unwrap_or_default();
    Cells {
        name: table.columns[column].clone(),
        question: heading.question.unwrap_or_default(),
        values: cells_of(table, column).into_iter().map(Into::into).collect(),
        codes: heading.codes,
    }
}

/// A column of ratings, with the number that each label stands for where the input has those.
pub fn rating_cells(table: &Table, column: usize) -> Cells {
    let cells = whole_column(table, column);
    let values = with_codes(&cells_of(table, column), &cells.codes).into_iter().map(Into::into).collect();
    Cells { values, ..cells }
}

/// Numbers the respondents of a stacked table, whose rows are their answer boxes. Any other table has one for each row.
pub fn respondents(table: &Table, later_waves: &[Row]) -> Vec<usize> {
    if table.stack.is_none() {
        return Vec::new();
    }
    let source_row = |row: usize| table.origin(row).map(|(source_row, _)| source_row);
    let mut respondents = vec![0; table.rows.len()];
    for row in 1..table.rows.len() {
        let is_same = source_row(row).is_some()
            && source_row(row) == source_row(row - 1)
            && !later_waves.contains(&Row(row));
        respondents[row] = respondents[row - 1] + usize::from(!is_same);
    }
    respondents
}

/// How many rows each respondent has.
pub(crate) fn boxes(table: &Table) -> usize {
    table.stack.as_ref().map_or(1, |stack| stack.boxes.len().max(1))
}

/// What a column seems to hold, by its name and its first cells.
pub(crate) fn guess_of(table: &Table, column: usize) -> Guesses {
    let first_rows = table.rows.iter().step_by(boxes(table)).take(JUDGED_ROWS);
    let cells: Vec<&str> = first_rows.map(|row| row.cells[column].trim()).collect();
    guess(&[Column { name: &table.columns[column], cells: &cells }], is_date)
}

pub(crate) fn is_text(table: &Table, column: usize) -> bool {
    table.text_columns.contains(&table.columns[column])
}

/// Whether a column holds ids, by its name or its cells.
pub fn holds_ids(table: &Table, column: usize) -> bool {
    let name = &table.columns[column];
    let mut words = name.split(|c: char| !c.is_alphanumeric());
    let is_named_id =
        words.any(|word| word.eq_ignore_ascii_case("id")) || name.ends_with("Id") || name.ends_with("ID");
    !is_text(table, column) && (is_named_id || !guess_of(table, column).ids.is_empty())
}

/// Whether a column holds dates or times.
pub(crate) fn holds_times(table: &Table, column: usize) -> bool {
    let Guesses { dates, times, .. } = guess_of(table, column);
    !is_text(table, column) && (!dates.is_empty() || !times.is_empty())
}

/// A row of the run and a row of the wave.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pair {
    pub old: usize,
    pub new: usize,
}

/// The rows whose text stands once in each table. Where two exports overlap, these show how the one is written in the other.
pub(crate) fn same_texts(old: &Table, new: &Table) -> Vec<Pair> {
    let mut rows_of_text = HashMap::<&str, [Vec<usize>; 2]>::new();
    for (side, table) in [old, new].into_iter().enumerate() {
        for (number, row) in table.rows.iter().enumerate() {
            if let Ok(text) = &row.text {
                rows_of_text.entry(text.trim()).or_default()[side].push(number);
            }
        }
    }
    let mut pairs = Vec::new();
    for [old_rows, new_rows] in rows_of_text.into_values() {
        if let (&[old], &[new]) = (&old_rows[..], &new_rows[..]) {
            pairs.push(Pair { old, new });
        }
    }
    pairs.sort_unstable_by_key(|pair| pair.new);
    pairs
}
