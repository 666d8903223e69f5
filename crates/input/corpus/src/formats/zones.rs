//! The time zones of a Parquet file's columns.
//!
//! Parquet itself has only UTC. Arrow, and so pandas and Polars, keep the zones in a schema of their own, a
//! FlatBuffer in the file's metadata. Its library would bring all of Arrow with it, for four fields.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::{fmt::temporal::DateTimeParser, tz::TimeZone};

use crate::limits::{COLUMNS, DEEPEST};

/// Arrow's number for the type.
const TIMESTAMP: u8 = 10;

/// The zone of each column that has one, by its dotted name.
pub(crate) fn read(schema: &str) -> HashMap<String, TimeZone> {
    let bytes = BASE64_STANDARD.decode(schema).unwrap_or_default();
    // The message follows its length, and since Arrow 0.15 a marker before that.
    let buffer = Buffer(bytes.get(if bytes.starts_with(&[0xff; 4]) { 8 } else { 4 }..).unwrap_or_default());
    let fields = buffer.follow(0).and_then(|message| buffer.member(buffer.member(message, 2)?, 1));
    let mut pending: Vec<_> = buffer.tables(fields).map(|field| (String::new(), field, 0)).collect();
    let mut zones = HashMap::new();
    // A damaged buffer may lead back to itself.
    for _ in 0..COLUMNS {
        let Some((path, field, depth)) = pending.pop().filter(|_| pending.len() <= COLUMNS) else { break };
        let name = path + buffer.text(buffer.member(field, 0)).unwrap_or_default();
        if buffer.slot(field, 2).and_then(|at| buffer.0.get(at)) == Some(&TIMESTAMP) {
            let zone = buffer.text(buffer.member(field, 3).and_then(|kind| buffer.member(kind, 1)));
            zones.extend(
                zone.and_then(|zone| DateTimeParser::new().parse_time_zone(zone).ok())
                    .map(|zone| (name, zone)),
            );
        } else if depth < DEEPEST {
            pending.extend(
                buffer.tables(buffer.member(field, 5)).map(|child| (format!("{name}."), child, depth + 1)),
            );
        }
    }
    zones
}

/// A FlatBuffer. Each `usize` is a place in it.
struct Buffer<'a>(&'a [u8]);

impl Buffer<'_> {
    fn bytes<const N: usize>(&self, at: usize) -> Option<[u8; N]> {
        self.0.get(at..)?.first_chunk().copied()
    }

    fn number(&self, at: usize) -> Option<usize> {
        u32::from_le_bytes(self.bytes(at)?).try_into().ok()
    }

    fn follow(&self, at: usize) -> Option<usize> {
        at.checked_add(self.number(at)?)
    }

    /// Where a table keeps its member with this number, if it has it.
    fn slot(&self, table: usize, number: usize) -> Option<usize> {
        let list = table.checked_add_signed(-(i32::from_le_bytes(self.bytes(table)?) as isize))?;
        let short =
            |at: usize| self.bytes(list.checked_add(at)?).map(|bytes| usize::from(u16::from_le_bytes(bytes)));
        let at = 4 + 2 * number;
        short(at).filter(|&offset| offset > 0 && Some(at) < short(0)).map(|offset| table + offset)
    }

    fn member(&self, table: usize, number: usize) -> Option<usize> {
        self.follow(self.slot(table, number)?)
    }

    fn text(&self, at: Option<usize>) -> Option<&str> {
        let length = self.number(at?).filter(|&length| length <= 1_000)?;
        str::from_utf8(self.0.get(at? + 4..)?.get(..length)?).ok()
    }

    fn tables(&self, list: Option<usize>) -> impl Iterator<Item = usize> {
        let count = list.and_then(|at| self.number(at)).unwrap_or(0).min(COLUMNS);
        (1..=count).map_while(move |index| self.follow(list? + 4 * index))
    }
}
