//! What is worked out on a protected tally, for all respondents and for each column.
//!
//! A weighted share of a bin could tell which of its people it counts. So each column's table and findings come from weights
//! that are levelled within its own bins, and every weighted figure is rounded.

use std::borrow::Cow;

use whyclust::findings::{Study, Subject};
use whyclust::tally::{Column, Counts, Filter};
use whyclust::{Check, Finding, Insights, Tally};
use whyclust_disclosure::{People, levelled_within};

use crate::shown::rounded;

/// The decimals of a weighted figure, which makes a share a whole percentage.
pub(crate) const WEIGHTED_DECIMALS: i32 = 2;

/// A figure of a tally as the copy may have it.
pub(crate) fn blurred(value: f64, tally: &Tally) -> f64 {
    if tally.rows().weighted_by.is_some() { rounded(value, WEIGHTED_DECIMALS) } else { value }
}

/// All that may be said by one column.
pub(crate) struct ColumnView<'a> {
    pub column: &'a Column,
    /// For each bin.
    pub counts: Vec<Counts>,
    /// Only what they say of this column may be shown.
    pub insights: Cow<'a, Insights>,
}

/// The view of each column. `insights` are those of the tally as it is.
pub(crate) fn column_views<'a>(
    tally: &'a Tally,
    subjects: &[Subject],
    check: Option<&Check>,
    insights: &'a Insights,
    people: &People,
) -> Vec<ColumnView<'a>> {
    let view_of = |column: &'a Column| {
        let Some(levelled) = levelled_within(tally, column, people) else {
            let counts = tally.count_by(column, &Filter::default());
            return ColumnView { column, counts, insights: Cow::Borrowed(insights) };
        };
        ColumnView {
            column,
            counts: levelled.count_by(column, &Filter::default()),
            insights: Cow::Owned(Study { tally: &levelled, subjects, check }.insights()),
        }
    };
    tally.rows().columns.iter().map(view_of).collect()
}

/// A finding as its column's view has it, if that has it.
pub(crate) fn in_its_view<'a>(finding: &'a Finding, views: &'a [ColumnView]) -> Option<&'a Finding> {
    let Some(among) = &finding.among else { return Some(finding) };
    views[among.column].insights.findings.iter().find(|other| {
        let is_of_bins = other
            .among
            .as_ref()
            .is_some_and(|other| other.column == among.column && other.bins == among.bins);
        let is_of_kind = other.kind == finding.kind && other.figure == finding.figure;
        is_of_bins && is_of_kind && other.topic == finding.topic && other.tone == finding.tone
    })
}
