//! Whether a text file is a table, and what separates its cells.

use std::collections::BTreeMap;

use super::delimited::Dialect;
use crate::Options;
use crate::header::{self, Known};

/// On a tie the earlier wins: prose holds commas more often than tabs.
const SEPARATORS: [u8; 4] = *b"\t;|,";
const SAMPLE_RECORDS: usize = 200;

/// The dialect of the table that starts with `head`, or `None` for one text a line.
pub(crate) fn sniff(head: &str, ended: bool, extension: &str, options: &Options) -> Option<Dialect> {
    let first = head.split(['\n', '\r']).next().unwrap_or_default();
    if let [b's', b'e', b'p', b'=', separator] = first.trim_matches('"').as_bytes() {
        return Some(Dialect { separator: Some(*separator), padded: false, declared: true });
    }
    let is_table =
        matches!(extension, "csv" | "tsv" | "tab" | "psv") || options.header_row.is_some_and(|n| n > 0);
    let known = Known::new(options);
    let candidates =
        SEPARATORS.iter().filter_map(|&separator| rate(head, ended, separator, is_table, &known));
    let best = candidates.rev().max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(dialect, _)| dialect);

    let first_name = first.trim_matches('"');
    let is_asked_for = options.text.iter().any(|name| name.trim().eq_ignore_ascii_case(first_name.trim()));
    let has_rows = !head[first.len()..].trim().is_empty();
    let is_named_column = has_rows && (is_asked_for || (extension != "txt" && known.is_exact(first_name)));
    best.or((is_table || is_named_column).then(Dialect::default))
}

/// How well a separator fits, if it fits at all.
fn rate(head: &str, ended: bool, separator: u8, is_table: bool, known: &Known) -> Option<(Dialect, f64)> {
    let dialect = Dialect { separator: Some(separator), ..Dialect::default() };
    let all = sample(head, ended, dialect);
    let records: Vec<&Vec<String>> = all.iter().filter(|cells| !header::is_blank_line(cells)).collect();
    let mut widths: BTreeMap<usize, usize> = BTreeMap::new();
    for cells in records.iter().filter(|cells| cells.len() > 1) {
        *widths.entry(cells.len()).or_default() += 1;
    }
    let usual = *widths.values().max()? as f64 / records.len() as f64;

    let later = || records.iter().flat_map(|cells| &cells[1..]).filter(|cell| !cell.is_empty());
    let padded = 2 * later().filter(|cell| cell.starts_with(' ')).count() > later().count();
    let names = header::find(&all, known).names.map(|row| &all[row]).filter(|names| names.len() > 1);
    let is_short = |names: &Vec<String>| names.iter().all(|name| name.split_whitespace().count() <= 3);
    let tight = names.is_some_and(|names| !names.iter().any(|name| name.starts_with(' ')));
    let named = names.is_some_and(|names| {
        names.iter().any(|name| known.is_exact(name))
            || (tight && is_short(names) && names.concat().is_ascii())
    });
    let fits = if records[0].len() == 1 && known.is_exact(&records[0][0]) && !named {
        false
    } else if padded && !tight {
        // Prose has a space after each comma, so only a clear header shows a table.
        usual >= 0.5 && (named || (is_table && usual >= 0.9 && names.is_some_and(is_short)))
    } else if is_table {
        usual >= 0.5 || named
    } else {
        let is_regular = usual >= 0.9 && records.len() > 1;
        (is_regular && (separator == b'\t' || (names.is_some() && records.len() > 9)))
            || (named && usual >= 0.6 && records.len() > 1)
    };
    let score = usual + if named { 1.0 } else { 0.0 } - if padded && !tight { 0.25 } else { 0.0 };
    fits.then_some((Dialect { padded: padded && !tight, ..dialect }, score))
}

/// The first records, up to one that cannot be read.
fn sample(mut head: &str, ended: bool, dialect: Dialect) -> Vec<Vec<String>> {
    let mut records = Vec::new();
    while records.len() < SAMPLE_RECORDS
        && !head.is_empty()
        && let Ok(Some((cells, length))) = dialect.record(head, ended)
    {
        records.push(cells);
        head = &head[length..];
    }
    records
}
