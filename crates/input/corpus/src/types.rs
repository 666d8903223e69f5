//! Which cells were numbers, dates or booleans, so that they can go back into a workbook as they came.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::civil::{DateTime, date};
use serde::{Deserialize, Serialize};

/// What a cell was before it became text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Text.
    Text,
    /// A number.
    Number,
    /// A whole number that is shown as a code, such as `02134` or `012-345`. Its digits are its value.
    Code,
    /// A date, a time or a duration.
    Date,
    /// True or false.
    Bool,
}

/// Cells of one kind and format, down to the next run of their column. Empty cells belong to any run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    /// The row on which it starts.
    pub row: usize,
    /// The kind of its cells.
    pub kind: Kind,
    /// Their format, as an index into [`Types::formats`].
    pub format: usize,
}

/// The types of a table's cells. It takes one [`Run`] for each change of type down a column.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Types {
    /// A spreadsheet's format codes, such as `0%` or `yyyy-mm-dd`. The empty code is the general format.
    pub formats: Vec<String>,
    /// The runs of each column, from the top. Cells that are in no run are text.
    pub columns: Vec<Vec<Run>>,
}

/// A cell as a spreadsheet holds it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Value<'a> {
    /// Text, which may be empty.
    Text(&'a str),
    /// A number and its format code. A date is its serial number in the 1900 system.
    Number(f64, &'a str),
    /// True or false.
    Bool(bool),
}

impl Types {
    /// The value of the cell at this place, given its text. What a spreadsheet cannot hold stays text.
    pub fn value<'a>(&'a self, row: usize, column: usize, cell: &'a str) -> Value<'a> {
        let runs = self.columns.get(column).map_or(&[][..], Vec::as_slice);
        let Some(run) = runs[..runs.partition_point(|run| run.row <= row)].last() else {
            return Value::Text(cell);
        };
        let format = self.formats.get(run.format).map_or("", String::as_str);
        let number =
            |text: &str| Some(Value::Number(text.parse().ok().filter(|n: &f64| n.is_finite())?, format));
        let value = match run.kind {
            Kind::Text => None,
            Kind::Number => number(cell),
            Kind::Code => number(&cell.replace(|c: char| !c.is_ascii_digit(), "")),
            Kind::Date => number(cell).or_else(|| {
                serial(cell)
                    .map(|(days, usual)| Value::Number(days, if format.is_empty() { usual } else { format }))
            }),
            Kind::Bool => cell.to_lowercase().parse().ok().map(Value::Bool),
        };
        value.unwrap_or(Value::Text(cell))
    }
}

/// The days that a date, a time or a duration stands for, and a format that shows it.
fn serial(cell: &str) -> Option<(f64, &'static str)> {
    if let Ok(moment) = cell.parse::<DateTime>() {
        // Spreadsheets disagree on the days before this one.
        let since =
            (moment.date() >= date(1900, 3, 1)).then(|| moment.duration_since(date(1899, 12, 30).into()))?;
        return Some((
            since.as_secs_f64() / 86_400.0,
            if cell.contains('T') { MOMENT } else { "yyyy-mm-dd" },
        ));
    }
    let parts: Vec<f64> = cell.split(':').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let &[hours, minutes, seconds] = &parts[..] else { return None };
    (!cell.starts_with('-')).then_some((((hours * 60.0 + minutes) * 60.0 + seconds) / 86_400.0, "[h]:mm:ss"))
}

pub(crate) const MOMENT: &str = "yyyy-mm-dd hh:mm:ss";

/// The kind and the format code of one cell.
#[derive(Clone, PartialEq)]
pub(crate) struct Look(pub Kind, pub Option<Arc<str>>);

/// Collects the types of rows as they are read.
#[derive(Default)]
pub(crate) struct Collector {
    pub types: Types,
    formats: HashMap<String, usize>,
}

impl Collector {
    pub fn add(&mut self, row: usize, cells: &[String], looks: &[Option<Look>]) {
        let Types { formats, columns } = &mut self.types;
        let typed = looks.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        columns.resize(columns.len().max(typed), Vec::new());
        for (column, (runs, cell)) in columns.iter_mut().zip(cells).enumerate() {
            let (kind, code) = match looks.get(column) {
                Some(Some(Look(kind, code))) => (*kind, code.as_deref().unwrap_or_default()),
                _ => (Kind::Text, ""),
            };
            let last = runs.last().map_or((Kind::Text, ""), |run| (run.kind, &*formats[run.format]));
            if !cell.is_empty() && last != (kind, code) {
                let format = *self.formats.entry(code.into()).or_insert_with(|| {
                    formats.push(code.into());
                    formats.len() - 1
                });
                runs.push(Run { row, kind, format });
            }
        }
    }
}

/// A moment in ISO 8601, without the time if that is midnight.
pub(crate) fn iso(moment: DateTime) -> String {
    moment.to_string().trim_end_matches("T00:00:00").into()
}

/// A time of day or a duration, to the second.
pub(crate) fn clock(seconds: f64) -> String {
    let (sign, whole) = (if seconds < 0.0 { "-" } else { "" }, seconds.abs().round() as u64);
    format!("{sign}{:02}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60)
}
