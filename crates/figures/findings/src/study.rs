//! All that is worked out from a tally.

use whyclust_tally::{Filter, Role, Tally};

use crate::changes::Changes;
use crate::differences::{Difference, differences};
use crate::exact::with_commas;
use crate::ratings::{Ratings, ratings};
use crate::sentences::{Finding, Kind};
use crate::summary::RatingSummary;

const ASSOCIATION: &str = "Costs and gains are associations, with the other topics held fixed. \
                           They do not show that a topic causes a rating.";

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
    pub ratings: Option<Ratings>,
    /// Every difference that chance does not explain, the surest first.
    pub differences: Vec<Difference>,
    /// What the last wave changed.
    pub changes: Option<Changes>,
}

impl Study<'_> {
    /// Works it all out.
    pub fn insights(&self) -> Insights {
        let ratings = ratings(self.tally);
        let differences = differences(self.tally);
        let findings = self.findings(ratings.as_ref(), &differences);
        let rating = RatingSummary::new(self.tally, ratings.as_ref().and_then(|ratings| ratings.r2));
        let mut notes = Vec::new();
        notes.extend(rating.as_ref().and_then(RatingSummary::note_on_commenters));
        notes.extend(self.note_on_respondents());
        notes.extend(self.notes_on_columns(&findings));
        Insights { findings, notes, rating, ratings, differences, changes: self.changes() }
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
        let has_costs = findings.iter().any(|finding| finding.kind == Kind::Rating);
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
                Role::Rating if has_costs => ASSOCIATION.into(),
                Role::Rating => "No topic's complaints clearly go with a lower rating.".into(),
                Role::Wave | Role::Label => continue,
            });
        }
        if findings.is_empty() && notes.is_empty() {
            notes.push("Nothing stands out.".into());
        }
        notes
    }
}
