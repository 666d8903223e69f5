//! SPSS files, a case at a time.

use std::io::BufReader;

use jiff::{Timestamp, tz::TimeZone};
use whyclust_spss::{Config, Reader, Value, Variable};

use crate::columns::Label;
use crate::error::{Error, Result, damaged};
use crate::input::Input;
use crate::limits::too_large;
use crate::lookup::Heading;
use crate::record::{Cell, Context, Opened, Record};
use crate::text::{encoding, guess_encoding};
use crate::types::{Kind, clock, iso};

fn unreadable(error: whyclust_spss::Error) -> Error {
    match error {
        whyclust_spss::Error::Read(cause) => cause.into(),
        whyclust_spss::Error::LargeData { limit } => too_large("the unpacked file", limit),
        other => damaged("SPSS file", other),
    }
}

pub(crate) fn open(mut input: Input, context: &Context) -> Result<Opened> {
    // Only a .zsav file unpacks, and how far it may depends on its length.
    let mut length = input.length();
    if length.is_none() && input.head.starts_with(b"$FL3") {
        let whole = input.load()?;
        length = Some(whole.len());
        input.bytes = Box::new(std::io::Cursor::new(whole));
    }
    let encoding = context.options.encoding.as_deref().map(encoding).transpose()?;
    let config = Config { encoding, unpacked_bytes: input.unpacked_limit(length.unwrap_or(0)) };
    let notes = context.notes.clone();
    let guess = move |sample: &[u8]| guess_encoding(sample, true, &notes);
    let reader = Reader::guessing(BufReader::new(input.bytes), &config, guess).map_err(unreadable)?;
    let labels = reader.variables().iter().map(label).collect();
    let digits: Vec<Option<usize>> = reader.variables().iter().map(|variable| variable.digits).collect();
    let records = reader.map(move |case| Ok(record(case.map_err(unreadable)?, &digits)));
    Ok(Opened::new(records, labels))
}

fn label(variable: &Variable) -> Label {
    let wording = variable.label.trim();
    let question = (!wording.is_empty() && wording != variable.name).then(|| wording.to_owned());
    let codes = variable.codes.clone();
    let heading = Heading {
        question,
        is_closed: variable.is_coded,
        is_weight: variable.is_weight,
        codes,
        ..Heading::default()
    };
    Label { name: variable.name.clone(), heading }
}

/// `digits` has the [`Variable::digits`] of each value.
fn record(case: Vec<Value>, digits: &[Option<usize>]) -> Record {
    case.into_iter().zip(digits).map(|(value, &digits)| cell(value, digits)).collect()
}

fn cell(value: Value, digits: Option<usize>) -> Cell {
    match value {
        Value::Missing => Cell::default(),
        Value::Text(text) => Cell::plain(text),
        Value::Number(number) => match digits {
            Some(digits @ 2..) if number >= 0.0 && number.fract() == 0.0 => {
                Cell::typed(format!("{number:0digits$}"), Kind::Code, Some("0".repeat(digits).into()))
            }
            _ => Cell::typed(number.to_string(), Kind::Number, None),
        },
        Value::Duration(seconds) => Cell::typed(clock(seconds), Kind::Date, None),
        Value::Moment(seconds) => match Timestamp::from_millisecond((seconds * 1e3).round() as i64) {
            Ok(moment) => Cell::typed(iso(TimeZone::UTC.to_datetime(moment)), Kind::Date, None),
            Err(_) => Cell::typed(seconds.to_string(), Kind::Number, None),
        },
    }
}
