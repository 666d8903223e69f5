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
        let number = |text: &str| {
            let number: f64 = text.parse().ok()?;
            number.is_finite().then_some(Value::Number(number, format))
        };
        let value = match run.kind {
            Kind::Text => None,
            Kind::Number => number(cell),
            Kind::Code => number(&cell.replace(|c: char| !c.is_ascii_digit(), "")),
            Kind::Date => number(cell).or_else(|| date_value(cell, format)),
            Kind::Bool => cell.to_lowercase().parse().ok().map(Value::Bool),
        };
        value.unwrap_or(Value::Text(cell))
    }
}

/// A date, a time or a duration as a number of days. In place of the general format it gets one that shows it.
fn date_value<'a>(cell: &str, format: &'a str) -> Option<Value<'a>> {
    let format_or = |usual| if format.is_empty() { usual } else { format };
    if let Ok(moment) = cell.parse::<DateTime>() {
        // Spreadsheets disagree on the days before this one.
        if moment.date() < date(1900, 3, 1) {
            return None;
        }
        let seconds = moment.duration_since(date(1899, 12, 30).into()).as_secs_f64();
        let usual_format = if cell.contains('T') { MOMENT } else { "yyyy-mm-dd" };
        return Some(Value::Number(seconds / SECONDS_PER_DAY, format_or(usual_format)));
    }
    if cell.starts_with('-') {
        return None;
    }
    let parts: Vec<f64> = cell.split(':').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let &[hours, minutes, seconds] = &parts[..] else { return None };
    let total_seconds = (hours * 60.0 + minutes) * 60.0 + seconds;
    Some(Value::Number(total_seconds / SECONDS_PER_DAY, format_or("[h]:mm:ss")))
}

const SECONDS_PER_DAY: f64 = 86_400.0;
/// The format code for a date with a time.
pub(crate) const MOMENT: &str = "yyyy-mm-dd hh:mm:ss";

/// The type of one cell.
#[derive(Clone, PartialEq)]
pub(crate) struct CellType {
    pub kind: Kind,
    /// Its format code, unless that is the general one.
    pub format: Option<Arc<str>>,
}

/// Collects the types of rows as they are read.
#[derive(Default)]
pub(crate) struct Collector {
    pub types: Types,
    index_of_format: HashMap<String, usize>,
}

impl Collector {
    pub fn add(&mut self, row: usize, cells: &[String], cell_types: &[Option<CellType>]) {
        let Types { formats, columns } = &mut self.types;
        let typed_width = cell_types.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        columns.resize(columns.len().max(typed_width), Vec::new());
        for (column, (runs, cell)) in columns.iter_mut().zip(cells).enumerate() {
            let cell_type = cell_types.get(column).and_then(Option::as_ref);
            let kind = cell_type.map_or(Kind::Text, |cell_type| cell_type.kind);
            let code = cell_type.and_then(|cell_type| cell_type.format.as_deref()).unwrap_or_default();
            let continues_run = match runs.last() {
                Some(run) => run.kind == kind && formats[run.format] == code,
                None => kind == Kind::Text && code.is_empty(),
            };
            if !cell.is_empty() && !continues_run {
                let format = *self.index_of_format.entry(code.into()).or_insert_with(|| {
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
    let sign = if seconds < 0.0 { "-" } else { "" };
    let whole = seconds.abs().round() as u64;
    format!("{sign}{:02}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60)
}
