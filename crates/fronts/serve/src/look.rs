//! A first look at a file: some of its rows, and the guesses for its columns.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use whyclust_bins::{Column, guess};
use whyclust_corpus::{Options, Preview, Source, Table};
use whyclust_run::input_note;

use crate::error::{Error, fit_controls};
use crate::intake::file_name;

/// Columns are judged on so many rows.
const JUDGED_ROWS: usize = 500;
const SHOWN_ROWS: usize = 6;
const CELL_CHARS: usize = 200;
/// A column with more values than this is offered without them.
const MOST_VALUES: usize = 12;

/// The first rows, the guesses, and what is wrong if the file cannot be read so.
pub(crate) fn look(source: &Source, reading: &Options) -> Value {
    let name = file_name(source);
    let worded = |error: whyclust_corpus::Error| Error::from(error).worded(fit_controls);
    let reading = Options { stack: false, ..reading.clone() };
    let Preview { table, problem, .. } = match whyclust_corpus::preview(source, &reading, JUDGED_ROWS) {
        Ok(preview) => preview,
        Err(error) => {
            let problem = worded(error);
            return json!({"name": name, "problem": problem, "columns": [], "rows": [], "notes": [], "guesses": {}});
        }
    };
    let columns = table.columns.iter().enumerate().map(|(column, name)| (name, question(&table, column)));
    let rows = table.rows.iter().take(SHOWN_ROWS).map(|row| shortened(&row.cells));
    let notes = table.notes.iter().map(|note| input_note(note).worded(fit_controls));
    json!({
        "name": name,
        "problem": problem.map(worded),
        "columns": columns.collect::<Vec<_>>(),
        "rows": rows.collect::<Vec<_>>(),
        "notes": notes.collect::<Vec<_>>(),
        "guesses": guesses(&table),
        "values": values(&table),
    })
}

/// The values in the first rows of each column that has few, for choosing an outcome's.
fn values(table: &Table) -> BTreeMap<&str, BTreeSet<&str>> {
    let mut by_column = BTreeMap::new();
    for (column, name) in table.columns.iter().enumerate() {
        let cells = table.rows.iter().map(|row| row.cells[column].trim());
        let distinct: BTreeSet<&str> = cells.filter(|cell| !cell.is_empty()).collect();
        if distinct.len() <= MOST_VALUES && distinct.iter().all(|cell| cell.len() <= CELL_CHARS) {
            by_column.insert(name.as_str(), distinct);
        }
    }
    by_column
}

fn question(table: &Table, column: usize) -> Option<&str> {
    table.headings.get(column)?.question.as_deref()
}

fn shortened(cells: &[String]) -> Vec<String> {
    cells.iter().map(|cell| cell.chars().take(CELL_CHARS).collect()).collect()
}

/// The likeliest column for each part.
fn guesses(table: &Table) -> Value {
    let mut titles = Vec::new();
    let mut cells: Vec<Vec<&str>> = Vec::new();
    for (column, name) in table.columns.iter().enumerate() {
        titles.push(format!("{name} {}", question(table, column).unwrap_or_default()));
        cells.push(table.rows.iter().map(|row| row.cells[column].as_str()).collect());
    }
    let columns: Vec<Column> =
        titles.iter().zip(&cells).map(|(name, cells)| Column { name, cells }).collect();
    let mut candidates = guess(&columns, whyclust_corpus::is_date);

    // A column of numbers is more often a further rating than a group.
    let is_numeric =
        |column: usize| cells[column].iter().all(|cell| cell.is_empty() || cell.parse::<f64>().is_ok());
    candidates.groups.retain(|column| !is_numeric(*column) && !candidates.ratings.contains(column));

    let first = |columns: &[usize]| {
        let mut names = columns.iter().map(|&column| &table.columns[column]);
        names.find(|name| !table.text_columns.contains(name))
    };
    json!({
        "text": table.text_columns,
        "date": first(&candidates.dates),
        "groups": first(&candidates.groups).as_slice(),
        "rating": first(&candidates.ratings),
    })
}
