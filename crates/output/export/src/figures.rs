//! The shares and costs that every list of topics gives, and what is said of their check.

use serde::{Deserialize, Serialize};
use whyclust::findings::{Costs, Effect};
use whyclust::tally::{Count, Filter};
use whyclust::{Check, Checked, Insights, Tone, TopicPosition, short};
use whyclust_share::shown_check;

use crate::results::Results;

/// The figures of one topic. All are weighted.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct TopicFigures {
    /// The share of the respondents with a text who mention it, in the model's reading.
    pub share: f64,
    /// That share as a random sample shows it, if it is checked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checked: Option<Checked>,
    /// How those who mention it divide by tone, where tones are known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tone_shares: Option<ToneShares>,
    /// How it goes with the rating.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<Effect>,
    /// How it goes with the outcome.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Effect>,
}

/// Shares of those who mention a topic.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ToneShares {
    /// Those who praise.
    pub positive: f64,
    /// Those who complain.
    pub negative: f64,
    /// Those who do neither.
    pub neutral: f64,
}

/// The base of some weighted shares.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Base {
    /// The respondents.
    pub respondents: usize,
    /// The sum of their weights.
    pub weighted: f64,
    /// Their effective sample size.
    pub effective: f64,
}

impl From<Count> for Base {
    fn from(count: Count) -> Self {
        Self {
            respondents: count.respondents,
            weighted: short(count.weight),
            effective: short(count.effective()),
        }
    }
}

impl TopicFigures {
    /// The share to quote: the checked one, if there is one.
    pub fn headline(&self) -> f64 {
        self.checked.map_or(self.share, |checked| checked.share)
    }
}

impl Results {
    /// The check, once it has shares.
    pub fn check(&self) -> Option<&Check> {
        self.analysis.outcome().check.as_ref().filter(|check| check.has_shares())
    }

    /// The figures of each topic, by its position.
    pub fn topic_figures(&self, insights: &Insights) -> Vec<TopicFigures> {
        let tally = self.analysis.tally();
        let counts = tally.count(&Filter::default());
        let mut figures = Vec::new();
        for (position, (&id, of_topic)) in tally.topic_ids().iter().zip(&counts.topics).enumerate() {
            let share_with = |tone: Tone| short(of_topic.with_tone(tone).share_of(&of_topic.mentioned));
            let effect_in = |costs: &Costs| costs.effects[position].rounded();
            figures.push(TopicFigures {
                share: short(of_topic.mentioned.share_of(&counts.all)),
                checked: self.check().and_then(|check| check.of_topic(id)),
                tone_shares: tally.has_tone().then(|| ToneShares {
                    positive: share_with(Tone::Positive),
                    negative: share_with(Tone::Negative),
                    neutral: share_with(Tone::Neutral),
                }),
                rating: insights.ratings.as_ref().map(effect_in),
                outcome: insights.outcomes.as_ref().map(effect_in),
            });
        }
        figures
    }

    /// The topics by the shares to quote, the largest first, then those of the story, and the general ones last.
    pub fn largest_first(&self, figures: &[TopicFigures]) -> Vec<TopicPosition> {
        let topics = self.analysis.topics();
        let mut positions: Vec<TopicPosition> = TopicPosition::first(topics.len()).collect();
        positions.sort_by(|a, b| {
            let by_share = figures[b.0].headline().total_cmp(&figures[a.0].headline());
            let tier = |position: &TopicPosition| (topics[position.0].general, topics[position.0].story);
            tier(a).cmp(&tier(b)).then(by_share)
        });
        positions
    }

    /// What the shares rest on, which should not be quoted, and what is left to code; or that they are unchecked.
    pub fn check_sentences(&self) -> Vec<String> {
        let outcome = self.analysis.outcome();
        let name_of = |id| Some(outcome.topic(id)?.name.as_str());
        let mut sentences = shown_check(outcome, outcome.check.as_ref(), name_of).sentences;
        if let Some(check) = &outcome.check {
            sentences.extend(check.sentence_on_progress());
            sentences.extend(check.sentence_on_margins());
        }
        sentences
    }

    /// The notes on the findings, and then those sentences.
    pub fn notes(&self, insights: &Insights) -> Vec<String> {
        [insights.notes.clone(), self.check_sentences()].concat()
    }
}
