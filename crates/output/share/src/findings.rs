//! The findings of the copy. A sentence can cross two columns, or a column and a topic, as none of its tables does.

use std::ops::Range;

use serde::Serialize;
use whyclust::findings::{Figure, Kind};
use whyclust::tally::{Column, Filter, RowFacts};
use whyclust::{Insights, Row, Tally, Tone, TopicId, TopicPosition};
use whyclust_disclosure::People;
use whyclust_report::{Account, Among, ToneCode};

use crate::shown::{rounded, shown_finding};
use crate::topics::first_rows;
use crate::views::{ColumnView, WEIGHTED_DECIMALS, in_its_view};

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Finding {
    kind: Kind,
    text: String,
    topic: Option<TopicId>,
    tone: Option<ToneCode>,
    among: Option<Among>,
    days: (),
    account: Option<Account>,
    quote: (),
}

/// Some bins of a column, and the rest that they are set against.
pub(crate) struct Sides<'a> {
    pub column: &'a Column,
    pub bins: &'a Range<usize>,
    pub tally: &'a Tally,
    pub people: &'a People,
}

impl Sides<'_> {
    /// Whether few of some rows' people are in the bins, in the rest, or in neither.
    fn split_thinly(&self, rows: &[Row]) -> bool {
        let side_of = |row: Row| {
            let bin = self.column.bin(row);
            self.column.base().contains(&bin).then(|| self.bins.contains(&bin))
        };
        [Some(true), Some(false), None]
            .into_iter()
            .any(|side| self.people.are_few(rows.iter().copied().filter(|&row| side_of(row) == side)))
    }

    /// Whether few of those who pass a filter are on one side, so that a figure of that side would be theirs.
    pub fn are_thin(&self, filter: &Filter) -> bool {
        let mut filter = filter.clone();
        filter.among.push((self.column, self.column.base()));
        self.split_thinly(&self.tally.select(&filter).collect::<Vec<_>>())
    }

    /// Whether an overall finding's own figures rest on few people.
    fn have_thin_figure(&self, finding: &whyclust::Finding) -> bool {
        let rows = self.tally.rows();
        if let Some(group) = &finding.changed_group {
            let is_in_group = |row: Row| group.bins.contains(&rows.columns[group.column].bin(row));
            return self.are_thin(&Filter::passing(&is_in_group))
                || self.are_thin(&Filter::passing(&|row| !is_in_group(row)));
        }
        let counted = Row::first(rows.all().len()).filter(|&row| is_counted(finding, rows.get(row)));
        self.split_thinly(&counted.collect::<Vec<_>>())
    }

    /// Whether the part of some topics together rests on few people: on a side, or in the cost or gain that it is made of.
    fn have_thin_part(&self, finding: &whyclust::Finding, topics: Vec<TopicPosition>) -> bool {
        let counts = |row: Row| is_counted(finding, self.tally.rows().get(row));
        let filter = Filter { topics, ..Filter::passing(&counts) };
        let is_few = |tone: Tone| {
            self.people.are_few(first_rows(self.tally, &Filter { tone: Some(tone), ..filter.clone() }))
        };
        let has_thin_tone =
            finding.figure != Some(Figure::Volume) && (is_few(Tone::Negative) || is_few(Tone::Positive));
        !filter.topics.is_empty() && (has_thin_tone || self.are_thin(&filter))
    }

    /// The same for any of the parts that are shown. The last is that of all other topics.
    fn have_thin_account(&self, finding: &whyclust::Finding, account: &Account) -> bool {
        let named: Vec<TopicPosition> =
            account.parts.iter().filter_map(|&(id, _)| self.tally.position(id)).collect();
        let others =
            TopicPosition::first(self.tally.topic_ids().len()).filter(|topic| !named.contains(topic));
        named.iter().any(|&topic| self.have_thin_part(finding, vec![topic]))
            || self.have_thin_part(finding, others.collect())
    }
}

/// Whether a row counts in a finding's figure.
fn is_counted(finding: &whyclust::Finding, facts: &RowFacts) -> bool {
    match (finding.kind, finding.figure) {
        (Kind::Rating, _) | (_, Some(Figure::Rating)) => facts.rating.is_some(),
        (Kind::Outcome, _) | (_, Some(Figure::Outcome)) => facts.outcome.is_some(),
        _ => facts.text.is_some(),
    }
}

fn rests_on_few(finding: &whyclust::Finding, sides: Option<&Sides>, tally: &Tally, people: &People) -> bool {
    let filter = finding.filter(tally);
    match sides {
        Some(sides) if finding.kind == Kind::Overall => sides.have_thin_figure(finding),
        // A table has the topic's mentions on each side, but not its complaints.
        Some(sides) => {
            finding.tone.is_some() && sides.are_thin(&Filter { topics: filter.topics, ..Filter::default() })
        }
        None => people
            .are_few(first_rows(tally, &filter).filter(|&row| is_counted(finding, tally.rows().get(row)))),
    }
}

/// No more digits than the page shows.
fn rounded_account(Account { change, parts, rest }: Account) -> Account {
    let short = |points: f64| rounded(points, WEIGHTED_DECIMALS);
    let parts = parts.into_iter().map(|(topic, points)| (topic, short(points))).collect();
    Account { change: short(change), parts, rest: short(rest) }
}

