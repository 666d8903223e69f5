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
        let words = cell.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).count();
        cell.starts_with('=') || words == 0 || (words == 1 && cell.contains(char::is_numeric))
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
    let mut filled = filled(cells);
    let Some(first) = filled.next() else { return false };
    let stands_alone = filled.next().is_none();
    (stands_alone && (is_fence(first) || is_row_count(first))) || is_rule(cells)
}

fn is_row_count(cell: &str) -> bool {
    let Some(inner) = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) else { return false };
    inner.split_once(' ').is_some_and(|(count, word)| count.parse::<u64>().is_ok() && word.starts_with("row"))
}

/// Whether a line opens or closes a Markdown code block. It may name a language.
fn is_fence(line: &str) -> bool {
    let line = line.trim();
    let language = line.trim_start_matches(['`', '~', ' ']);
    (line.starts_with("```") || line.starts_with("~~~"))
        && language.chars().all(|c| c.is_ascii_alphanumeric())
}

/// The part of a text that a code fence encloses.
pub(crate) struct Fenced {
    pub inside: Range<usize>,
    /// Words stand outside the fence.
    pub has_remarks: bool,
}

/// Finds the code block in a table that was pasted from a chat. `ended` says that `text` is the whole input.
pub(crate) fn fenced(text: &str, ended: bool) -> Option<Fenced> {
    let offset_of = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    let lines = || text.split_inclusive('\n').filter(|line| !line.trim().is_empty());

    let (remarks_before, opening) = first_fence(lines())?;
    // Remarks before the block must introduce it.
    if lines().take(remarks_before).last().is_some_and(|line| !line.trim_end().ends_with(':')) {
        return None;
    }
    let start = offset_of(opening) + opening.len();
    if ended
        && let Some((remarks_after, closing)) = first_fence(lines().rev())
        && offset_of(closing) >= start
    {
        return Some(Fenced {
            inside: start..offset_of(closing),
            has_remarks: remarks_before + remarks_after > 0,
        });
    }
    (remarks_before == 0).then_some(Fenced { inside: start..text.len(), has_remarks: false })
}

/// The number of remarks before the first fence among these lines, and the line of that fence.
fn first_fence<'a>(lines: impl Iterator<Item = &'a str>) -> Option<(usize, &'a str)> {
    // A fence within a quoted cell belongs to that cell.
    let outside_table = lines.take(REMARKS + 1).take_while(|line| !line.contains(['"', '\t']));
    outside_table.enumerate().find(|(_, line)| is_fence(line))
}
