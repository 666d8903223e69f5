//! Variables and their values.

use std::collections::HashMap;
use std::sync::Arc;

use encoding_rs::{Encoding, WINDOWS_1252};

use crate::input::{Element, float, unpadded};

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

/// A variable as the file describes it, with its text not yet decoded.
#[derive(Default)]
pub(crate) struct Stored {
    pub name: Vec<u8>,
    pub label: Vec<u8>,
    /// The bytes of a string, or 0 for a number.
    pub width: usize,
    /// The elements that it takes in a case.
    pub elements: usize,
    /// The kind and the width of its print format.
    pub format: (u8, u8),
    pub labels: Labels,
    pub missing: Vec<Element>,
    pub missing_range: Option<(f64, f64)>,
}

/// Without a stated encoding, text is UTF-8 if it can be.
pub(crate) fn decode(bytes: &[u8], encoding: Option<&'static Encoding>) -> String {
    match (encoding, str::from_utf8(bytes)) {
        (None, Ok(text)) => text.into(),
        _ => encoding.unwrap_or(WINDOWS_1252).decode_without_bom_handling(bytes).0.into_owned(),
    }
}

impl Stored {
    pub fn describe(&self, encoding: Option<&'static Encoding>) -> Variable {
        Variable {
            name: decode(&self.name, encoding),
            label: decode(unpadded(&self.label), encoding),
            is_coded: self.width == 0 && !self.labels.is_empty(),
            digits: (self.format.0 == 16).then_some(self.format.1.into()),
        }
    }

    pub fn value(
        &self,
        elements: &[Element],
        is_big_endian: bool,
        encoding: Option<&'static Encoding>,
    ) -> Value {
        let label = |value: &[u8]| {
            let label = self.labels.get(value).map(|label| unpadded(label)).filter(|label| !label.is_empty());
            label.map(|label| Value::Text(decode(label, encoding)))
        };
        if self.width > 0 {
            let segments = elements.as_flattened().chunks(SEGMENT + 1);
            let mut bytes =
                segments.map(|segment| &segment[..segment.len().min(SEGMENT)]).collect::<Vec<_>>().concat();
            bytes.truncate(self.width);
            let bytes = unpadded(&bytes);
            if self.missing.iter().any(|missing| unpadded(missing) == bytes) {
                return Value::Missing;
            }
            return label(bytes).unwrap_or_else(|| Value::Text(decode(bytes, encoding)));
        }
        let number = float(elements[0], is_big_endian);
        let is_missing = number == f64::MIN
            || !number.is_finite()
            || self.missing.iter().any(|&missing| float(missing, is_big_endian) == number)
            || self.missing_range.is_some_and(|(low, high)| (low..=high).contains(&number));
        match self.format.0 {
            _ if is_missing => Value::Missing,
            _ if let Some(label) = label(unpadded(&elements[0])) => label,
            20 | 22..=24 | 28..=30 | 38 | 39 | 41 => Value::Moment(number - UNIX_EPOCH),
            21 | 25 | 40 => Value::Duration(number),
            _ => Value::Number(number),
        }
    }
}
