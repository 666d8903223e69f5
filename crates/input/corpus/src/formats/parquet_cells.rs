//! Parquet's values as cells.

use std::sync::Arc;

use jiff::{Timestamp, tz::TimeZone};
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::record::Field;
use parquet::schema::types::Type;
use serde_json::Value;

use crate::record::Cell;
use crate::types::{Kind, MOMENT, clock, iso};

/// A spreadsheet keeps this many digits of a number.
const DIGITS: usize = 15;

/// What the schema says of a column that its values do not.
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

    pub fn cell(&self, field: Field) -> Cell {
        match field {
            Field::Null => Cell::default(),
            Field::Str(text) => Cell::plain(text),
            Field::Bool(value) => self.typed(value.to_string(), Kind::Bool),
            Field::Bytes(bytes) => Cell::plain(self.binary(bytes.data())),
            Field::Float(number) => self.typed(number.to_string(), Kind::Number),
            Field::Double(number) => self.typed(number.to_string(), Kind::Number),
            Field::Date(days) => self.moment(days.into(), 86_400_000_000_000),
            Field::TimestampMillis(count) => self.moment(count, 1_000_000),
            Field::TimestampMicros(count) => self.moment(count, 1_000),
            // Timestamps and times in nanoseconds, which pandas and Polars write, come as plain integers.
            Field::Long(count) => match &self.logical {
                Some(LogicalType::Timestamp(kind)) if kind.unit == TimeUnit::NANOS => self.moment(count, 1),
                Some(LogicalType::Time(_)) => self.typed(clock(count as f64 / 1e9), Kind::Date),
                _ => self.number(field.to_string()),
            },
            Field::TimeMillis(_) | Field::TimeMicros(_) => self.typed(field.to_string(), Kind::Date),
            Field::Group(_) | Field::ListInternal(_) | Field::MapInternal(_) => {
                Cell::plain(json(&field).to_string())
            }
            _ => self.number(field.to_string()),
        }
    }

    fn typed(&self, text: String, kind: Kind) -> Cell {
        Cell::typed(text, kind, self.format.clone())
    }

    /// A number that a spreadsheet would round stays text.
    fn number(&self, text: String) -> Cell {
        let whole_digits = text.find('.').unwrap_or(text.len());
        if text.trim_end_matches('0').len() > DIGITS || whole_digits > DIGITS {
            Cell::plain(text)
        } else {
            self.typed(text, Kind::Number)
        }
    }

    /// The time that is so many ticks after the start of 1970, in the column's zone.
    fn moment(&self, ticks: i64, nanoseconds_per_tick: i128) -> Cell {
        let Ok(moment) = Timestamp::from_nanosecond(i128::from(ticks) * nanoseconds_per_tick) else {
            return Cell::plain(ticks.to_string());
        };
        let local = self.zone.as_ref().unwrap_or(&TimeZone::UTC).to_datetime(moment);
        self.typed(iso(local), Kind::Date)
    }

    /// Bytes as an interval, a UUID, text, or else hexadecimal digits.
    fn binary(&self, bytes: &[u8]) -> String {
        if self.is_interval {
            return interval(bytes);
        }
        let is_uuid = self.logical == Some(LogicalType::Uuid);
        if !is_uuid && let Ok(text) = str::from_utf8(bytes) {
            return text.into();
        }
        let mut hex = String::new();
        for (index, byte) in bytes.iter().enumerate() {
            if is_uuid && matches!(index, 4 | 6 | 8 | 10) {
                hex.push('-');
            }
            hex += &format!("{byte:02x}");
        }
        hex
    }
}

/// Months, days and milliseconds, in ISO 8601.
fn interval(bytes: &[u8]) -> String {
    let (numbers, _) = bytes.as_chunks();
    let [months, days, milliseconds] =
        [0, 1, 2].map(|index| numbers.get(index).copied().map_or(0, u32::from_le_bytes));
    format!("P{months}M{days}DT{}S", f64::from(milliseconds) / 1e3)
}

/// Lists and maps are JSON text in one cell, as arrays are in a JSON file.
fn json(field: &Field) -> Value {
    let cell = |field: &Field| Meaning::default().cell(field.clone());
    match field {
        Field::Null => Value::Null,
        Field::Group(row) => row.get_column_iter().map(|(name, field)| (name.clone(), json(field))).collect(),
        Field::ListInternal(list) => list.elements().iter().map(json).collect(),
        Field::MapInternal(map) => {
            map.entries().iter().map(|(key, field)| (cell(key).text, json(field))).collect()
        }
        _ => {
            let Cell { text, cell_type } = cell(field);
            match cell_type.map(|cell_type| cell_type.kind) {
                Some(Kind::Number | Kind::Bool) => text.parse().unwrap_or(Value::String(text)),
                _ => Value::String(text),
            }
        }
    }
}
