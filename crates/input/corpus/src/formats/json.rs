//! JSON Lines, and JSON documents that hold a table.

use std::collections::HashMap;

use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::json_rows;
use super::json_values::{Member, cell, members, quote_constants};
use crate::columns::Label;
use crate::error::{Error, Result};
use crate::inert::quoted;
use crate::limits::{Budget, DEEPEST, DOCUMENT_BYTES, check_columns};
use crate::record::{Cell, Opened, Record};
use crate::text::TextStream;

/// A record takes about as much memory as this many cells, besides its cells.
const RECORD_OVERHEAD_CELLS: usize = 6;

/// A line such as `[urgent] call me` is not JSON: the opening must parse.
pub(crate) fn is_json(head: &str, extension: &str) -> bool {
    if matches!(extension, "json" | "jsonl" | "ndjson") {
        return true;
    }
    let head = head.trim_start();
    let opens_array =
        head.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', '"', '[']));
    if !head.starts_with('{') && !opens_array {
        return false;
    }
    let head = quote_constants(head);
    match serde_json::Deserializer::from_str(&head).into_iter::<IgnoredAny>().next() {
        Some(Ok(_)) => true,
        // The first value may be longer than the head.
        Some(Err(error)) => error.is_eof(),
        None => false,
    }
}

pub(crate) fn open(mut text: TextStream, extension: &str) -> Result<Opened> {
    if !is_json_lines(text.window(), extension) {
        return open_document(&text.take_rest(DOCUMENT_BYTES)?);
    }
    let mut keys = Keys::default();
    let records = std::iter::from_fn(move || next_line(&mut text, &mut keys).transpose());
    Ok(Opened::new(records, Vec::new()))
}

fn is_json_lines(head: &str, extension: &str) -> bool {
    let head = head.trim_start();
    let (first_line, rest) = head.split_once(['\n', '\r']).unwrap_or((head, ""));
    if rest.trim().is_empty() {
        matches!(extension, "jsonl" | "ndjson") && !first_line.starts_with('[')
    } else {
        serde_json::from_str::<IgnoredAny>(&quote_constants(first_line)).is_ok()
    }
}

/// Reads one value that holds the rows, or several values that are a row each.
fn open_document(document: &str) -> Result<Opened> {
    let document = quote_constants(document);
    let values: serde_json::Result<Vec<&RawValue>> =
        serde_json::Deserializer::from_str(&document).into_iter().collect();
    let values = values.map_err(|error| invalid(&error, 1, &document))?;
    let rows = match values[..] {
        [only] => json_rows::of_document(only),
        _ => json_rows::of_values(values),
    };

    let mut keys = Keys::default();
    let mut budget = Budget::default();
    let mut records = Vec::new();
    for fields in rows {
        let record = keys.record(fields)?;
        budget.spend(record.cells.len() + RECORD_OVERHEAD_CELLS, 0)?;
        records.push(record);
    }
    Ok(Opened::new(records.into_iter().map(Ok), Vec::new()))
}

fn next_line(text: &mut TextStream, keys: &mut Keys) -> Result<Option<Record>> {
    loop {
        let line_number = text.line;
        let Some(line) = text.take_line()? else { return Ok(None) };
        let line = quote_constants(line.trim_start_matches('\u{feff}').trim());
        if !line.is_empty() {
            let value = serde_json::from_str(&line).map_err(|error| invalid(&error, line_number, &line))?;
            return Ok(Some(keys.record(json_rows::fields(value))?));
        }
    }
}

/// A parser's error with a sample of the text around it. `text` starts on `first_line` of the input.
fn invalid(error: &serde_json::Error, first_line: usize, text: &str) -> Error {
    let index = error.line().saturating_sub(1);
    let line = text.lines().nth(index).unwrap_or_default();
    let sample_start = line.floor_char_boundary(error.column().saturating_sub(50));
    let cause = error.to_string().split(" at line").next().unwrap_or_default().to_owned();
    Error::Json { line: first_line + index, cause, sample: quoted(&line[sample_start..]) }
}

/// The keys seen so far.
#[derive(Default)]
struct Keys {
    column_of: HashMap<String, usize>,
}

impl Keys {
    fn record(&mut self, fields: Vec<Member>) -> Result<Record> {
        let mut record = Record::default();
        for Member { key, value } in fields {
            self.put(key, value, 0, &mut record)?;
        }
        Ok(record)
    }

    /// Puts a value into the column of its key. The members of an object get columns such as `user.name`.
    fn put(&mut self, key: String, value: &RawValue, depth: usize, record: &mut Record) -> Result<()> {
        if depth < DEEPEST
            && let Some(members) = members(value)
        {
            for member in members {
                self.put(format!("{key}.{}", member.key), member.value, depth + 1, record)?;
            }
            return Ok(());
        }
        let next_column = self.column_of.len();
        let column = *self.column_of.entry(key).or_insert_with_key(|key| {
            let is_unnamed = *key == format!("column {}", next_column + 1);
            record.new_labels.push(Label::from(if is_unnamed { "" } else { key }));
            next_column
        });
        check_columns(self.column_of.len())?;
        record.put(column, Cell::plain(cell(value)));
        Ok(())
    }
}
