//! How the ratings and the outcome stand as a whole, and how those who commented differ from the others.

use serde::Serialize;
use whyclust_glossary::{percent, short, with_commas};
use whyclust_tally::{Count, Filter, Mean, Role, Rows, Scale, Tally};

/// How the ratings stand as a whole.
#[derive(Debug, Clone, Serialize)]
pub struct RatingSummary {
    /// The column.
    pub column: String,
    /// The respondents who gave a rating, with a text or without.
    pub rated: usize,
    /// Their effective sample size, if they are weighted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effective: Option<f64>,
    /// Their mean rating.
    pub mean: f64,
    /// The low end of the scale.
    pub low: f64,
    /// The high end.
    pub high: f64,
    /// The share of the variance among those with a text that the topics and their tones explain, on held-out ones.
    pub r2: Option<f64>,
    /// For a 0 to 10 question on recommending: the percentage of all ratings that are 9 or 10, less that of 0 to 6.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nps: Option<f64>,
    /// Who of them commented, unless all did.
    #[serde(flatten)]
    pub commenters: Option<Commenters>,
}

/// The rated respondents who have a text, beside those who have none.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Commenters {
    /// How many have one.
    pub commented: usize,
    /// Their mean rating, if there are any.
    pub commented_mean: Option<f64>,
    /// The mean rating of the others.
    pub others_mean: f64,
}

/// How the outcome stands as a whole.
#[derive(Debug, Clone, Serialize)]
pub struct OutcomeSummary {
    /// What it is to have it, as in "status is churned".
    pub name: String,
    /// The respondents of whom it is known, with a text or without.
    pub known: usize,
    /// Those of them who have it.
    pub count: usize,
    /// Their weighted share.
    pub share: f64,
    /// The effective sample size, if the respondents are weighted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effective: Option<f64>,
    /// The share of its variance among those with a text that the topics explain, on held-out ones.
    pub r2: Option<f64>,
}

fn effective(rows: &Rows, count: &Count) -> Option<f64> {
    rows.weighted_by.is_some().then(|| short(count.effective()))
}

fn net_promoter_score(rows: &Rows) -> Option<f64> {
    let mut votes = Mean::default();
    for facts in rows.everyone() {
        votes.add(facts.rating.map(|rating| 100.0 * f64::from(Scale::vote(rating))), facts.weight);
    }
    votes.value().map(short)
}

impl OutcomeSummary {
    /// `None` if it is known of nobody.
    pub fn new(tally: &Tally, r2: Option<f64>) -> Option<Self> {
        let rows = tally.rows();
        let name = rows.outcome.clone()?;
        let known: Count = rows.everyone().filter(|facts| facts.outcome.is_some()).collect();
        Some(Self {
            name,
            known: known.respondents,
            count: rows.everyone().filter(|facts| facts.outcome == Some(true)).count(),
            share: short(known.outcome.value()?),
            effective: effective(rows, &known),
            r2: r2.map(short),
        })
    }

    /// Its share, in a sentence.
    pub fn sentence(&self) -> String {
        let weighted = if self.effective.is_some() { "weighted, from " } else { "" };
        let count = with_commas(self.count);
        let known = with_commas(self.known);
        format!("In all, {} in {} ({weighted}{count} of {known}).", self.name, percent(self.share))
    }
}

impl RatingSummary {
    /// `None` if nobody gave a rating.
    pub fn new(tally: &Tally, r2: Option<f64>) -> Option<Self> {
        let rows = tally.rows();
        let scale = rows.scale?;
        let rated: Count = rows.everyone().filter(|facts| facts.rating.is_some()).collect();
        let all = rated.rating;
        let with_text = tally.total(&Filter::default()).rating;
        let weight_of_others = all.weight - with_text.weight;
        let has_others = all.respondents > with_text.respondents && weight_of_others > 1e-9 * all.weight;
        Some(Self {
            column: rows.columns_of(Role::Rating).next()?.name.clone(),
            rated: all.respondents,
            effective: effective(rows, &rated),
            mean: short(all.value()?),
            low: scale.low,
            high: scale.high,
            r2: r2.map(short),
            nps: net_promoter_score(rows).filter(|_| scale.is_recommendation),
            commenters: has_others.then(|| Commenters {
                commented: with_text.respondents,
                commented_mean: with_text.value().map(short),
                others_mean: short((all.sum - with_text.sum) / weight_of_others),
            }),
        })
    }

    /// The mean and the net promoter score, in a sentence.
    pub fn sentence(&self) -> String {
        let Self { mean, low, high, .. } = self;
        let rated = with_commas(self.rated);
        // A half is rounded away from zero, as the page's own figure is.
        let nps = self
            .nps
            .map(|nps| format!(", and the net promoter score {:+.0}", nps.round()))
            .unwrap_or_default();
        let weighted = if self.effective.is_some() { "weighted " } else { "" };
        format!("The {weighted}mean of {rated} ratings is {mean:.2} on a scale of {low} to {high}{nps}.")
    }

    /// The same and how those who commented differ, unless all did.
    pub fn note_on_commenters(&self) -> Option<String> {
        let Commenters { commented, commented_mean, others_mean } = self.commenters?;
        let overall = self.sentence();
        let Some(commented_mean) = commented_mean else {
            return Some(format!("{overall} Nobody who gave a rating commented, so no topic has a cost."));
        };
        let others = with_commas(self.rated - commented);
        let commented = with_commas(commented);
        Some(format!(
            "{overall} The mean is {commented_mean:.2} for the {commented} who commented, and {others_mean:.2} for the \
             {others} who did not. The topics describe only those who commented."
        ))
    }
}
