//! One slice, and those that a report holds.

use std::cmp::Reverse;

use rayon::prelude::*;
use whyclust::findings::{Changes, Costs, Figure, Kind, ShareChange};
use whyclust::tally::{Filter, Role};
use whyclust::{Finding, Outcome};
use whyclust_report::{self as page, Among, Shift, Slice};
use whyclust_share::{shown_effect, shown_finding, shown_outcome, shown_rating};

use crate::columns::{PageColumn, filter_of, page_columns, sorts_by_result};
use crate::marks::marks;

/// A report's slices together go through at most so many rows, since it is written at every edit.
const MOST_ROWS: usize = 1_000_000;
const MOST_SLICES: usize = 40;

/// Some findings, as the page shows them.
pub fn shown_findings(findings: &[Finding], columns: &[PageColumn]) -> Vec<page::Finding> {
    let on_page = |finding: &Finding| {
        let among = finding.among.as_ref().and_then(|among| {
            let (first, last) = columns[among.column].span(&among.bins)?;
            Some((among.column, first, last))
        });
        page::Finding { among, ..shown_finding(finding) }
    };
    findings.iter().map(on_page).collect()
}

/// For each topic: its share before the last wave and in it, and the same for its complaints.
pub fn shown_shifts(changes: &Changes) -> Vec<(Shift, Option<Shift>)> {
    let shift = |share: ShareChange| (share.before, share.after, share.significant);
    changes.topics.iter().map(|topic| (shift(topic.share), topic.tone.map(shift))).collect()
}

fn is_on_result(finding: &Finding) -> bool {
    matches!(finding.kind, Kind::Rating | Kind::Outcome)
        || matches!(finding.figure, Some(Figure::Rating | Figure::Outcome))
}

/// The slice of the rows in some bins. `None` if the page has no such column.
pub fn slice(outcome: &Outcome, bins: &[Among]) -> Option<Slice> {
    slice_by(outcome, bins, &page_columns(&outcome.tally), &sorts_by_result(&outcome.tally))
}

/// The same, given what all slices share: the page's columns, and which of them sort people by their result.
fn slice_by(outcome: &Outcome, bins: &[Among], columns: &[PageColumn], by_result: &[bool]) -> Option<Slice> {
    let tally = outcome.tally.restricted(&filter_of(bins, columns)?);
    let mut insights = outcome.insights_among(&tally);
    // Rows that were picked by their rating cannot tell what goes with it.
    if bins.iter().any(|&(column, ..)| by_result[column]) {
        insights.findings.retain(|finding| !is_on_result(finding));
        insights.ratings = None;
        insights.outcomes = None;
    }
    let effects =
        |costs: &Option<Costs>| costs.iter().flat_map(|costs| &costs.effects).map(shown_effect).collect();
    Some(Slice {
        bins: bins.into(),
        findings: shown_findings(&insights.findings, columns),
        marks: marks(&tally, &insights.differences, columns),
        rating: insights.ratings.as_ref().and(insights.rating.as_ref()).map(shown_rating),
        outcome: shown_outcome(&insights, &tally),
        ratings: effects(&insights.ratings),
        outcomes: effects(&insights.outcomes),
        shifts: insights.changes.as_ref().map(shown_shifts),
        caveats: insights.notes,
    })
}

/// A slice for each group, or for the largest where there are many groups or rows.
pub fn of_groups(outcome: &Outcome) -> Vec<Slice> {
    let tally = &outcome.tally;
    let columns = page_columns(tally);
    let mut groups = Vec::new();
    for (index, shown) in columns.iter().enumerate() {
        if shown.column.role == Role::Group {
            let counts = tally.count_by(&shown.column, &Filter::default());
            groups
                .extend(counts.iter().enumerate().map(|(bin, counts)| (counts.all.respondents, index, bin)));
        }
    }
    groups.retain(|&(size, ..)| size > 0);
    groups.sort_by_key(|&(size, ..)| Reverse(size));
    groups.truncate(MOST_SLICES.min(MOST_ROWS / tally.rows().all().len().max(1)));
    let by_result = sorts_by_result(tally);
    let slice_of = |column: usize, bin: usize| slice_by(outcome, &[(column, bin, bin)], &columns, &by_result);
    groups.par_iter().filter_map(|&(_, column, bin)| slice_of(column, bin)).collect()
}
