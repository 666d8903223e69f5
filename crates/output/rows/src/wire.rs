//! `state/rows.json`: the run's own copy of its input, with its dates, ratings, weights and outcomes as they were read.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use whyclust::columns::{Ratings, Scale};
use whyclust::{Columns, Date};
use whyclust_corpus::{Heading, NoText, Row, Stack, Table, Types};

use crate::input::Input;
use crate::replaced::Replaced;
use crate::{Error, Result};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Text<S> {
    /// The same as this cell.
    Cell(usize),
    Joined(S),
    Empty,
    Blank,
    Placeholder,
    Erased,
}

type BorrowedRow<'a> = (&'a Vec<String>, Text<&'a String>);
type OwnedRow = (Vec<String>, Text<String>);

#[derive(Serialize, Deserialize)]
struct SavedRatings {
    values: Vec<Option<f64>>,
    low: f64,
    high: f64,
    reversed: bool,
    words: BTreeMap<i8, f64>,
    codes: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
struct SavedReplaced<SavedRow> {
    step: usize,
    row: whyclust::Row,
    former: SavedRow,
    day: Option<String>,
    rating: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<bool>,
    vector: Option<Vec<f32>>,
}

/// Formats 1 and 2 have no days and ratings, so theirs are read from the cells.
#[derive(Serialize, Deserialize)]
struct Saved<SavedRow> {
    columns: Vec<String>,
    #[serde(default)]
    headings: Vec<Heading>,
    #[serde(default)]
    types: Types,
    stack: Option<Stack>,
    text_columns: Vec<String>,
    sheet: Option<String>,
    #[serde(default)]
    fillers: BTreeSet<u64>,
    rows: Vec<SavedRow>,
    days: Option<Vec<Option<String>>>,
    ratings: Option<SavedRatings>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<Vec<Option<f64>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcomes: Option<Vec<Option<bool>>>,
    #[serde(default = "Vec::new")]
    replaced: Vec<SavedReplaced<SavedRow>>,
}

fn saved_row(row: &Row) -> BorrowedRow<'_> {
    let text = match &row.text {
        Ok(text) => row.cells.iter().position(|cell| cell == text).map_or(Text::Joined(text), Text::Cell),
        Err(NoText::Empty) => Text::Empty,
        Err(NoText::Blank) => Text::Blank,
        Err(NoText::Placeholder) => Text::Placeholder,
        Err(NoText::Erased) => Text::Erased,
    };
    (&row.cells, text)
}

fn saved_day(day: Option<Date>) -> Option<String> {
    day.map(|day| day.to_string())
}

/// Writes a table, what its `columns` have been read as, and what waves have replaced in it.
pub fn write_rows(
    file: &mut dyn Write,
    table: &Table,
    columns: &Columns,
    replaced: &[Replaced],
) -> io::Result<()> {
    let saved_ratings = |ratings: &Ratings| {
        let Scale { low, high, is_reversed, words, codes } = ratings.scale.clone();
        SavedRatings { values: ratings.values.clone(), low, high, reversed: is_reversed, words, codes }
    };
    let mut saved = Saved {
        columns: table.columns.clone(),
        headings: table.headings.clone(),
        types: table.types.clone(),
        stack: table.stack.clone(),
        text_columns: table.text_columns.clone(),
        sheet: table.sheet.clone(),
        fillers: table.fillers.clone(),
        rows: table.rows.iter().map(saved_row).collect(),
        days: columns.dates.as_ref().map(|dates| dates.days.iter().copied().map(saved_day).collect()),
        ratings: columns.rated.as_ref().map(saved_ratings),
        weights: columns.weighed.clone(),
        outcomes: columns.outcomes.clone(),
        replaced: Vec::new(),
    };
    for Replaced { step, row, former, day, rating, weight, outcome, vector } in replaced {
        let former = saved_row(former);
        saved.replaced.push(SavedReplaced {
            step: *step,
            row: *row,
            former,
            day: saved_day(*day),
            rating: *rating,
            weight: *weight,
            outcome: *outcome,
            vector: vector.clone(),
        });
    }
    serde_json::to_writer(&mut *file, &saved)?;
    file.write_all(b"\n")
}

fn row_of((cells, text): OwnedRow) -> Option<Row> {
    let text = match text {
        Text::Cell(column) => Ok(cells.get(column)?.clone()),
        Text::Joined(text) => Ok(text),
        Text::Empty => Err(NoText::Empty),
        Text::Blank => Err(NoText::Blank),
        Text::Placeholder => Err(NoText::Placeholder),
        Text::Erased => Err(NoText::Erased),
    };
    Some(Row { cells, text })
}

fn day_of(day: Option<String>) -> Option<Date> {
    day?.parse().ok()
}

/// `None` if its parts do not belong together.
fn input_of(saved: Saved<OwnedRow>) -> Option<Input> {
    let Saved {
        columns,
        headings,
        types,
        stack,
        text_columns,
        sheet,
        fillers,
        rows,
        days,
        ratings,
        weights,
        outcomes,
        replaced,
    } = saved;
    let rows: Vec<Row> = rows.into_iter().map(row_of).collect::<Option<_>>()?;
    let is_whole = rows.iter().all(|row| row.cells.len() == columns.len())
        && days.as_ref().is_none_or(|days| days.len() == rows.len())
        && ratings.as_ref().is_none_or(|ratings| ratings.values.len() == rows.len())
        && weights.as_ref().is_none_or(|weights| weights.len() == rows.len())
        && outcomes.as_ref().is_none_or(|outcomes| outcomes.len() == rows.len())
        && replaced.iter().all(|replaced| replaced.row.0 < rows.len());
    let ratings_of = |SavedRatings { values, low, high, reversed, words, codes }| Ratings {
        values,
        scale: Scale { low, high, is_reversed: reversed, words, codes },
        undirected: Vec::new(),
    };
    let replaced_of = |SavedReplaced { step, row, former, day, rating, weight, outcome, vector }| {
        Some(Replaced {
            step,
            row,
            former: row_of(former)?,
            day: day_of(day),
            rating,
            weight,
            outcome,
            vector,
        })
    };
    is_whole.then_some(Input {
        questions: Vec::new(),
        table: Table {
            columns,
            headings,
            types,
            stack,
            rows,
            text_columns,
            sheet,
            fillers,
            ..Table::default()
        },
        vectors: None,
        days: days.map(|days| days.into_iter().map(day_of).collect()),
        ratings: ratings.map(ratings_of),
        weights,
        outcomes,
        replaced: replaced.into_iter().map(replaced_of).collect::<Option<_>>()?,
    })
}

/// A run's input without its vectors.
pub fn read_rows(bytes: &[u8]) -> Result<Input> {
    let saved = serde_json::from_slice(bytes).map_err(|cause| Error::Damaged(cause.to_string()))?;
    input_of(saved).ok_or_else(|| Error::Damaged("a row does not match the columns".into()))
}
