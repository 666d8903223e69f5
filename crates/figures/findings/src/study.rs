//! All that is worked out from a tally.

use whyclust_check::Check;
use whyclust_costs::{Costs, OutcomeSummary, RatingSummary, outcomes, ratings};
use whyclust_differences::{Difference, Panel, Share, differences};
use whyclust_tally::{Column, Filter, Tally, TopicId, TopicPosition};

use crate::changes::Changes;
use crate::finding::Finding;
use crate::shifts::worth_telling;

/// Beyond the overall findings, the spikes and the best of each kind, the list is filled up to so many, or by so many.
const MOST_FINDINGS: usize = 8;
const LEAST_OTHERS: usize = 2;

/// A topic, as a sentence speaks of it.
#[derive(Debug, Clone, Copy)]
pub struct Subject<'a> {
    /// Its name.
    pub name: &'a str,
    /// Whether it names no subject, or only the thing under review. That keeps it out of the findings.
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
    /// Every difference that nothing plainer explains, the surest first.
    pub differences: Vec<Difference>,
    /// What the last wave changed.
    pub changes: Option<Changes>,
}

/// After the `leading` findings, the best of each list, and then the others while there is room; each by its worth.
fn ranked(mut leading: Vec<Finding>, lists: Vec<Vec<Finding>>) -> Vec<Finding> {
    let mut best = Vec::new();
    let mut others = Vec::new();
    for list in lists {
        let mut list = list.into_iter();
        best.extend(list.next());
        others.extend(list);
    }
    for findings in [&mut best, &mut others] {
        findings.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    }
    leading.extend(best);
    others.truncate(MOST_FINDINGS.saturating_sub(leading.len()).max(LEAST_OTHERS));
    leading.extend(others);
    leading
}

impl<'a> Study<'a> {
    /// Works it all out.
    pub fn insights(&self) -> Insights {
        let (panel, (ratings, outcomes)) =
            rayon::join(|| Panel::new(self.tally), || (ratings(self.tally), outcomes(self.tally)));
        let counts = self.tally.count(&Filter::default());
        let differences = differences(&panel);
        let mut spikes = self.spikes(&panel);
        let mut lists = self.topical(&panel, &differences.significant, &mut spikes);
        let shifts = self.shifts(&panel);
        let mix = self.change_of_mix(&panel, &shifts, &differences);

        let mut leading = self.overall(
            &panel,
            &worth_telling(&shifts, &panel, &spikes),
            ratings.as_ref(),
            outcomes.as_ref(),
        );
        leading.extend(mix.or_else(|| self.volume(&panel, &spikes)));
        leading.extend(spikes);
        lists.extend(ratings.as_ref().map(|ratings| self.costliest(&counts, ratings)));
        lists.extend(outcomes.as_ref().map(|outcomes| self.behind_outcome(&counts, outcomes)));
        lists.push(self.statements(&panel));
        lists.push(self.largest(&counts).into_iter().collect());

        let mut insights = Insights {
            findings: ranked(leading, lists),
            notes: Vec::new(),
            rating: RatingSummary::new(self.tally, ratings.as_ref().and_then(|costs| costs.r2)),
            outcome: OutcomeSummary::new(self.tally, outcomes.as_ref().and_then(|costs| costs.r2)),
            ratings,
            outcomes,
            differences: differences.significant,
            changes: self.changes(&panel),
        };
        insights.notes = self.notes(&panel, &insights, &differences.explained);
        insights
    }

    pub(crate) fn columns(&self) -> &'a [Column] {
        &self.tally.rows().columns
    }

    pub(crate) fn id(&self, topic: TopicPosition) -> TopicId {
        self.tally.topic_ids()[topic.0]
    }

    pub(crate) fn name(&self, topic: TopicPosition) -> &'a str {
        self.subjects[topic.0].name
    }

    pub(crate) fn is_specific(&self, topic: TopicPosition) -> bool {
        !self.subjects[topic.0].is_general
    }

    /// The topics that name a subject.
    pub(crate) fn specific_topics(&self) -> impl Iterator<Item = TopicPosition> {
        TopicPosition::first(self.subjects.len()).filter(|&topic| self.is_specific(topic))
    }

    /// What the sentences call the base of a share. Respondents who wrote nothing are not in it.
    pub(crate) fn counted(&self) -> &'static str {
        if self.tally.rows().is_stacked() { "respondents who commented" } else { "texts" }
    }

    /// Those who pass a filter, among those who pass a wider one.
    pub(crate) fn share(&self, filter: &Filter, base: &Filter) -> Share {
        Share::new(&self.tally.total(filter), &self.tally.total(base))
    }
}
