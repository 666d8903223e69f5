//! Which rows of a further table are new to a run.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use whyclust::Row;
use whyclust_bins::{Column, Guesses, guess};
use whyclust_corpus::{Table, is_date, parse_dates};
use whyclust_words::composed;

use crate::cells::{is_named_id, without_zero_decimal};

/// Columns are judged on so many rows.
const SAMPLE: usize = 2000;

/// A column that a run's table and a new one both have.
#[derive(Clone, Copy)]
struct SharedColumn {
    old: usize,
    new: usize,
}

fn shared_columns(old: &Table, new: &Table) -> Vec<SharedColumn> {
    let matches = old.matches(new).into_iter().enumerate();
    matches.filter_map(|(in_new, in_old)| Some(SharedColumn { old: in_old?, new: in_new })).collect()
}

/// The shared cells of two tables, column by column, in a form that can be compared.
struct Comparison<'a> {
    old: Vec<Vec<Cow<'a, str>>>,
    new: Vec<Vec<Cow<'a, str>>>,
    new_rows: usize,
}

impl<'a> Comparison<'a> {
    fn new(old: &'a Table, new: &'a Table, columns: &[SharedColumn]) -> Self {
        let mut comparison = Self { old: Vec::new(), new: Vec::new(), new_rows: new.rows.len() };
        for column in columns {
            let [old_cells, new_cells] = comparable([cells_of(old, column.old), cells_of(new, column.new)]);
            comparison.old.push(old_cells);
            comparison.new.push(new_cells);
        }
        comparison
    }

    /// The new rows that are left when each of some old rows has taken away one that equals it and `may_repeat`.
    fn left_by(&self, old_rows: Range<usize>, may_repeat: impl Fn(usize) -> bool) -> Vec<usize> {
        fn key<'c>(columns: &'c [Vec<Cow<str>>], row: usize) -> Vec<&'c str> {
            columns.iter().map(|cells| &*cells[row]).collect()
        }
        let mut unmatched = HashMap::<Vec<&str>, usize>::new();
        for row in old_rows {
            *unmatched.entry(key(&self.old, row)).or_default() += 1;
        }
        let mut left = Vec::new();
        for row in 0..self.new_rows {
            match unmatched.get_mut(&key(&self.new, row)) {
                Some(count) if *count > 0 && may_repeat(row) => *count -= 1,
                _ => left.push(row),
            }
        }
        left
    }
}

/// The rows of `new` that `old` lacks. `later_waves` has the first row of each of its waves after the first, and `date` its
/// date column.
///
/// Rows that have an id or a time are the same if all their shared cells are. Without either, equal answers are two
/// answers, unless they stand between rows that the run has, or the table as a whole is one of the run's waves.
pub fn unseen(old: &Table, later_waves: &[Row], date: Option<usize>, new: &Table) -> Vec<usize> {
    let mut columns = shared_columns(old, new);
    // A stacked table numbers its source rows afresh in each file.
    columns.retain(|column| new.stack.as_ref().is_none_or(|stack| stack.column != column.new));
    let comparison = Comparison::new(old, new, &columns);
    let is_this_table =
        |wave: Range<usize>| wave.len() == new.rows.len() && comparison.left_by(wave, |_| true).is_empty();
    if waves_of(old, later_waves).any(is_this_table) {
        return Vec::new();
    }
    columns.retain(|column| {
        Some(column.old) == date || tells_rows_apart(old, column.old) || tells_rows_apart(new, column.new)
    });
    let is_identified =
        |row: usize| columns.iter().any(|column| !new.rows[row].cells[column.new].trim().is_empty());
    let identified: Vec<usize> = (0..new.rows.len()).filter(|&row| is_identified(row)).collect();
    if identified.is_empty() {
        return (0..new.rows.len()).collect();
    }
    let surely_new = comparison.left_by(0..old.rows.len(), is_identified);
    let lies_in_overlap = |row: usize| {
        let next = identified.partition_point(|&other| other < row);
        let neighbours = &identified[next.saturating_sub(1)..identified.len().min(next + 1)];
        neighbours.iter().all(|neighbour| surely_new.binary_search(neighbour).is_err())
    };
    comparison.left_by(0..old.rows.len(), |row| is_identified(row) || lies_in_overlap(row))
}

