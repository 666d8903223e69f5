//! Which rows of a further table are new to a run.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use whyclust_bins::{Column, guess};
use whyclust_corpus::{Row, Table, is_date, parse_dates};
use whyclust_words::composed;

use crate::codes::whole;

/// Columns are judged on so many rows.
const SAMPLE: usize = 2000;

/// The rows of `new` that `old` lacks. `starts` has the first row of each of its later waves, and `date` its date column.
///
/// Rows that have an id or a time are the same if all their shared cells are. Without either, equal answers are two
/// answers, unless they stand between rows that the run has, or the table as a whole is one of the run's waves.
pub(crate) fn unseen(old: &Table, starts: &[usize], date: Option<usize>, new: &Table) -> Vec<usize> {
    // A stacked table numbers its source rows afresh in each file.
    let is_counted = |column: usize| new.stack.as_ref().is_none_or(|stack| stack.column != column);
    let shared: Vec<(usize, usize)> = old
        .matches(new)
        .into_iter()
        .enumerate()
        .filter_map(|(theirs, own)| Some((own?, theirs)))
        .filter(|&(_, theirs)| is_counted(theirs))
        .collect();
    let spellings: Vec<[Vec<Cow<str>>; 2]> =
        shared.iter().map(|&(own, theirs)| comparable([(old, own), (new, theirs)])).collect();
    let key = |side: usize, row: usize| Vec::from_iter(spellings.iter().map(|column| &*column[side][row]));
    let left = |among: Range<usize>, can_repeat: &dyn Fn(usize) -> bool| -> Vec<usize> {
        let mut counts = HashMap::<Vec<&str>, usize>::new();
        among.for_each(|row| *counts.entry(key(0, row)).or_default() += 1);
        let mut is_seen = |row: usize| {
            counts
                .get_mut(&key(1, row))
                .and_then(|left| left.checked_sub(1).map(|less| *left = less))
                .is_some()
        };
        (0..new.rows.len()).filter(|&row| !(can_repeat(row) && is_seen(row))).collect()
    };
    let ends: Vec<usize> = [0].into_iter().chain(starts.iter().copied()).chain([old.rows.len()]).collect();
    if ends
        .windows(2)
        .any(|wave| wave[1] - wave[0] == new.rows.len() && left(wave[0]..wave[1], &|_| true).is_empty())
    {
        return Vec::new();
    }
    let keys: Vec<usize> = shared
        .iter()
        .filter(|&&(own, theirs)| Some(own) == date || tells_rows(old, own) || tells_rows(new, theirs))
        .map(|pair| pair.1)
        .collect();
    let has_key = |row: usize| keys.iter().any(|&column| !new.rows[row].cells[column].trim().is_empty());
    let keyed: Vec<usize> = (0..new.rows.len()).filter(|&row| has_key(row)).collect();
    if keyed.is_empty() {
        return (0..new.rows.len()).collect();
    }
    let fresh = left(0..old.rows.len(), &has_key);
    let is_in_overlap = |row: usize| {
        let next = keyed.partition_point(|&other| other < row);
        keyed[next.saturating_sub(1)..keyed.len().min(next + 1)]
            .iter()
            .all(|other| fresh.binary_search(other).is_err())
    };
    left(0..old.rows.len(), &|row| has_key(row) || is_in_overlap(row))
}

/// The cells of a column in two tables, without what a spreadsheet or pandas changes on the way: spacing, `3.0` for `3`, and
/// the spelling of dates, which are then compared by their day.
fn comparable(columns: [(&Table, usize); 2]) -> [Vec<Cow<'_, str>>; 2] {
    let cells =
        columns.map(|(table, column)| Vec::from_iter(table.rows.iter().map(|row| whole(&row.cells[column]))));
    let pattern =
        |cell: &&str| (cell.chars().find(|c| !c.is_alphanumeric()), cell.matches(':').count().min(2));
    let dates = cells
        .each_ref()
        .map(|cells| cells.iter().rfind(|cell| !cell.is_empty()).filter(|cell| is_date(cell)).map(pattern));
    if matches!(&dates, [Some(own), Some(theirs)] if own != theirs)
        && let [Ok(own), Ok(theirs)] = cells.each_ref().map(|cells| parse_dates(cells, None))
    {
        return [own, theirs].map(|days| {
            days.into_iter().map(|day| day.map(|day| day.to_string()).unwrap_or_default().into()).collect()
        });
    }
    cells.map(|cells| cells.into_iter().map(evenly_spaced).collect())
}

fn evenly_spaced(cell: &str) -> Cow<'_, str> {
    let is_even = cell.is_ascii() && !cell.contains(['\r', '\n', '\t']) && !cell.contains("  ");
    if is_even { cell.into() } else { Vec::from_iter(composed(cell).split_whitespace()).join(" ").into() }
}

/// Of some rows of `new`, how many have the id and the text of a row of `old`, and the name of that column of ids.
pub(crate) fn revised<'a>(old: &'a Table, new: &Table, rows: &[usize]) -> Option<(usize, &'a str)> {
    let mut shared =
        old.matches(new).into_iter().enumerate().filter_map(|(theirs, own)| Some((own?, theirs)));
    let (own, theirs) = shared.find(|&(own, _)| is_named_id(&old.columns[own]))?;
    fn key(row: &Row, column: usize) -> Option<(&str, &str)> {
        Some((whole(&row.cells[column]), row.text.as_deref().ok()?)).filter(|(id, _)| !id.is_empty())
    }
    let known: HashSet<_> = old.rows.iter().filter_map(|row| key(row, own)).collect();
    let count =
        rows.iter().filter_map(|&row| key(&new.rows[row], theirs)).filter(|key| known.contains(key)).count();
    (count > 0).then_some((count, &old.columns[own]))
}

fn is_named_id(name: &str) -> bool {
    name.split(|c: char| !c.is_alphanumeric()).any(|word| word.eq_ignore_ascii_case("id"))
        || name.ends_with("Id")
        || name.ends_with("ID")
}

/// Whether a column holds ids or times.
fn tells_rows(table: &Table, column: usize) -> bool {
    let (name, boxes) =
        (&table.columns[column], table.stack.as_ref().map_or(1, |stack| stack.boxes.len().max(1)));
    let cells: Vec<&str> =
        table.rows.iter().step_by(boxes).take(SAMPLE).map(|row| row.cells[column].trim()).collect();
    let found = guess(&[Column { name, cells: &cells }], is_date);
    !table.text_columns.contains(name)
        && (is_named_id(name) || !(found.ids.is_empty() && found.dates.is_empty() && found.times.is_empty()))
}
