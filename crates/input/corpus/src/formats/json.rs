//! JSON Lines, and JSON documents that hold a table.

use std::borrow::Cow;
use std::collections::HashMap;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::columns::Label;
use crate::error::{Error, Result};
use crate::inert::quoted;
use crate::limits::{Budget, DEEPEST, DOCUMENT_BYTES, check_columns};
use crate::names::is_text_name;
use crate::record::{Opened, Record};
use crate::text::Text;

type Parsed<T> = serde_json::Result<T>;

/// The members of an object in their order, unparsed, so that numbers keep their spelling.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

fn members(value: &RawValue) -> Option<Vec<(String, &RawValue)>> {
    value.get().starts_with('{').then(|| serde_json::from_str(value.get()).ok().map(|Members(all)| all))?
}

fn elements(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok())?
}

/// A line such as `[urgent] call me` is not JSON: the opening must parse.
pub(crate) fn is_json(head: &str, extension: &str) -> bool {
    let head = head.trim_start();
    let opens = head.starts_with('{')
        || head.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with(['{', '"', '[']));
    let parses = || {
        let head = quote_constants(head);
        let first = serde_json::Deserializer::from_str(&head).into_iter::<IgnoredAny>().next();
        first.is_some_and(|value| value.err().is_none_or(|error| error.is_eof()))
    };
    matches!(extension, "json" | "jsonl" | "ndjson") || (opens && parses())
}

pub(crate) fn open(mut text: Text, extension: &str) -> Result<Opened> {
    let mut keys = Keys::default();
    let head = text.window().trim_start();
    let (first, rest) = head.split_once(['\n', '\r']).unwrap_or((head, ""));
    let is_lines = if rest.trim().is_empty() {
        matches!(extension, "jsonl" | "ndjson") && !first.starts_with('[')
    } else {
        serde_json::from_str::<IgnoredAny>(&quote_constants(first)).is_ok()
    };
    if is_lines {
        let records = std::iter::from_fn(move || next_line(&mut text, &mut keys).transpose());
        return Ok(Opened::new(records, Vec::new()));
    }

    let document = text.take_rest(DOCUMENT_BYTES)?;
    let document = quote_constants(&document);
    let values: Parsed<Vec<&RawValue>> = serde_json::Deserializer::from_str(&document).into_iter().collect();
    let values = values.map_err(|error| invalid(&error, 1, &document))?;
    let (mut records, mut budget) = (Vec::new(), Budget::default());
    let mut add = |fields: Vec<(String, &RawValue)>| {
        let record = keys.record(fields)?;
        budget.spend(record.cells.len() + 6, 0)?;
        records.push(Ok(record));
        Ok(())
    };
    match values.as_slice() {
        [value] => each_row(value, &mut add)?,
        _ => values.into_iter().try_for_each(|value| add(fields(value)))?,
    }
    Ok(Opened::new(records.into_iter(), Vec::new()))
}

fn next_line(text: &mut Text, keys: &mut Keys) -> Result<Option<Record>> {
    loop {
        let number = text.line;
        let Some(line) = text.take_line()? else { return Ok(None) };
        let line = quote_constants(line.trim_start_matches('\u{feff}').trim());
        if !line.is_empty() {
            let value = serde_json::from_str(&line).map_err(|error| invalid(&error, number, &line))?;
            return Ok(Some(keys.record(fields(value))?));
        }
    }
}

fn invalid(error: &serde_json::Error, first_line: usize, text: &str) -> Error {
    let index = error.line().saturating_sub(1);
    let line = text.lines().nth(index).unwrap_or_default();
    let sample = quoted(&line[line.floor_char_boundary(error.column().saturating_sub(50))..]);
    let cause = error.to_string().split(" at line").next().unwrap_or_default().to_owned();
    Error::Json { line: first_line + index, cause, sample }
}