/// The rows of each of a table's waves.
fn waves_of(table: &Table, later_waves: &[Row]) -> impl Iterator<Item = Range<usize>> {
    let later = || later_waves.iter().map(|first| first.0);
    let starts = [0].into_iter().chain(later());
    starts.zip(later().chain([table.rows.len()])).map(|(start, end)| start..end)
}

fn cells_of(table: &Table, column: usize) -> Vec<&str> {
    table.rows.iter().map(|row| without_zero_decimal(&row.cells[column])).collect()
}

/// How a column of dates is spelt: its first separator, and how exact its times are. `None` for any other column.
fn date_spelling(cells: &[&str]) -> Option<(Option<char>, usize)> {
    let last = cells.iter().rfind(|cell| !cell.is_empty()).filter(|cell| is_date(cell))?;
    Some((last.chars().find(|c| !c.is_alphanumeric()), last.matches(':').count().min(2)))
}

/// The cells of a column in two tables, without what a spreadsheet changes on the way: spacing, and the spelling of dates,
/// which are then compared by their day.
fn comparable(columns: [Vec<&str>; 2]) -> [Vec<Cow<'_, str>>; 2] {
    if let [Some(old), Some(new)] = columns.each_ref().map(|cells| date_spelling(cells))
        && old != new
        && let [Ok(old_days), Ok(new_days)] = columns.each_ref().map(|cells| parse_dates(cells, None))
    {
        let spelt = |day: Option<whyclust::Date>| day.map(|day| day.to_string()).unwrap_or_default().into();
        return [old_days, new_days].map(|days| days.into_iter().map(spelt).collect());
    }
    columns.map(|cells| cells.into_iter().map(evenly_spaced).collect())
}

fn evenly_spaced(cell: &str) -> Cow<'_, str> {
    let is_even = cell.is_ascii() && !cell.contains(['\r', '\n', '\t']) && !cell.contains("  ");
    if is_even { cell.into() } else { composed(cell).split_whitespace().collect::<Vec<_>>().join(" ").into() }
}

/// New rows that have the id and the text of an old row.
#[derive(Debug, Clone, Copy)]
pub struct Revised<'a> {
    /// How many they are.
    pub rows: usize,
    /// The name of the column of ids.
    pub id_column: &'a str,
}

/// Those among some `rows` of `new`, if there are any.
pub fn revised<'a>(old: &'a Table, new: &Table, rows: &[usize]) -> Option<Revised<'a>> {
    fn id_and_text(row: &whyclust_corpus::Row, column: usize) -> Option<(&str, &str)> {
        let id = Some(without_zero_decimal(&row.cells[column])).filter(|id| !id.is_empty())?;
        Some((id, row.text.as_deref().ok()?))
    }
    let ids = shared_columns(old, new).into_iter().find(|column| is_named_id(&old.columns[column.old]))?;
    let known: HashSet<_> = old.rows.iter().filter_map(|row| id_and_text(row, ids.old)).collect();
    let count = rows
        .iter()
        .filter_map(|&row| id_and_text(&new.rows[row], ids.new))
        .filter(|key| known.contains(key))
        .count();
    (count > 0).then_some(Revised { rows: count, id_column: &old.columns[ids.old] })
}

/// What a column seems to hold, by its name and its first cells.
fn guess_of(table: &Table, column: usize) -> Guesses {
    let boxes = table.stack.as_ref().map_or(1, |stack| stack.boxes.len().max(1));
    let cells: Vec<&str> =
        table.rows.iter().step_by(boxes).take(SAMPLE).map(|row| row.cells[column].trim()).collect();
    guess(&[Column { name: &table.columns[column], cells: &cells }], is_date)
}

pub(crate) fn holds_ids(table: &Table, column: usize) -> bool {
    let name = &table.columns[column];
    !table.text_columns.contains(name) && (is_named_id(name) || !guess_of(table, column).ids.is_empty())
}

/// Whether a column holds ids or times.
fn tells_rows_apart(table: &Table, column: usize) -> bool {
    let Guesses { dates, times, .. } = guess_of(table, column);
    let holds_times = !dates.is_empty() || !times.is_empty();
    holds_ids(table, column) || (holds_times && !table.text_columns.contains(&table.columns[column]))
}
