//! Whether a text file is a table, and what separates its cells.

use std::collections::BTreeMap;

use super::delimited::{Dialect, HIVE};
use super::escapes;
use crate::header::{self, Known};
use crate::options::Options;

/// On a tie the earlier wins: prose holds commas more often than tabs.
const SEPARATORS: [u8; 4] = *b"\t;|,";
const SAMPLE_RECORDS: usize = 200;

/// The dialect of the table that starts with `head`, or `None` for one text a line.
pub(crate) fn sniff(head: &str, ended: bool, extension: &str, options: &Options) -> Option<Dialect> {
    let first = head.split(['\n', '\r']).next().unwrap_or_default();
    if let [b's', b'e', b'p', b'=', separator] = first.trim_matches('"').as_bytes() {
        return Some(Dialect { separator: Some(*separator), declared: true, ..Dialect::default() });
    }
    if first.as_bytes().contains(&HIVE) && head.lines().take(20).all(|line| line.as_bytes().contains(&HIVE)) {
        return Some(Dialect { separator: Some(HIVE), ..Dialect::default() });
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
    let escapes = (head.contains("\\\"") && escapes::are_used(head, Some(separator))).then_some(true);
    let dialect = Dialect { separator: Some(separator), escapes, ..Dialect::default() };
    let all = sample(head, ended, dialect);
    let records: Vec<&Vec<String>> = all.iter().filter(|cells| !header::is_blank_line(cells)).collect();
    let mut widths: BTreeMap<usize, usize> = BTreeMap::new();
    for cells in records.iter().filter(|cells| cells.len() > 1) {
        *widths.entry(cells.len()).or_default() += 1;
    }
    let usual = *widths.values().max()? as f64 / records.len() as f64;

    let later = || records.iter().flat_map(|cells| &cells[1..]).filter(|cell| !cell.is_empty());
    let padded = 2 * later().filter(|cell| cell.starts_with(' ')).count() > later().count();
    let start = header::find(&all, known);
    let names = start.names.map_or(&[][..], |row| &all[row]);
    // Prose has a space after each comma, and a header that was typed without them is no prose.
    let is_tight = names.len() > 1 && !names.iter().any(|name| name.starts_with(' '));
    let padded = padded && !is_tight;
    let is_short = |words| names.iter().all(|name| name.split_whitespace().count() <= words);
    let is_known = names.iter().any(|name| known.is_exact(name));
    let is_known = is_known || start.survey.is_some();
    let is_sure = !start.is_guess && (is_known || start.names == Some(0));
    let is_named = names.len() > 1
        && match (padded, is_table) {
            (true, true) => is_sure || (usual >= 0.9 && records.len() >= 10),
            (true, false) => is_sure && (is_short(2) || (usual >= 0.9 && names.len() > 2)),
            (false, true) => is_known || (is_tight && is_short(3)),
            (false, false) => !start.is_guess,
        };
    let fits = if records[0].len() == 1 && known.is_exact(&records[0][0]) && !is_named {
        false
    } else if padded {
        is_named && usual >= 0.5
    } else if is_table {
        is_named || usual >= 0.5
    } else {
        let is_plausible = separator == b'\t' || (is_tight && records.len() >= 10);
        records.len() > 1 && ((is_named && usual >= 0.6) || (is_plausible && usual >= 0.9))
    };
    let score = usual + f64::from(is_named) - 0.25 * f64::from(padded);
    fits.then_some((Dialect { padded, ..dialect }, score))
}

/// The first records, up to one that cannot be read.
pub(crate) fn sample(mut head: &str, ended: bool, dialect: Dialect) -> Vec<Vec<String>> {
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
