//! Codes that a person has typed into a table.

use std::collections::BTreeSet;

use whyclust_corpus::{Options, Source, Table};

use crate::error::{Error, Result};

/// More different codes than this are comments, not a frame.
const MOST_CODES: usize = 500;

/// A cell without the decimals that pandas gives whole numbers in a column with blanks.
pub(crate) fn whole(cell: &str) -> &str {
    let is_whole = |(units, decimals): &(&str, &str)| units.parse::<i64>().is_ok() && *decimals == "0";
    cell.trim().split_once('.').filter(is_whole).map_or(cell.trim(), |(units, _)| units)
}

/// The codes in each cell. They are a JSON list, or parted by `;`, `|` or line breaks. Commas part them too where every part
/// is a cell of its own somewhere, or a name that `is_known`.
pub(crate) fn split_codes(cells: &[&str], is_known: impl Fn(&str) -> bool) -> Vec<Vec<String>> {
    let tidy = |code: &str| {
        Some(whole(code.trim_start().trim_start_matches('\'')).to_owned()).filter(|code| !code.is_empty())
    };
    let parts = |cell: &str| -> Vec<String> {
        match serde_json::from_str::<Vec<serde_json::Value>>(cell) {
            Ok(list) => list
                .iter()
                .filter_map(|code| code.as_str().map_or_else(|| tidy(&code.to_string()), tidy))
                .collect(),
            _ if is_known(cell.trim_start_matches('\'')) => Vec::from_iter(tidy(cell)),
            _ => cell.split([';', '|', '\n']).filter_map(tidy).collect(),
        }
    };
    let lists: Vec<Vec<String>> = cells.iter().map(|cell| parts(cell)).collect();
    let alone: BTreeSet<String> = lists.iter().flatten().map(|code| code.to_lowercase()).collect();
    let by_commas = |code: String| {
        let parts: Vec<String> = code.split(',').filter_map(tidy).collect();
        let stands = |part: &&String| is_known(part) || alone.contains(&part.to_lowercase());
        if !is_known(&code) && 2 * parts.iter().filter(stands).count() >= parts.len() {
            parts
        } else {
            vec![code]
        }
    };
    lists.iter().map(|codes| codes.iter().cloned().flat_map(by_commas).collect()).collect()
}

pub(crate) fn check_count<'a>(names: impl Iterator<Item = &'a String>) -> Result<()> {
    let count = BTreeSet::from_iter(names.map(|name| name.to_lowercase())).len();
    if count > MOST_CODES { Err(Error::TooManyCodes { count, most: MOST_CODES }) } else { Ok(()) }
}

/// A table that a person has filled in, from the sheet of this name if it has one.
pub(crate) fn filled_table(source: &Source, sheet: &str) -> Result<Table> {
    let read = |sheet: Option<&str>| {
        whyclust_corpus::preview(
            source,
            &Options { sheet: sheet.map(Into::into), ..Options::default() },
            usize::MAX,
        )
    };
    Ok(read(Some(sheet)).or_else(|_| read(None))?.table)
}
