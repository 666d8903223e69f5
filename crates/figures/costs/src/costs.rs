//! Each topic's cost and gain.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use whyclust_glossary::{mix, short};
use whyclust_tally::{Count, Filter, Mean, RowFacts, RowTopic, Tally, Tone, TopicPosition};

use crate::coefficients::coefficients;
use crate::regression::{Observation, deviation, held_out_r2};

/// Topics that explain less of the values on held-out rows have no costs to report.
const LEAST_R2: f64 = 0.01;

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
    /// The low end of its 95% interval.
    #[serde(default)]
    pub per_complaint_low: f64,
    /// The high end.
    #[serde(default)]
    pub per_complaint_high: f64,
    /// The points that one praising respondent is higher.
    #[serde(default)]
    pub per_praise: f64,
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
            per_complaint_low: short(self.per_complaint_low),
            per_complaint_high: short(self.per_complaint_high),
            per_praise: short(self.per_praise),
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
    /// The standard deviation among those with a text.
    pub deviation: f64,
    /// The share of the values' variance that it explains on respondents that it was not fitted to.
    pub r2: Option<f64>,
    /// Whether a cost is that of complaints. Otherwise it is that of all mentions.
    pub by_tone: bool,
    /// For each topic, by its position.
    pub effects: Vec<Effect>,
}

impl Costs {
    /// Whether the topics explain enough of the values for a cost to be reported.
    pub fn explains_something(&self) -> bool {
        self.r2.is_some_and(|r2| r2 > LEAST_R2)
    }

    /// What one respondent's mention of a topic costs. Praise costs less than nothing.
    pub fn cost_of(&self, topic: &RowTopic) -> f64 {
        let effect = &self.effects[topic.position.0];
        match feature(topic, self.by_tone) {
            Some(feature) if feature == complaint_feature(topic.position) => effect.per_complaint,
            Some(_) => -effect.per_praise,
            None => 0.0,
        }
    }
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
    let mut most_alike = HashMap::new();
    for respondent in tally.respondents(&Filter::default()) {
        let Some(value) = measure.value(respondent.facts) else { continue };
        most_alike.insert(respondent.hash, tally.most_alike(&respondent));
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
    for alike in observations.chunk_by_mut(|a, b| a.text == b.text) {
        if alike.len() > 1 && alike.len() <= most_alike[&alike[0].text] {
            for (observation, nth) in alike.iter_mut().zip(0..) {
                observation.text = mix(observation.text, nth);
            }
        }
    }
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
    let coefficients = coefficients(&observations, width);

    let mut respondents_with = vec![0; width];
    let mut share_with = vec![0.0; width];
    for observation in &observations {
        for &feature in &observation.features {
            respondents_with[feature] += 1;
            share_with[feature] += observation.weight * mean_weight / everyone.weight;
        }
    }
    // Adding 0 turns -0 into 0.
    let of_all = |feature: usize, points: [f64; 3]| points.map(|points| points * share_with[feature] + 0.0);
    let effect = |topic: TopicPosition| {
        let complaint = complaint_feature(topic);
        let praise = praise_feature(topic);
        let [per_complaint, per_complaint_high, per_complaint_low] =
            coefficients[complaint].with_interval.map(|points| 0.0 - points);
        let [cost, cost_low, cost_high] =
            of_all(complaint, [per_complaint, per_complaint_low, per_complaint_high]);
        let [gain, gain_low, gain_high] = of_all(praise, coefficients[praise].with_interval);
        Effect {
            mean: measure.of(&counts[topic].mentioned).value(),
            cost,
            cost_low,
            cost_high,
            gain,
            gain_low,
            gain_high,
            per_complaint,
            per_complaint_low,
            per_complaint_high,
            per_praise: coefficients[praise].with_interval[0],
            complaints: respondents_with[complaint],
            chance: coefficients[complaint].chance,
        }
    };
    Some(Costs {
        respondents: everyone.respondents,
        mean: everyone.value()?,
        deviation: deviation(&observations),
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
