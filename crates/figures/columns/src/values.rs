//! Finding the values that a user has typed among those of a column.

use whyclust_bins::{Bins, value_key};

use crate::cells::Cells;
use crate::error::Error;

/// So many values are listed in a message.
const MOST_LISTED: usize = 60;
/// So many characters of each are shown.
const LONGEST: usize = 40;

/// A cell in quotation marks, cut short if it is long.
pub(crate) fn quoted(cell: &str) -> String {
    let start: String = cell.chars().take(LONGEST).collect();
    format!("{:?}", if start.len() < cell.len() { start + "…" } else { start })
}

/// Some items of a message, or the first ones of many.
pub(crate) fn first_few(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = items.len().saturating_sub(most);
    let listed = items.take(most).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{listed} and {more} more") } else { listed }
}

pub(crate) fn quoted_list(values: &[impl AsRef<str>]) -> String {
    first_few(values.iter().map(|value| quoted(value.as_ref())), MOST_LISTED)
}

/// What `find` makes of each typed value. One that it does not know may be several with commas between them, and those
/// may hold commas too. The error is the first that is not found.
pub(crate) fn find_all(
    typed: &[String],
    find: impl Fn(&str) -> Option<String>,
) -> Result<Vec<String>, String> {
    let mut values = Vec::new();
    for list in typed {
        let pieces: Vec<&str> = list.split(',').collect();
        let mut start = 0;
        while start < pieces.len() {
            let find_until = |end: usize| Some((find(pieces[start..end].join(",").trim())?, end));
            match (start + 1..=pieces.len()).rev().find_map(find_until) {
                Some((value, end)) => {
                    if !values.contains(&value) {
                        values.push(value);
                    }
                    start = end;
                }
                None if start > 0 && pieces[start].trim().is_empty() => start += 1,
                None => return Err(pieces[start].trim().into()),
            }
        }
    }
    Ok(values)
}

impl Cells {
    /// The spelling among some of this column's `names` of a value that is typed in any spelling, or as its label's code.
    pub(crate) fn find(&self, names: &[String], typed: &str) -> Option<String> {
        let spelt = |wanted: &str| {
            let key = value_key(wanted);
            names.iter().find(|name| value_key(name) == key).cloned()
        };
        let by_code = || {
            let number: f64 = typed.parse().ok()?;
            spelt(&self.codes.iter().find(|(_, code)| *code == number)?.0)
        };
        spelt(typed).or_else(by_code)
    }

    pub(crate) fn no_value(&self, typed: &str, bins: &Bins) -> Error {
        Error::NoValue {
            column: self.name.clone(),
            value: typed.into(),
            values: quoted_list(&bins.names[..bins.regular]),
        }
    }
}
