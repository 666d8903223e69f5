//! Which rows of a further table are new to a run.

use std::collections::HashMap;

use whyclust_bins::{Column, guess};
use whyclust_corpus::{Row, Table};

/// Columns are judged on so many rows.
const SAMPLE: usize = 2000;

/// The rows of `new` that `old` lacks. `starts` has the first row of each of its later waves, and `date` its date column.
///
/// Rows that have an id or a time are the same if all their shared cells are. Without either, equal answers are two
/// answers, unless the table as a whole is one of the run's waves.
pub(crate) fn unseen(old: &Table, starts: &[usize], date: Option<usize>, new: &Table) -> Vec<usize> {
    // A stacked table numbers its source rows afresh in each file.
    let is_counted = |column: usize| new.stack.as_ref().is_none_or(|stack| stack.column != column);
    let shared: Vec<(usize, usize)> = old.matches(new).into_iter().enumerate().filter_map(|(theirs, own)| Some((own?, theirs))).filter(|&(_, theirs)| is_counted(theirs)).collect();
    fn key(row: &Row, columns: impl Iterator<Item = usize>) -> Vec<&str> {
        columns.map(|column| row.cells[column].trim()).collect()
    }
    let (own, theirs) = (|| shared.iter().map(|pair| pair.0), || shared.iter().map(|pair| pair.1));
    let count = |rows: &'_ [Row]| rows.iter().fold(HashMap::<Vec<String>, usize>::new(), |mut counts, row| {
        *counts.entry(key(row, own()).into_iter().map(Into::into).collect()).or_default() += 1;
        counts
    });
    let left = |mut counts: HashMap<Vec<String>, usize>, can_repeat: &dyn Fn(&Row) -> bool| -> Vec<usize> {
        let mut is_seen = |row: &Row| counts.get_mut(&Vec::from_iter(key(row, theirs()).into_iter().map(String::from))).and_then(|left| left.checked_sub(1).map(|less| *left = less)).is_some();
        (0..new.rows.len()).filter(|&row| !(can_repeat(&new.rows[row]) && is_seen(&new.rows[row]))).collect()
    };
    let ends: Vec<usize> = [0].into_iter().chain(starts.iter().copied()).chain([old.rows.len()]).collect();
    if ends.windows(2).any(|wave| wave[1] - wave[0] == new.rows.len() && left(count(&old.rows[wave[0]..wave[1]]), &|_| true).is_empty()) {
        return Vec::new();
    }
    let keys: Vec<usize> = shared.iter().filter(|&&(own, theirs)| Some(own) == date || tells_rows(old, own) || tells_rows(new, theirs)).map(|pair| pair.1).collect();
    if keys.is_empty() { (0..new.rows.len()).collect() } else { left(count(&old.rows), &|row| keys.iter().any(|&column| !row.cells[column].trim().is_empty())) }
}

/// Whether a column holds ids or times.
fn tells_rows(table: &Table, column: usize) -> bool {
    let (name, boxes) = (&table.columns[column], table.stack.as_ref().map_or(1, |stack| stack.boxes.len().max(1)));
    let cells: Vec<&str> = table.rows.iter().step_by(boxes).take(SAMPLE).map(|row| row.cells[column].trim()).collect();
    let found = guess(&[Column { name, cells: &cells }], whyclust_corpus::is_date);
    let is_named_id = name.split(|c: char| !c.is_alphanumeric()).any(|word| word.eq_ignore_ascii_case("id")) || name.ends_with("Id") || name.ends_with("ID");
    !table.text_columns.contains(name) && (is_named_id || !(found.ids.is_empty() && found.dates.is_empty() && found.times.is_empty()))
}
