//! `state/rows.json`: the run's own copy of its input.

use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use whyclust_corpus::{Heading, NoText, Row, Stack, Table, Types};

use crate::error::{Error, Result};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Text<S> {
    /// The same as this cell.
    Cell(usize),
    Joined(S),
    Empty,
    Blank,
    Placeholder,
}

#[derive(Serialize, Deserialize)]
struct Saved<Rows> {
    columns: Vec<String>,
    #[serde(default)]
    headings: Vec<Heading>,
    #[serde(default)]
    types: Types,
    stack: Option<Stack>,
    text_columns: Vec<String>,
    rows: Rows,
}

pub(crate) fn write_rows(file: &mut dyn Write, table: &Table) -> io::Result<()> {
    let rows = table.rows.iter().map(|Row { cells, text }| {
        let text = match text {
            Ok(text) => cells.iter().position(|cell| cell == text).map_or(Text::Joined(text), Text::Cell),
            Err(NoText::Empty) => Text::Empty,
            Err(NoText::Blank) => Text::Blank,
            Err(NoText::Placeholder) => Text::Placeholder,
        };
        (cells, text)
    });
    let saved = Saved {
        columns: table.columns.clone(),
        headings: table.headings.clone(),
        types: table.types.clone(),
        stack: table.stack.clone(),
        text_columns: table.text_columns.clone(),
        rows: rows.collect::<Vec<_>>(),
    };
    whyclust_export::write_line(file, &saved)
}

pub(crate) fn read_rows(bytes: &[u8], path: &Path) -> Result<Table> {
    type SavedRow = (Vec<String>, Text<String>);
    let Saved::<Vec<SavedRow>> { columns, headings, types, stack, text_columns, rows } =
        super::parse(bytes, path)?;
    let row = |(cells, text): SavedRow| {
        let text = match text {
            Text::Cell(column) => Ok(cells.get(column)?.clone()),
            Text::Joined(text) => Ok(text),
            Text::Empty => Err(NoText::Empty),
            Text::Blank => Err(NoText::Blank),
            Text::Placeholder => Err(NoText::Placeholder),
        };
        (cells.len() == columns.len()).then_some(Row { cells, text })
    };
    let rows: Option<Vec<Row>> = rows.into_iter().map(row).collect();
    let rows = rows.ok_or_else(|| Error::Damaged(path.into(), "a row does not match the columns".into()))?;
    Ok(Table { columns, headings, types, stack, rows, text_columns, ..Table::default() })
}
