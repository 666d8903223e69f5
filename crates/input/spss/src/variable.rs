//! Variables and their values.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use encoding_rs::{Encoding, WINDOWS_1252};

use crate::input::{Element, SYSTEM_MISSING, float, unpadded};

/// The seconds from 14 October 1582, where SPSS starts counting, to 1970.
const UNIX_EPOCH: f64 = 12_219_379_200.0;
/// A very long string is stored in segments that each hold 255 bytes in 32 elements.
const SEGMENT: usize = 255;

/// One column.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// Its label, which in a survey is the question. It is empty if there is none.
    pub label: String,
    /// It is a number with labels for its values: a choice from a list.
    pub is_coded: bool,
    /// It is a number that is shown with leading zeros, to this many digits.
    pub digits: Option<usize>,
}

/// One cell.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// No value, or one that the file declares missing.
    Missing,
    /// A string, or the label of a value.
    Text(String),
    /// A number.
    Number(f64),
    /// A date, perhaps with a time, as seconds since 1970 on the clock of wherever it was recorded.
    Moment(f64),
    /// A time of day or a duration, in seconds.
    Duration(f64),
}

/// Labels by the unpadded bytes of their values.
pub(crate) type Labels = Arc<HashMap<Vec<u8>, Vec<u8>>>;

/// How SPSS shows a number. It is all that tells dates and times from other numbers.
#[derive(Clone, Copy)]
pub(crate) struct PrintFormat {
    pub kind: u8,
    /// The number of characters shown.
    pub width: u8,
}

impl PrintFormat {
    /// The format `N`.
    fn has_leading_zeros(self) -> bool {
        self.kind == 16
    }

    /// `DATE`, `DATETIME`, `ADATE` and their kin.
    fn is_date(self) -> bool {
        matches!(self.kind, 20 | 22..=24 | 28..=30 | 38 | 39 | 41)
    }

    /// `TIME`, `DTIME` and `MTIME`.
    fn is_duration(self) -> bool {
        matches!(self.kind, 21 | 25 | 40)
    }
}

/// A variable as the file describes it, with its text not yet decoded.
pub(crate) struct StoredVariable {
    pub name: Vec<u8>,
    pub label: Vec<u8>,
    /// The bytes of a string, or 0 for a number.
    pub width: usize,
    /// The elements that it takes in a case.
    pub elements: usize,
    pub format: PrintFormat,
    pub labels: Labels,
    pub missing: Vec<Element>,
    pub missing_range: Option<RangeInclusive<f64>>,
}

/// Without a stated encoding, text is UTF-8 if it can be.
pub(crate) fn decode(bytes: &[u8], encoding: Option<&'static Encoding>) -> String {
    match (encoding, str::from_utf8(bytes)) {
        (None, Ok(text)) => text.into(),
        _ => encoding.unwrap_or(WINDOWS_1252).decode_without_bom_handling(bytes).0.into_owned(),
    }
}

impl StoredVariable {
    pub fn describe(&self, encoding: Option<&'static Encoding>) -> Variable {
        Variable {
            name: decode(&self.name, encoding),
            label: decode(unpadded(&self.label), encoding),
            is_coded: self.width == 0 && !self.labels.is_empty(),
            digits: self.format.has_leading_zeros().then_some(self.format.width.into()),
        }
    }

    pub fn value(
        &self,
        elements: &[Element],
        is_big_endian: bool,
        encoding: Option<&'static Encoding>,
    ) -> Value {
        if self.width > 0 {
            self.string_value(elements, encoding)
        } else {
            self.number_value(elements[0], is_big_endian, encoding)
        }
    }

    fn string_value(&self, elements: &[Element], encoding: Option<&'static Encoding>) -> Value {
        let stored = elements.as_flattened();
        let mut bytes = Vec::with_capacity(stored.len());
        for segment in stored.chunks(SEGMENT + 1) {
            bytes.extend_from_slice(&segment[..segment.len().min(SEGMENT)]);
        }
        bytes.truncate(self.width);
        let bytes = unpadded(&bytes);
        if self.missing.iter().any(|missing| unpadded(missing) == bytes) {
            return Value::Missing;
        }
        Value::Text(decode(self.label_of(bytes).unwrap_or(bytes), encoding))
    }

    fn number_value(
        &self,
        element: Element,
        is_big_endian: bool,
        encoding: Option<&'static Encoding>,
    ) -> Value {
        let number = float(element, is_big_endian);
        let is_missing = number == SYSTEM_MISSING
            || !number.is_finite()
            || self.missing.iter().any(|&missing| float(missing, is_big_endian) == number)
            || self.missing_range.as_ref().is_some_and(|range| range.contains(&number));
        if is_missing {
            Value::Missing
        } else if let Some(label) = self.label_of(unpadded(&element)) {
            Value::Text(decode(label, encoding))
        } else if self.format.is_date() {
            Value::Moment(number - UNIX_EPOCH)
        } else if self.format.is_duration() {
            Value::Duration(number)
        } else {
            Value::Number(number)
        }
    }

    /// The label of a value, unless it has none or a blank one.
    fn label_of(&self, value: &[u8]) -> Option<&[u8]> {
        let label = unpadded(self.labels.get(value)?);
        (!label.is_empty()).then_some(label)
    }
}
