//! The time zones of a Parquet file's columns.
//!
//! Parquet itself has only UTC. Arrow, and so pandas and Polars, keep the zones in a second schema, a
//! FlatBuffer in the file's metadata. Its library would bring all of Arrow with it, for four fields.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use jiff::{fmt::temporal::DateTimeParser, tz::TimeZone};

use crate::limits::{COLUMNS, DEEPEST};

/// Arrow's number for the type.
const TIMESTAMP: u8 = 10;

// The numbers of the members that are read, in the tables of Arrow's `Message.fbs` and `Schema.fbs`.
const MESSAGE_HEADER: usize = 2;
const SCHEMA_FIELDS: usize = 1;
const FIELD_NAME: usize = 0;
const FIELD_TYPE_NUMBER: usize = 2;
const FIELD_TYPE: usize = 3;
const FIELD_CHILDREN: usize = 5;
const TIMESTAMP_ZONE: usize = 1;

/// A field of the schema that is still to be looked at.
struct PendingField {
    /// The dotted names of the structs around it.
    prefix: String,
    table: usize,
    depth: usize,
}

/// The zone of each column that has one, by its dotted name.
pub(crate) fn read(schema: &str) -> HashMap<String, TimeZone> {
    let bytes = BASE64_STANDARD.decode(schema).unwrap_or_default();
    // The message follows its length, and since Arrow 0.15 a marker before that.
    let message_start = if bytes.starts_with(&[0xff; 4]) { 8 } else { 4 };
    let buffer = FlatBuffer { data: bytes.get(message_start..).unwrap_or_default() };

    let top_fields = schema_table(&buffer).map_or(Vec::new(), |schema| buffer.tables(schema, SCHEMA_FIELDS));
    let mut pending: Vec<PendingField> =
        top_fields.into_iter().map(|table| PendingField { prefix: String::new(), table, depth: 0 }).collect();
    let mut zones = HashMap::new();
    // The work is bounded, because a damaged buffer may lead back to itself.
    for _ in 0..COLUMNS {
        let Some(field) = pending.pop() else { break };
        if pending.len() > COLUMNS {
            break;
        }
        let name = field.prefix + buffer.text(field.table, FIELD_NAME).unwrap_or_default();
        if buffer.byte(field.table, FIELD_TYPE_NUMBER) == Some(TIMESTAMP) {
            if let Some(zone) = zone_of(&buffer, field.table) {
                zones.insert(name, zone);
            }
        } else if field.depth < DEEPEST {
            for table in buffer.tables(field.table, FIELD_CHILDREN) {
                pending.push(PendingField { prefix: format!("{name}."), table, depth: field.depth + 1 });
            }
        }
    }
    zones
}

fn schema_table(buffer: &FlatBuffer) -> Option<usize> {
    let message = buffer.follow(0)?;
    buffer.member(message, MESSAGE_HEADER)
}

fn zone_of(buffer: &FlatBuffer, field: usize) -> Option<TimeZone> {
    let timestamp = buffer.member(field, FIELD_TYPE)?;
    let name = buffer.text(timestamp, TIMESTAMP_ZONE)?;
    DateTimeParser::new().parse_time_zone(name).ok()
}

/// A table is known by its offset in the data, and a member of a table by its number.
struct FlatBuffer<'a> {
    data: &'a [u8],
}

impl FlatBuffer<'_> {
    fn bytes<const N: usize>(&self, offset: usize) -> Option<[u8; N]> {
        self.data.get(offset..)?.first_chunk().copied()
    }

    fn u16(&self, offset: usize) -> Option<usize> {
        Some(u16::from_le_bytes(self.bytes(offset)?).into())
    }

    fn u32(&self, offset: usize) -> Option<usize> {
        u32::from_le_bytes(self.bytes(offset)?).try_into().ok()
    }

    /// Where the reference at this offset leads.
    fn follow(&self, offset: usize) -> Option<usize> {
        offset.checked_add(self.u32(offset)?)
    }

    /// Where a table keeps a member, if it has it.
    fn slot(&self, table: usize, member: usize) -> Option<usize> {
        // A table starts with the distance back to its vtable. That holds its size, the table's size, and then
        // the offset of each member within the table, or 0.
        let distance = i32::from_le_bytes(self.bytes(table)?) as isize;
        let vtable = table.checked_add_signed(-distance)?;
        let vtable_size = self.u16(vtable)?;
        let entry = 4 + 2 * member;
        let offset = self.u16(vtable.checked_add(entry)?)?;
        (offset > 0 && entry < vtable_size).then(|| table + offset)
    }

    fn byte(&self, table: usize, member: usize) -> Option<u8> {
        self.data.get(self.slot(table, member)?).copied()
    }

    /// Where a member that is a table, a string or a list starts.
    fn member(&self, table: usize, member: usize) -> Option<usize> {
        self.follow(self.slot(table, member)?)
    }

    fn text(&self, table: usize, member: usize) -> Option<&str> {
        let start = self.member(table, member)?;
        let length = self.u32(start).filter(|&length| length <= 1_000)?;
        str::from_utf8(self.data.get(start + 4..)?.get(..length)?).ok()
    }

    /// The tables in a member that is a list of them.
    fn tables(&self, table: usize, member: usize) -> Vec<usize> {
        let Some(list) = self.member(table, member) else { return Vec::new() };
        let count = self.u32(list).unwrap_or(0).min(COLUMNS);
        (1..=count).map_while(|index| self.follow(list + 4 * index)).collect()
    }
}
