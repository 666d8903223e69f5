//! All that is worked out from a tally.

use whyclust_check::Check;
use whyclust_costs::{Costs, OutcomeSummary, RatingSummary, outcomes, ratings};
use whyclust_glossary::with_commas;
use whyclust_tally::{Filter, Role, Tally};

use crate::changes::Changes;
use crate::differences::{Difference, differences};
use crate::sentences::{Finding, Kind};

const ASSOCIATION: &str = "Costs and gains are associations, with the other topics held fixed. \
                           They do not show that a topic causes a rating or an outcome.";

/// A topic, as a sentence speaks of it.
#[derive(Debug, Clone, Copy)]
pub struct Subject<'a> {
    /// Its name.
    pub name: &'a str,
    /// Whether it names no subject, which keeps it out of the findings.
    pub is_general: bool,
}

/// A tally, and the names of its topics.
#[derive(Debug, Clone, Copy)]
pub struct Study<'a> {
    /// The rows and their mentions.
    pub tally: &'a Tally,
    /// Each topic, by its position.
    pub subjects: &'a [Subject<'a>],
    /// The check of their shares, if a sample has been drawn.
    pub check: Option<&'a Check>,
}

/// All that is worked out from the topics and the other columns.
#[derive(Debug, Clone, Default)]
pub struct Insights {
    /// What stands out, the most important first.
    pub findings: Vec<Finding>,
    /// Who is counted, what was looked for and not found, and how to read the rest.
    pub notes: Vec<String>,
    /// How the ratings stand.
    pub rating: Option<RatingSummary>,
    /// How each topic goes with them.
    pub ratings: Option<Costs>,
    /// How the outcome stands.
    pub outcome: Option<OutcomeSummary>,
    /// How each topic goes with it.
    pub outcomes: Option<Costs>,
    /// Every difference that chance does not explain, the surest first.
    pub differences: Vec<Difference>,
    /// What the last wave changed.
    pub changes: Option<Changes>,
}

impl Study<'_> {
    /// Works it all out.
    pub fn insights(&self) -> Insights {
        let ratings = ratings(self.tally);
        let outcomes = outcomes(self.tally);
        let differences = differences(self.tally);
        let findings = self.findings(ratings.as_ref(), outcomes.as_ref(), &differences);
        let rating = RatingSummary::new(self.tally, ratings.as_ref().and_then(|costs| costs.r2));
        let outcome = OutcomeSummary::new(self.tally, outcomes.as_ref().and_then(|costs| costs.r2));
        let mut notes = Vec::new();
        notes.extend(rating.as_ref().and_then(RatingSummary::note_on_commenters));
        notes.extend(outcome.as_ref().map(OutcomeSummary::sentence));
        notes.extend(self.note_on_respondents());
        notes.extend(self.note_on_weights());
        notes.extend(self.notes_on_columns(&findings));
        Insights { findings, notes, rating, ratings, outcome, outcomes, differences, changes: self.changes() }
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

    fn notes_on_columns(&self, findings: &[Finding]) -> Vec<String> {
        let has = |kind: Kind| findings.iter().any(|finding| finding.kind == kind);
        let mut notes = Vec::new();
        for (index, column) in self.tally.rows().columns.iter().enumerate() {
            if findings.iter().filter_map(|finding| finding.among.as_ref()).any(|among| among.column == index)
            {
                continue;
            }
            notes.push(match column.role {
                Role::Date => "No topic rose or fell by more than chance would explain.".into(),
                Role::Group if self.tally.has_overlapping_bins(column) => {
                    format!(
                        "Differences by {} are not tested, since its groups share respondents.",
                        column.name
                    )
                }
                Role::Group => format!("No topic differs by {} more than chance would explain.", column.name),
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