/// Finds the rows of a document: an array, an array inside an object, or the shapes that pandas writes.
fn each_row<'a>(
    document: &'a RawValue,
    add: &mut dyn FnMut(Vec<(String, &'a RawValue)>) -> Result<()>,
) -> Result<()> {
    let Some(top) = members(document) else {
        return elements(document).unwrap_or(vec![document]).into_iter().try_for_each(|row| add(fields(row)));
    };
    if let Some(rows) = column(document).filter(|rows| rows.iter().any(|row| row.get().starts_with('"'))) {
        return rows.into_iter().try_for_each(|row| add(fields(row)));
    }
    let list = |name: &str| top.iter().find(|(key, _)| key == name).and_then(|(_, value)| elements(value));
    if let (Some(names), Some(rows)) = (list("columns"), list("data")) {
        return rows.into_iter().try_for_each(|row| {
            let named = |(i, (key, value))| (names.get(i).map_or(key, |name: &&RawValue| cell(name)), value);
            add(fields(row).into_iter().enumerate().map(named).collect())
        });
    }
    let columns: Option<Vec<_>> = top.iter().map(|(_, value)| column(value)).collect();
    if let Some(columns) =
        columns.filter(|all| !all.is_empty() && all.iter().all(|c| c.len() == all[0].len()))
    {
        let row =
            |i: usize| top.iter().zip(&columns).map(|((name, _), cells)| (name.clone(), cells[i])).collect();
        return (0..columns[0].len()).try_for_each(|i| add(row(i)));
    }
    let is_record =
        top.iter().any(|(key, value)| key != "message" && is_text_name(key) && value.get().starts_with('"'));
    let is_nested = |value: &RawValue| value.get().starts_with(['[', '{']);
    match top.iter().map(|&(_, value)| value).max_by_key(|value| value.get().len()) {
        Some(largest) if !is_record && is_nested(largest) => {
            if top.len() > 1
                && top.iter().all(|(_, value)| value.get().starts_with('{'))
                && !holds_rows(largest)
            {
                top.iter().try_for_each(|(_, row)| add(fields(row)))
            } else if let Some(inner) = members(largest).filter(|_| holds_rows(largest)) {
                let rows = inner.into_iter().filter_map(|(_, value)| elements(value)).max_by_key(Vec::len);
                rows.into_iter().flatten().try_for_each(|row| add(fields(row)))
            } else {
                elements(largest).unwrap_or(vec![largest]).into_iter().try_for_each(|row| add(fields(row)))
            }
        }
        _ => add(top),
    }
}

/// Whether an object is mostly one array.
fn holds_rows(object: &RawValue) -> bool {
    let is_bulk =
        |value: &RawValue| value.get().starts_with('[') && 2 * value.get().len() > object.get().len();
    members(object).is_some_and(|all| all.iter().any(|(_, value)| is_bulk(value)))
}

/// The cells of a column, which is an array of plain values or an object keyed by row number.
fn column(value: &RawValue) -> Option<Vec<&RawValue>> {
    match members(value) {
        Some(all) => all.into_iter().map(|(key, cell)| key.parse::<u64>().ok().map(|_| cell)).collect(),
        None => elements(value).filter(|all| !all.iter().any(|cell| cell.get().starts_with('{'))),
    }
}

/// The named values of one row.
fn fields(row: &RawValue) -> Vec<(String, &RawValue)> {
    let by_position = |all: Vec<_>| (1..).map(|i| format!("column {i}")).zip(all).collect();
    members(row).or_else(|| elements(row).map(by_position)).unwrap_or_else(|| match row.get() {
        "null" => Vec::new(),
        _ => vec![("text".into(), row)],
    })
}

fn cell(value: &RawValue) -> String {
    match value.get() {
        "null" => String::new(),
        // Read as bytes, because a text cut in the middle of an emoji ends in half a surrogate pair.
        raw if raw.starts_with('"') => {
            serde_json::Deserializer::from_str(raw).deserialize_bytes(Lossy).unwrap_or_else(|_| raw.into())
        }
        raw => raw.into(),
    }
}

struct Lossy;

impl Visitor<'_> for Lossy {
    type Value = String;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }
}

/// The column of each key seen so far.
#[derive(Default)]
struct Keys(HashMap<String, usize>);

impl Keys {
    fn record(&mut self, fields: Vec<(String, &RawValue)>) -> Result<Record> {
        let mut record = Record::default();
        fields.into_iter().try_for_each(|(key, value)| self.put(key, value, 0, &mut record))?;
        Ok(record)
    }

    fn put(&mut self, key: String, value: &RawValue, depth: usize, record: &mut Record) -> Result<()> {
        if let Some(inner) = members(value).filter(|_| depth < DEEPEST) {
            let put = |(name, value)| self.put(format!("{key}.{name}"), value, depth + 1, record);
            return inner.into_iter().try_for_each(put);
        }
        let count = self.0.len();
        let column = *self.0.entry(key).or_insert_with_key(|key| {
            let is_unnamed = *key == format!("column {}", count + 1);
            record.new_labels.push(Label::from(if is_unnamed { "" } else { key }));
            count
        });
        check_columns(self.0.len())?;
        record.put(column, cell(value), None);
        Ok(())
    }
}

/// Puts quotes around the bare `NaN` and `Infinity` that Python writes.
fn quote_constants(text: &str) -> Cow<'_, str> {
    if !text.contains("NaN") && !text.contains("Infinity") {
        return text.into();
    }
    let mut quoted = String::with_capacity(text.len());
    let (mut rest, mut in_string, mut escaped) = (text, false, false);
    while let Some(c) = rest.chars().next() {
        match ["NaN", "Infinity", "-Infinity"].into_iter().find(|name| !in_string && rest.starts_with(name)) {
            Some(name) => {
                quoted.extend(["\"", name, "\""]);
                rest = &rest[name.len()..];
            }
            None => {
                in_string ^= c == '"' && !escaped;
                escaped = c == '\\' && !escaped;
                quoted.push(c);
                rest = &rest[c.len_utf8()..];
            }
        }
    }
    quoted.into()
}
