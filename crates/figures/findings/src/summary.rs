//! How the ratings stand as a whole, and how those who commented differ from the others.

use serde::Serialize;
use whyclust_glossary::short;
use whyclust_tally::{Filter, Role, Tally};

use crate::exact::with_commas;

/// How the ratings stand as a whole.
#[derive(Debug, Clone, Serialize)]
pub struct RatingSummary {
    /// The column.
    pub column: String,
    /// The respondents who gave a rating, with a text or without.
    pub rated: usize,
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

fn net_promoter_score(ratings: &[f64]) -> f64 {
    // A rating that was mapped from another scale counts as the nearest whole one.
    let votes =
        ratings.iter().map(|&rating| f64::from(rating.round() >= 9.0) - f64::from(rating.round() <= 6.0));
    100.0 * votes.sum::<f64>() / ratings.len() as f64
}

impl RatingSummary {
    /// `None` if nobody gave a rating.
    pub(crate) fn new(tally: &Tally, r2: Option<f64>) -> Option<Self> {
        let rows = tally.rows();
        let scale = rows.scale?;
        let ratings = rows.ratings();
        if ratings.is_empty() {
            return None;
        }
        let sum: f64 = ratings.iter().sum();
        let with_text = tally.total(&Filter::default());
        let others = ratings.len() - with_text.rated;
        Some(Self {
            column: rows.columns_of(Role::Rating).next()?.name.clone(),
            rated: ratings.len(),
            mean: short(sum / ratings.len() as f64),
            low: scale.low,
            high: scale.high,
            r2: r2.map(short),
            nps: scale.is_recommendation.then(|| short(net_promoter_score(&ratings))),
            commenters: (others > 0).then(|| Commenters {
                commented: with_text.rated,
                commented_mean: with_text.mean_rating().map(short),
                others_mean: short((sum - with_text.rating_sum) / others as f64),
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
        format!("The mean of {rated} ratings is {mean:.2} on a scale of {low} to {high}{nps}.")
    }

    /// The same and how those who commented differ, unless all did.
    pub(crate) fn note_on_commenters(&self) -> Option<String> {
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
