//! Each topic's cost and gain.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};
use whyclust_glossary::short;
use whyclust_tally::{Count, Filter, Mean, RowFacts, RowTopic, Tally, Tone, TopicPosition};

use crate::regression::{Fit, Observation, by_text, held_out_r2};

/// What one topic has to do with the rating. For an outcome, read "the share who have it" for "the mean rating", and its
/// cost is by how much that share is higher.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    /// The mean rating of the respondents who mention it.
    pub mean: Option<f64>,
    /// The points of the mean rating of all respondents that go with its complaints; positive when they lower it.
    pub cost: f64,
    /// The low end of the cost's 95% interval.
    pub cost_low: f64,
    /// The high end.
    pub cost_high: f64,
    /// The points that go with its praise; positive when it raises the rating.
    pub gain: f64,
    /// The low end of the gain's 95% interval.
    pub gain_low: f64,
    /// The high end.
    pub gain_high: f64,
    /// The points that one complaining respondent is lower.
    pub per_complaint: f64,
    /// Rated respondents who complain about it.
    pub complaints: usize,
    /// The two-sided p-value of the cost.
    #[serde(skip)]
    pub chance: f64,
}

impl Effect {
    /// The same, rounded for a file.
    #[must_use]
    pub fn rounded(self) -> Self {
        Self {
            mean: self.mean.map(short),
            cost: short(self.cost),
            cost_low: short(self.cost_low),
            cost_high: short(self.cost_high),
            gain: short(self.gain),
            gain_low: short(self.gain_low),
            gain_high: short(self.gain_high),
            per_complaint: short(self.per_complaint),
            ..self
        }
    }
}

/// A regression on the topics that each respondent praises and complains about. Only those with a text are in it, but
/// costs and gains are points of the mean of all who have a value.
#[derive(Debug, Clone, PartialEq)]
pub struct Costs {
    /// The respondents who have a value, with a text or without.
    pub respondents: usize,
    /// Their mean.
    pub mean: f64,
    /// The share of the values' variance that it explains on respondents that it was not fitted to.
    pub r2: Option<f64>,
    /// Whether a cost is that of complaints. Otherwise it is that of all mentions.
    pub by_tone: bool,
    /// For each topic, by its position.
    pub effects: Vec<Effect>,
}

/// What is explained.
#[derive(Clone, Copy)]
enum Measure {
    Rating,
    Outcome,
}

impl Measure {
    fn of(self, count: &Count) -> Mean {
        match self {
            Self::Rating => count.rating,
            Self::Outcome => count.outcome,
        }
    }

    /// A respondent's value, with the sign that makes a lower one a cost.
    fn value(self, facts: &RowFacts) -> Option<f64> {
        match self {
            Self::Rating => facts.rating,
            Self::Outcome => facts.outcome.map(|has_outcome| -f64::from(has_outcome)),
        }
    }
}

fn complaint_feature(topic: TopicPosition) -> usize {
    2 * topic.0
}

fn praise_feature(topic: TopicPosition) -> usize {
    2 * topic.0 + 1
}

/// Unless it goes by tone, every mention counts as a complaint.
fn feature(topic: &RowTopic, by_tone: bool) -> Option<usize> {
    match topic.tone.filter(|_| by_tone) {
        Some(Tone::Neutral) => None,
        Some(Tone::Positive) => Some(praise_feature(topic.position)),
        Some(Tone::Negative) | None => Some(complaint_feature(topic.position)),
    }
}

/// The observations, in an order that depends on their content alone.
fn observations(tally: &Tally, measure: Measure, by_tone: bool, mean_weight: f64) -> Vec<Observation> {
    let constant = 2 * tally.topic_ids().len();
    let mut observations = Vec::new();
    for respondent in tally.respondents(&Filter::default()) {
        let Some(value) = measure.value(respondent.facts) else { continue };
        let features = respondent.topics.iter().filter_map(|topic| feature(topic, by_tone));
        observations.push(Observation {
            text: respondent.hash,
            features: features.chain([constant]).collect(),
            value,
            weight: respondent.facts.weight / mean_weight,
        });
    }
    observations.sort_by(|a, b| {
        a.text.cmp(&b.text).then(a.value.total_cmp(&b.value)).then(a.weight.total_cmp(&b.weight))
    });
    observations
}

fn costs(tally: &Tally, measure: Measure, by_tone: bool) -> Option<Costs> {
    let counts = tally.count(&Filter::default());
    let with_text = measure.of(&counts.all);
    with_text.value()?;
    let mean_weight = with_text.weight / with_text.respondents as f64;
    let everyone = measure.of(&tally.rows().everyone().collect());
    let observations = observations(tally, measure, by_tone, mean_weight);
    let topics = tally.topic_ids().len();
    let width = 2 * topics + 1;
    let fit = Fit::new(observations.iter(), width);
    let variances = fit.variances(&observations);

    let mut respondents_with = vec![0; width];
    let mut share_with = vec![0.0; width];
    for observation in &observations {
        for &feature in &observation.features {
            respondents_with[feature] += 1;
            share_with[feature] += observation.weight * mean_weight / everyone.weight;
        }
    }
    let used_features = respondents_with.iter().filter(|&&count| count > 0).count();
    let freedom = by_text(&observations).count().saturating_sub(used_features).max(1) as f64;
    let distribution = StudentsT::new(0.0, 1.0, freedom).expect("there is a degree of freedom");
    let critical = distribution.inverse_cdf(0.975);
    let error_of = |feature: usize| variances[feature].max(0.0).sqrt();
    // A feature's effect on the mean of all respondents, and the ends of its interval. Adding 0 turns -0 into 0.
    let points = |feature: usize, sign: f64| {
        let estimate = sign * fit.coefficients[feature];
        let margin = critical * error_of(feature);
        [estimate, estimate - margin, estimate + margin].map(|value| value * share_with[feature] + 0.0)
    };
    let effect = |topic: TopicPosition| {
        let complaint = complaint_feature(topic);
        let [cost, cost_low, cost_high] = points(complaint, -1.0);
        let [gain, gain_low, gain_high] = points(praise_feature(topic), 1.0);
        let in_errors = fit.coefficients[complaint].abs() / error_of(complaint).max(1e-12);
        Effect {
            mean: measure.of(&counts[topic].mentioned).value(),
            cost,
            cost_low,
            cost_high,
            gain,
            gain_low,
            gain_high,
            per_complaint: 0.0 - fit.coefficients[complaint],
            complaints: respondents_with[complaint],
            chance: 2.0 * distribution.sf(in_errors),
        }
    };
    Some(Costs {
        respondents: everyone.respondents,
        mean: everyone.value()?,
        r2: held_out_r2(&observations, width),
        by_tone,
        effects: TopicPosition::first(topics).map(effect).collect(),
    })
}

/// How each topic goes with the rating, if anyone with a text has one.
pub fn ratings(tally: &Tally) -> Option<Costs> {
    costs(tally, Measure::Rating, tally.has_tone())
}

/// The same for the outcome. A cancellation may follow a complaint, and an escalation a mere subject, so costs go by tone
/// only if that explains the outcome better.
pub fn outcomes(tally: &Tally) -> Option<Costs> {
    let by_mention = costs(tally, Measure::Outcome, false)?;
    let by_tone = tally.has_tone().then(|| costs(tally, Measure::Outcome, true)).flatten();
    Some(by_tone.filter(|by_tone| by_tone.r2 > by_mention.r2).unwrap_or(by_mention))
}
