//! What goes with a rating, the other topics held fixed.

use ndarray::{Array1, Array2, Axis};
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};
use whyclust_glossary::short;
use whyclust_regression::inverse;
use whyclust_tally::{Filter, Respondent, RowTopic, Tally, Tone, TopicPosition};

use crate::exact::mix;

/// Each coefficient is drawn toward zero as if by so many further respondents.
const RIDGE: f64 = 2.0;
const FOLDS: u64 = 5;
/// R² is given from so many distinct texts on.
const LEAST_TEXTS: usize = 10;

/// What one topic has to do with the rating.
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
            complaints: self.complaints,
        }
    }
}

/// A regression of a rating on the topics that each respondent praises and complains about. Only those with a text are
/// in it, but costs and gains are points of the mean of all who gave a rating.
#[derive(Debug, Clone, PartialEq)]
pub struct Ratings {
    /// The respondents who gave a rating, with a text or without.
    pub rated: usize,
    /// Their mean rating.
    pub mean: f64,
    /// The share of the ratings' variance that it explains on respondents that it was not fitted to.
    pub r2: Option<f64>,
    /// For each topic, by its position.
    pub effects: Vec<Effect>,
}

/// A respondent with a text and a rating, as the regression takes them.
struct Observation {
    /// The hash of their texts.
    text: u64,
    /// The features that are 1: two for each topic, and last the constant.
    features: Vec<usize>,
    rating: f64,
}

fn complaint_feature(topic: TopicPosition) -> usize {
    2 * topic.0
}

fn praise_feature(topic: TopicPosition) -> usize {
    2 * topic.0 + 1
}

/// Where tones are not known, every mention counts as a complaint.
fn feature(topic: &RowTopic) -> Option<usize> {
    match topic.tone {
        Some(Tone::Neutral) => None,
        Some(Tone::Positive) => Some(praise_feature(topic.position)),
        Some(Tone::Negative) | None => Some(complaint_feature(topic.position)),
    }
}

/// A ridge regression.
struct Fit {
    coefficients: Array1<f64>,
    /// The inverse of the penalised Gram matrix.
    inverse: Array2<f64>,
}

impl Fit {
    fn new<'a>(observations: impl Iterator<Item = &'a Observation>, width: usize) -> Self {
        let mut gram = Array2::<f64>::eye(width) * RIDGE;
        let constant = width - 1;
        gram[[constant, constant]] = 1e-9;
        let mut moments = Array1::zeros(width);
        for observation in observations {
            for &first in &observation.features {
                moments[first] += observation.rating;
                for &second in &observation.features {
                    gram[[first, second]] += 1.0;
                }
            }
        }
        let inverse = inverse(gram.view());
        Self { coefficients: inverse.dot(&moments), inverse }
    }

    fn residual(&self, observation: &Observation) -> f64 {
        observation.rating
            - observation.features.iter().map(|&feature| self.coefficients[feature]).sum::<f64>()
    }

    /// The coefficients' variances by the sandwich estimate, with the copies of a text as one cluster and each residual
    /// raised by its leverage.
    fn variances(&self, by_text: &[&[Observation]]) -> Array1<f64> {
        let mut meat = Array2::<f64>::zeros(self.inverse.dim());
        for copies in by_text {
            let features = &copies[0].features;
            let pairs =
                || features.iter().flat_map(|&first| features.iter().map(move |&second| [first, second]));
            let leverage = copies.len() as f64 * pairs().map(|pair| self.inverse[pair]).sum::<f64>();
            let residuals: f64 = copies.iter().map(|copy| self.residual(copy)).sum();
            let raised = residuals / (1.0 - leverage).max(0.05);
            for pair in pairs() {
                meat[pair] += raised * raised;
            }
        }
        (self.inverse.dot(&meat) * &self.inverse).sum_axis(Axis(1))
    }
}

