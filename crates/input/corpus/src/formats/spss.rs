//! SPSS files, a case at a time.

use std::io::BufReader;

use jiff::{Timestamp, tz::TimeZone};
use whyclust_spss::{Config, Reader, Value, Variable};

use crate::columns::Label;
use crate::error::{Error, Result, damaged};
use crate::input::Input;
use crate::limits::too_large;
use crate::lookup::Heading;
use crate::record::{Context, Opened};
use crate::text::encoding;
use crate::types::{Kind, Look, clock, iso};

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
    let reader = Reader::new(BufReader::new(input.bytes), &config).map_err(unreadable)?;
    let label = |variable: &Variable| {
        let question = Some(variable.label.trim().to_owned())
            .filter(|label| !label.is_empty() && *label != variable.name);
        let heading = Heading { question, is_closed: variable.is_coded, ..Heading::default() };
        Label { name: variable.name.clone(), heading }
    };
    let labels = reader.variables().iter().map(label).collect();
    let digits: Vec<usize> = reader.variables().iter().map(|variable| variable.digits.unwrap_or(0)).collect();
    let records = reader.map(move |case| {
        Ok(case
            .map_err(unreadable)?
            .into_iter()
            .zip(&digits)
            .map(|(value, &digits)| cell(value, digits))
            .collect())
    });
    Ok(Opened::new(records, labels))
}

fn cell(value: Value, digits: usize) -> (String, Option<Look>) {
    let typed = |text: String, kind| (text, Some(Look(kind, None)));
    match value {
        Value::Missing => (String::new(), None),
        Value::Text(text) => (text, None),
        Value::Number(number) if digits > 1 && number >= 0.0 && number.fract() == 0.0 => {
            (format!("{number:0digits$}"), Some(Look(Kind::Code, Some("0".repeat(digits).into()))))
        }
        Value::Number(number) => typed(number.to_string(), Kind::Number),
        Value::Duration(seconds) => typed(clock(seconds), Kind::Date),
        Value::Moment(seconds) => match Timestamp::from_millisecond((seconds * 1e3).round() as i64) {
            Ok(moment) => typed(iso(TimeZone::UTC.to_datetime(moment)), Kind::Date),
            Err(_) => typed(seconds.to_string(), Kind::Number),
        },
    }
}
