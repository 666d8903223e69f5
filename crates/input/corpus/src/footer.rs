//! What stands around a table's rows and is none of them: totals, rules, and the fence of a pasted table.

use std::ops::Range;

#[rustfmt::skip]
const TOTALS: &[&str] = &[
    "total", "totals", "grand total", "subtotal", "sub total", "overall total", "total result", "sum",
    "total count", "total responses", "total respondents", "total rows", "total records", "summe", "gesamt",
    "gesamtergebnis", "insgesamt", "total général", "totaux", "total general", "total geral", "totale",
    "totaal", "eindtotaal", "summa", "suma", "razem", "итого", "всего", "合计", "总计", "合計", "総計", "합계",
];
/// These may also be somebody's answer, and mark a footer only beside a total.
const STATISTICS: &[&str] = &["average", "avg", "mean", "median", "count", "mittelwert", "moyenne"];
/// At most this many lines of chat may stand before and after a fence.
const REMARKS: usize = 3;

fn filled(cells: &[String]) -> impl Iterator<Item = &str> {
    cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
}

/// The word for a total that a row starts with, in lower case.
pub(crate) fn total_label(cells: &[String]) -> Option<String> {
    let first = filled(cells).next().filter(|first| first.len() <= 40)?;
    let label = first.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    (TOTALS.contains(&&*label) || STATISTICS.contains(&&*label)).then_some(label)
}

pub(crate) fn is_statistic(cells: &[String]) -> bool {
    total_label(cells).is_some_and(|label| STATISTICS.contains(&&*label))
}

/// Whether the rest of a row that starts with such a word is only figures.
pub(crate) fn is_totals(cells: &[String], is_wide: bool) -> bool {
    let is_figure = |cell: &str| {
        let letters = cell.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).count();
        cell.starts_with('=') || letters == 0 || (letters == 1 && cell.contains(char::is_numeric))
    };
    // Alone in a single column, "Total" may be somebody's answer.
    filled(cells).skip(1).all(is_figure)
        && (is_wide || filled(cells).any(|cell| cell.contains(char::is_numeric)))
}

/// A line of dashes, as under the header of a Markdown table.
pub(crate) fn is_rule(cells: &[String]) -> bool {
    filled(cells).any(|cell| cell.contains("---") || cell.contains("==="))
        && filled(cells).all(|cell| cell.chars().all(|c| "-=+:| ".contains(c)))
}

/// A fence, a rule, or the count that a database prints: "(48 rows)".
pub(crate) fn is_closing(cells: &[String]) -> bool {
    let is_count = |cell: &str| {
        let words = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')?.split_once(' '));
        words.is_some_and(|(count, rest)| count.parse::<u64>().is_ok() && rest.starts_with("row"))
    };
    let mut all = filled(cells);
    all.next().is_some_and(|first| (is_fence(first) || is_count(first)) && all.next().is_none())
        || is_rule(cells)
}

fn is_fence(line: &str) -> bool {
    let language = line.trim().strip_prefix("```").or_else(|| line.trim().strip_prefix("~~~"));
    language.is_some_and(|rest| {
        rest.trim_start_matches(['`', '~', ' ']).chars().all(|c| c.is_ascii_alphanumeric())
    })
}

/// The part of a text that a code fence encloses, and whether any words stand outside it.
pub(crate) fn fenced(text: &str, ended: bool) -> Option<(Range<usize>, bool)> {
    let start = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    let lines = || text.split_inclusive('\n').filter(|line| !line.trim().is_empty());
    // A fence within a quoted cell belongs to that cell.
    let is_remark = |line: &&str| !line.contains(['"', '\t']);
    let (before, opening) =
        lines().take(REMARKS + 1).take_while(is_remark).enumerate().find(|(_, l)| is_fence(l))?;
    if lines().take(before).last().is_some_and(|line| !line.trim_end().ends_with(':')) {
        return None;
    }
    let from = start(opening) + opening.len();
    let closing =
        lines().rev().take(REMARKS + 1).take_while(is_remark).enumerate().find(|(_, line)| is_fence(line));
    match closing.filter(|&(_, line)| ended && start(line) >= from) {
        Some((after, closing)) => Some((from..start(closing), before + after > 0)),
        None => (before == 0).then_some((from..text.len(), false)),
    }
}