/// The findings, but for those that rest on a few people. An overall finding loses its parts if only those do.
pub(crate) fn safe_findings(
    insights: &Insights,
    views: &[ColumnView],
    tally: &Tally,
    people: &People,
) -> Vec<Finding> {
    let mut findings = Vec::new();
    for finding in insights.findings.iter().filter_map(|finding| in_its_view(finding, views)) {
        let columns = &tally.rows().columns;
        let sides = (finding.among.as_ref()).map(|among| Sides {
            column: &columns[among.column],
            bins: &among.bins,
            tally,
            people,
        });
        if rests_on_few(finding, sides.as_ref(), tally, people) {
            continue;
        }
        let whyclust_report::Finding { mut text, tone, among, mut account, .. } = shown_finding(finding);
        if account
            .take_if(|account| sides.is_none_or(|sides| sides.have_thin_account(finding, account)))
            .is_some()
        {
            text.truncate(text.len() - finding.told_parts.text.len());
        }
        let account = account.map(rounded_account);
        findings.push(Finding {
            kind: finding.kind,
            text,
            topic: finding.topic,
            tone,
            among,
            days: (),
            account,
            quote: (),
        });
    }
    findings
}

#[cfg(test)]
mod tests {
    use whyclust::findings::{Study, Subject};
    use whyclust::tally::{Role, Rows, Scale};

    use super::*;
    use crate::views::column_views;

    const NAMES: [&str; 3] = ["Pay", "Parking", "Food"];
    const ROWS: usize = 400;

    /// The overall sentences of the full report and of the copy.
    fn overall(tally: &Tally) -> [String; 2] {
        let people = People((0..ROWS).collect());
        let subjects = NAMES.map(|name| Subject { name, is_general: false });
        let insights = Study { tally, subjects: &subjects, check: None }.insights();
        let views = column_views(tally, &subjects, None, &insights, &people);
        let safe = safe_findings(&insights, &views, tally, &people);
        let full = insights.findings.iter().filter(|finding| finding.kind == Kind::Overall);
        let copy = safe.iter().filter(|finding| finding.kind == Kind::Overall);
        assert!(copy.clone().all(|finding| finding.account.is_some() == finding.text.contains(" Of those ")));
        [full.map(|finding| &*finding.text).collect(), copy.map(|finding| &*finding.text).collect()]
    }

    fn two_bins(name: &str, role: Role, names: [&str; 2], is_second: impl Fn(usize) -> bool) -> Column {
        let of_row = (0..ROWS).map(|row| usize::from(is_second(row))).collect();
        Column::new(name, role, names.map(String::from).into(), of_row)
    }

    /// The first 100 rows are cooks, and complain about their pay. So do some nurses.
    fn kitchen(nurses_on_pay: usize) -> Tally {
        let said = |row: usize| match row {
            _ if row < 100 + nurses_on_pay => vec![(0, Some(Tone::Negative))],
            _ => vec![(1 + row % 2, Some(Tone::Positive))],
        };
        let roles = two_bins("role", Role::Group, ["Cook", "Nurse"], |row| row >= 100);
        Tally::of_topics(3, (0..ROWS).map(said), vec![roles])
    }

    #[test]
    fn parts_are_left_out_where_a_few_people_make_one() {
        let [full, copy] = overall(&kitchen(20));
        assert!(full.contains("“Pay” accounts") && copy == full, "{copy}");
        let [full, copy] = overall(&kitchen(2));
        assert!(full.contains("“Pay” accounts") && copy.contains("Cook") && !copy.contains("Pay"), "{copy}");
    }

    #[test]
    fn a_mean_rating_needs_five_raters_on_each_side() {
        let tally = kitchen(20).with_facts(|row, facts| {
            facts.rating = Some(if row.0 < 100 { 1.0 } else { 4.0 + (row.0 % 2) as f64 });
        });
        let scale = Scale { low: 1.0, high: 5.0, is_recommendation: false };
        let rows = Rows::new(tally.rows().all().into(), tally.rows().columns.clone(), Some(scale));
        let tally = tally.narrowed(rows, tally.topic_ids().into());
        let subjects = NAMES.map(|name| Subject { name, is_general: false });
        let insights = Study { tally: &tally, subjects: &subjects, check: None }.insights();
        let finding = &insights.findings[0];
        assert_eq!(finding.figure, Some(Figure::Rating));
        let people = People((0..ROWS).collect());
        for (raters, is_thin) in [(4, true), (5, false)] {
            let tally = tally.clone().with_facts(|row, facts| {
                facts.rating = facts.rating.filter(|_| !(raters..100).contains(&row.0));
            });
            let sides =
                Sides { column: &tally.rows().columns[0], bins: &(0..1), tally: &tally, people: &people };
            assert_eq!(sides.have_thin_figure(finding), is_thin);
        }
    }

    #[test]
    fn a_change_of_mix_is_left_out_where_it_counts_a_few_people() {
        for (late_cooks, is_shown) in [(2, false), (0, true), (6, true)] {
            let is_cook = |row: usize| row < 150 || row >= ROWS - late_cooks;
            let said = |row: usize| vec![(usize::from(is_cook(row) == (row.is_multiple_of(10))), None)];
            let months = two_bins("date", Role::Date, ["2025-01", "2025-02"], |row| row >= 220);
            let roles = two_bins("role", Role::Group, ["Nurse", "Cook"], is_cook);
            let [full, copy] = overall(&Tally::of_topics(3, (0..ROWS).map(said), vec![months, roles]));
            assert!(full.contains("The mix of role"), "{full}");
            assert_eq!(copy.contains("The mix of role"), is_shown, "{late_cooks}");
        }
    }
}
