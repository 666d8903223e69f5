//! Variables and their values.

use std::ops::RangeInclusive;

use encoding_rs::Encoding;

use crate::input::{Element, SYSTEM_MISSING, float, unpadded};
use crate::labels::Labels;

/// The seconds from 14 October 1582, where SPSS starts counting, to 1970.
const UNIX_EPOCH: f64 = 12_219_379_200.0;
/// A very long string is stored in segments that each hold 255 bytes in 32 elements.
const SEGMENT: usize = 255;

/// One column.
#[derive(Debug, Clone, PartialEq)]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// Its label, which in a survey is the question. It is empty if there is none.
    pub label: String,
    /// It is a number with labels for its values: a choice from a list.
    pub is_coded: bool,
    /// Each label of a value with its numeric code, by rising code, without the values that are declared missing.
    pub codes: Vec<(String, f64)>,
    /// It is a number that is shown with leading zeros, to this many digits.
    pub digits: Option<usize>,
    /// The file is weighted by it.
    pub is_weight: bool,
}

/// One cell.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// No value, or one that the file declares missing.
    Missing,
    /// A string, or the label of a value. A label that several values share has the code after it: `Other (8)`.
    Text(String),
    /// A number.
    Number(f64),
    /// A date, perhaps with a time, as seconds since 1970 on the clock of wherever it was recorded.
    Moment(f64),
    /// A time of day or a duration, in seconds.
    Duration(f64),
}

/// A value and its label as the file has them.
#[derive(Clone)]
pub(crate) struct StoredLabel {
    pub value: Vec<u8>,
    pub label: Vec<u8>,
}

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
    /// From all the records that name it. The last label of a value counts.
    pub labels: Vec<StoredLabel>,
    pub missing: Vec<Element>,
    pub missing_range: Option<RangeInclusive<f64>>,
    pub is_weight: bool,
}

pub(crate) fn decode(bytes: &[u8], encoding: &'static Encoding) -> String {
    encoding.decode_without_bom_handling(bytes).0.into_owned()
}

impl StoredVariable {
    pub fn describe(&self, labels: &Labels, encoding: &'static Encoding) -> Variable {
        Variable {
            name: decode(&self.name, encoding),
            label: decode(unpadded(&self.label), encoding),
            is_coded: self.width == 0 && !self.labels.is_empty(),
            codes: labels.codes.clone(),
            digits: self.format.has_leading_zeros().then_some(self.format.width.into()),
            is_weight: self.is_weight,
        }
    }

    /// Its name, its label and the labels of its values.
    pub fn wordings(&self) -> impl Iterator<Item = &[u8]> {
        let value_labels = self.labels.iter().map(|stored| &stored.label);
        [&self.name, &self.label].into_iter().chain(value_labels).map(|wording| unpadded(wording))
    }

    pub fn value(
        &self,
        elements: &[Element],
        labels: &Labels,
        is_big_endian: bool,
        encoding: &'static Encoding,
    ) -> Value {
        if self.width > 0 {
            self.string_value(elements, labels, encoding)
        } else {
            self.number_value(elements[0], labels, is_big_endian)
        }
    }

    /// The bytes of a string, without its padding.
    pub fn string(&self, elements: &[Element]) -> Vec<u8> {
        let stored = elements.as_flattened();
        let mut bytes = Vec::with_capacity(stored.len());
        for segment in stored.chunks(SEGMENT + 1) {
            bytes.extend_from_slice(&segment[..segment.len().min(SEGMENT)]);
        }
        bytes.truncate(self.width);
        bytes.truncate(unpadded(&bytes).len());
        bytes
    }

    pub fn is_missing_string(&self, bytes: &[u8]) -> bool {
        self.missing.iter().any(|missing| unpadded(missing) == bytes)
    }

    pub fn is_missing_number(&self, number: f64, is_big_endian: bool) -> bool {
        number == SYSTEM_MISSING
            || !number.is_finite()
            || self.missing.iter().any(|&missing| float(missing, is_big_endian) == number)
            || self.missing_range.as_ref().is_some_and(|range| range.contains(&number))
    }

    fn string_value(&self, elements: &[Element], labels: &Labels, encoding: &'static Encoding) -> Value {
        let bytes = self.string(elements);
        if self.is_missing_string(&bytes) {
            return Value::Missing;
        }
        Value::Text(labels.by_value.get(&bytes).cloned().unwrap_or_else(|| decode(&bytes, encoding)))
    }

    fn number_value(&self, element: Element, labels: &Labels, is_big_endian: bool) -> Value {
        let number = float(element, is_big_endian);
        if self.is_missing_number(number, is_big_endian) {
            Value::Missing
        } else if let Some(label) = labels.by_value.get(&element[..]) {
            Value::Text(label.clone())
        } else if self.format.is_date() {
            Value::Moment(number - UNIX_EPOCH)
        } else if self.format.is_duration() {
            Value::Duration(number)
        } else {
            Value::Number(number)
        }
    }
}