/// The observations, in an order that depends on their content alone.
fn observations(tally: &Tally, constant: usize) -> Vec<Observation> {
    let mut observations = Vec::new();
    for Respondent { topics, hash, rating, .. } in tally.respondents(&Filter::default()) {
        if let Some(rating) = rating {
            let features = topics.iter().filter_map(feature).chain([constant]).collect();
            observations.push(Observation { text: hash, features, rating });
        }
    }
    observations.sort_by(|a, b| a.text.cmp(&b.text).then(a.rating.total_cmp(&b.rating)));
    observations
}

/// The sum of the squared errors when each fold of the texts is predicted from the others.
fn held_out_error(observations: &[Observation], width: usize) -> f64 {
    let error_of = |fold: u64| {
        let is_held_out = |observation: &&Observation| mix(observation.text, 0) % FOLDS == fold;
        let fit = Fit::new(observations.iter().filter(|observation| !is_held_out(observation)), width);
        observations
            .iter()
            .filter(is_held_out)
            .map(|observation| fit.residual(observation).powi(2))
            .sum::<f64>()
    };
    (0..FOLDS).map(error_of).sum()
}

/// The sum of the squared distances of the ratings from their mean.
fn spread(observations: &[Observation]) -> f64 {
    let ratings = || observations.iter().map(|observation| observation.rating);
    let mean = ratings().sum::<f64>() / observations.len() as f64;
    ratings().map(|rating| (rating - mean).powi(2)).sum()
}

/// How each topic goes with the rating, if anyone with a text has one.
pub fn ratings(tally: &Tally) -> Option<Ratings> {
    let topics = tally.topic_ids().len();
    let width = 2 * topics + 1;
    let observations = observations(tally, width - 1);
    if observations.is_empty() {
        return None;
    }
    let all_ratings = tally.rows().ratings();
    let rated = all_ratings.len() as f64;
    let by_text: Vec<&[Observation]> = observations.chunk_by(|a, b| a.text == b.text).collect();
    let fit = Fit::new(observations.iter(), width);
    let variances = fit.variances(&by_text);

    let mut respondents_with = vec![0; width];
    for &feature in observations.iter().flat_map(|observation| &observation.features) {
        respondents_with[feature] += 1;
    }
    let used_features = respondents_with.iter().filter(|&&count| count > 0).count();
    let freedom = by_text.len().saturating_sub(used_features).max(1) as f64;
    let critical = StudentsT::new(0.0, 1.0, freedom).map_or(f64::INFINITY, |t| t.inverse_cdf(0.975));
    // A feature's effect on the mean of all respondents, and the ends of its interval. Adding 0 turns -0 into 0.
    let points = |feature: usize, sign: f64| {
        let estimate = sign * fit.coefficients[feature];
        let error = critical * variances[feature].max(0.0).sqrt();
        [estimate, estimate - error, estimate + error]
            .map(|value| value * respondents_with[feature] as f64 / rated + 0.0)
    };
    let counts = tally.count(&Filter::default());
    let effect = |topic: TopicPosition| {
        let [cost, cost_low, cost_high] = points(complaint_feature(topic), -1.0);
        let [gain, gain_low, gain_high] = points(praise_feature(topic), 1.0);
        Effect {
            mean: counts[topic].mentioned.mean_rating(),
            cost,
            cost_low,
            cost_high,
            gain,
            gain_low,
            gain_high,
            per_complaint: 0.0 - fit.coefficients[complaint_feature(topic)],
            complaints: respondents_with[complaint_feature(topic)],
        }
    };
    let spread = spread(&observations);
    let has_r2 = by_text.len() >= LEAST_TEXTS && spread > 1e-9;
    Some(Ratings {
        rated: all_ratings.len(),
        mean: all_ratings.iter().sum::<f64>() / rated,
        r2: has_r2.then(|| 1.0 - held_out_error(&observations, width) / spread),
        effects: TopicPosition::first(topics).map(effect).collect(),
    })
}
