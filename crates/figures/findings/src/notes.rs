//! Who is counted, what was looked for and not found, and how to read the rest.

use whyclust_costs::{OutcomeSummary, RatingSummary};
use whyclust_differences::{Axis, Difference, Panel};
use whyclust_glossary::with_commas;
use whyclust_tally::{Column, Filter, Role};

use crate::finding::Kind;
use crate::study::{Insights, Study};

const ASSOCIATION: &str = "Costs and gains are associations, with the other topics held fixed. \
                           They do not show that a topic causes a rating or an outcome.";

/// Copies are spoken of if they are at least this part of the texts.
const MANY_COPIES: f64 = 0.1;

impl Study<'_> {
    /// The notes on some insights. The `explained` differences are those with a cause that is no news of their topic.
    pub(crate) fn notes(&self, panel: &Panel, insights: &Insights, explained: &[Difference]) -> Vec<String> {
        let mut notes = Vec::new();
        notes.extend(insights.rating.as_ref().and_then(RatingSummary::note_on_commenters));
        notes.extend(insights.outcome.as_ref().map(OutcomeSummary::sentence));
        notes.extend(self.note_on_respondents());
        notes.extend(self.note_on_weights());
        notes.extend(self.note_on_copies(panel));
        notes.extend(self.notes_on_causes(panel, explained, &insights.findings));
        notes.extend(self.notes_on_columns(panel, insights));
        notes
    }

    fn note_on_copies(&self, panel: &Panel) -> Option<String> {
        self.columns().iter().find(|column| Axis::is_searched(panel, column))?;
        let all = panel.people.iter().filter(|person| person.has_text()).count();
        let copies = panel.people.iter().filter(|person| !person.is_tested).count();
        (copies as f64 > MANY_COPIES * all as f64).then(|| {
            format!(
                "{} of the {} {} repeat another's words. The figures count them, and the tests do not.",
                with_commas(copies),
                with_commas(all),
                self.counted()
            )
        })
    }

    /// What to say of dates along which no subject differs.
    fn note_on_dates(&self, panel: &Panel, dates: &Column) -> String {
        let mut groups = self.tally.rows().columns_of(Role::Group);
        match groups.find(|groups| panel.is_named_after(groups, dates)) {
            Some(groups) => format!(
                "Each {0} has its own stretch of time, so a change over time is told as a difference by {0}.",
                groups.name
            ),
            None => "No subject clearly rose or fell, like for like.".into(),
        }
    }

    fn note_on_weights(&self) -> Option<String> {
        let column = self.tally.rows().weighted_by.as_ref()?;
        let all = self.tally.total(&Filter::default());
        Some(format!(
            "Shares, means, costs and tests are weighted by {column}. The {} {}s have an effective sample size of {}.",
            with_commas(all.respondents),
            self.tally.rows().noun(),
            with_commas(all.effective().round() as usize)
        ))
    }

    fn note_on_respondents(&self) -> Option<String> {
        let rows = self.tally.rows();
        rows.is_stacked().then(|| {
            let texts = with_commas(rows.texts());
            let respondents = with_commas(self.tally.total(&Filter::default()).respondents);
            format!(
                "Shares are of the {respondents} who wrote the {texts} texts: each respondent counts once."
            )
        })
    }

    fn notes_on_columns(&self, panel: &Panel, insights: &Insights) -> Vec<String> {
        let findings = &insights.findings;
        let has = |kind: Kind| findings.iter().any(|finding| finding.kind == kind);
        let mut notes = Vec::new();
        for (index, column) in self.tally.rows().columns.iter().enumerate() {
            if insights
                .differences
                .iter()
                .any(|difference| difference.column == index && self.is_specific(difference.topic))
            {
                continue;
            }
            // Under a filter, a column may have one value left.
            let everyone = Filter::default();
            let mut bins = self.tally.select(&everyone).map(|row| column.bin(row));
            if bins.next().is_none_or(|first| bins.all(|bin| bin == first)) {
                continue;
            }
            notes.push(match column.role {
                Role::Date => self.note_on_dates(panel, column),
                Role::Group if self.tally.has_overlapping_bins(column) => {
                    format!(
                        "Differences by {} are not tested, since its groups share respondents.",
                        column.name
                    )
                }
                Role::Group => format!(
                    "No topic differs by {} more than chance would explain, like for like.",
                    column.name
                ),
                Role::Rating if !has(Kind::Rating) => {
                    "No topic's complaints clearly go with a lower rating.".into()
                }
                Role::Outcome if !has(Kind::Outcome) => {
                    format!("No topic clearly goes with {}.", column.name)
                }
                Role::Rating | Role::Outcome | Role::Wave | Role::Label => continue,
            });
        }
        if has(Kind::Rating) || has(Kind::Outcome) {
            notes.push(ASSOCIATION.into());
        }
        if findings.is_empty() && notes.is_empty() {
            notes.push("Nothing stands out.".into());
        }
        notes
    }
}
