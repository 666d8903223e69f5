//! Making the rules' probabilities true to the sample.
//!
//! A rule is too sure of texts that it was not taught, and knows nothing of the other codes. One small logistic regression
//! over all codes together mends both. It has too few parameters to fit the sample's noise.

use ndarray::{Array1, Array2};
use whyclust_regression::{logistic, sigmoid};

use crate::estimate::Guess;

const FEATURES: usize = 4;
/// No rule is surer than this.
const LEAST_PROBABILITY: f32 = 1e-4;
/// The features are divided by this, to have about unit length. Each answer's weight is its square.
const SCALE: f32 = 4.0;
/// This is added to the expected number of other codes, before its logarithm is taken.
const FEW_CODES: f32 = 0.1;

/// One topic's guess on each respondent, and the answers that count.
pub(crate) struct Judged {
    pub guesses: Vec<Guess>,
    pub answers: Vec<Option<bool>>,
}

fn log_odds(probability: f32) -> f32 {
    let probability = probability.clamp(LEAST_PROBABILITY, 1.0 - LEAST_PROBABILITY);
    (probability / (1.0 - probability)).ln()
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = values.len() as f64;
    (values.map(f64::from).sum::<f64>() / count) as f32
}

/// Replaces each probability by a function of it, of its topic's mean, of the respondent's words, and of their other codes.
pub(crate) fn calibrate(topics: &mut [Judged], words: &[usize]) {
    let lengths: Vec<f32> = words.iter().map(|&words| (words.max(1) as f32).ln()).collect();
    let usual_length = mean(lengths.iter().copied());
    let expected_codes = |member: usize| topics.iter().map(|topic| topic.guesses[member].probability).sum();
    let codes: Vec<f32> = (0..words.len()).map(expected_codes).collect();
    let usual = |topic: &Judged| log_odds(mean(topic.guesses.iter().map(|guess| guess.probability)));
    let usual_odds: Vec<f32> = topics.iter().map(usual).collect();
    let features_of = |topic: usize, member: usize, probability: f32| -> [f32; FEATURES] {
        let other_codes = (codes[member] - probability + FEW_CODES).ln();
        [
            log_odds(probability) - usual_odds[topic],
            usual_odds[topic],
            lengths[member] - usual_length,
            other_codes,
        ]
        .map(|feature| feature / SCALE)
    };

    let mut features = Vec::new();
    let mut targets = Vec::new();
    for (topic, Judged { guesses, answers }) in topics.iter().enumerate() {
        for (member, answer) in answers.iter().enumerate() {
            let Some(has_code) = *answer else { continue };
            features.push(features_of(topic, member, guesses[member].probability));
            targets.push(f32::from(has_code));
        }
    }
    let importance = Array1::from_elem(targets.len(), SCALE * SCALE);
    let fit = logistic(Array2::from(features).view(), Array1::from(targets).view(), importance.view());
    for (topic, judged) in topics.iter_mut().enumerate() {
        for (member, guess) in judged.guesses.iter_mut().enumerate() {
            let features = features_of(topic, member, guess.probability);
            let score: f32 =
                features.iter().zip(&fit.weights).map(|(feature, weight)| feature * weight).sum();
            guess.probability = sigmoid(score + fit.bias);
        }
    }
}
