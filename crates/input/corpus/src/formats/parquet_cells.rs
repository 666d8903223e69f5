//! Parquet's values as cells.

use std::sync::Arc;

use jiff::{Timestamp, tz::TimeZone};
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::record::Field;
use parquet::schema::types::Type;
use serde_json::Value;

use crate::types::{Kind, Look, MOMENT, clock, iso};

/// A spreadsheet keeps this many digits of a number.
const DIGITS: usize = 15;

/// What a column's values leave unsaid.
#[derive(Default)]
pub(crate) struct Meaning {
    logical: Option<LogicalType>,
    is_interval: bool,
    zone: Option<TimeZone>,
    /// The format code of its whole numbers or timestamps.
    format: Option<Arc<str>>,
}

impl Meaning {
    pub fn new(field: &Type, zone: Option<TimeZone>) -> Self {
        let logical = field.get_basic_info().logical_type_ref().cloned();
        let format = match &logical {
            Some(LogicalType::Timestamp(_)) => Some(MOMENT.into()),
            Some(LogicalType::Integer(_)) => Some("0".into()),
            _ => None,
        };
        let is_interval = field.get_basic_info().converted_type() == ConvertedType::INTERVAL;
        Self { logical, is_interval, zone, format }
    }

    pub fn cell(&self, field: Field) -> (String, Option<Look>) {
        let typed = |text: String, kind| (text, Some(Look(kind, self.format.clone())));
        let moment =
            |count: i64, nanoseconds: i128| match Timestamp::from_nanosecond(i128::from(count) * nanoseconds)
            {
                Ok(moment) => {
                    typed(iso(self.zone.as_ref().unwrap_or(&TimeZone::UTC).to_datetime(moment)), Kind::Date)
                }
                Err(_) => (count.to_string(), None),
            };
        match (field, &self.logical) {
            (Field::Null, _) => (String::new(), None),
            (Field::Str(text), _) => (text, None),
            (Field::Bool(value), _) => typed(value.to_string(), Kind::Bool),
            (Field::Bytes(bytes), _) if self.is_interval => (interval(bytes.data()), None),
            (Field::Bytes(bytes), logical) => {
                (binary(bytes.data(), *logical == Some(LogicalType::Uuid)), None)
            }
            (Field::Float(number), _) => typed(number.to_string(), Kind::Number),
            (Field::Double(number), _) => typed(number.to_string(), Kind::Number),
            (Field::Date(days), _) => moment(days.into(), 86_400_000_000_000),
            (Field::TimestampMillis(count), _) => moment(count, 1_000_000),
            (Field::TimestampMicros(count), _) => moment(count, 1_000),
            // Timestamps and times in nanoseconds, which pandas and Polars write, come as plain integers.
            (Field::Long(count), Some(LogicalType::Timestamp(kind))) if kind.unit == TimeUnit::NANOS => {
                moment(count, 1)
            }
            (Field::Long(count), Some(LogicalType::Time(_))) => typed(clock(count as f64 / 1e9), Kind::Date),
            (time @ (Field::TimeMillis(_) | Field::TimeMicros(_)), _) => typed(time.to_string(), Kind::Date),
            (nested @ (Field::Group(_) | Field::ListInternal(_) | Field::MapInternal(_)), _) => {
                (json(&nested).to_string(), None)
            }
            (number, _) => match number.to_string() {
                text if text.trim_end_matches('0').len() > DIGITS
                    || text.find('.').unwrap_or(text.len()) > DIGITS =>
                {
                    (text, None)
                }
                text => typed(text, Kind::Number),
            },
        }
    }
}

/// Months, days and milliseconds, in ISO 8601.
fn interval(bytes: &[u8]) -> String {
    let part = |at: usize| bytes.as_chunks().0.get(at).copied().map_or(0, u32::from_le_bytes);
    format!("P{}M{}DT{}S", part(0), part(1), f64::from(part(2)) / 1e3)
}

fn binary(bytes: &[u8], is_uuid: bool) -> String {
    let hex = |(at, byte): (usize, &u8)| {
        format!("{}{byte:02x}", if is_uuid && matches!(at, 4 | 6 | 8 | 10) { "-" } else { "" })
    };
    match str::from_utf8(bytes) {
        Ok(text) if !is_uuid => text.into(),
        _ => bytes.iter().enumerate().map(hex).collect(),
    }
}

/// Lists and maps are JSON text in one cell, as arrays are in a JSON file.
fn json(field: &Field) -> Value {
    let cell = |field: &Field| Meaning::default().cell(field.clone());
    match field {
        Field::Null => Value::Null,
        Field::Group(row) => row.get_column_iter().map(|(name, field)| (name.clone(), json(field))).collect(),
        Field::ListInternal(list) => list.elements().iter().map(json).collect(),
        Field::MapInternal(map) => {
            map.entries().iter().map(|(key, field)| (cell(key).0, json(field))).collect()
        }
        _ => match cell(field) {
            (text, Some(Look(Kind::Number | Kind::Bool, _))) => text.parse().unwrap_or(Value::String(text)),
            (text, _) => Value::String(text),
        },
    }
}
