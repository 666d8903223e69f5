//! The paper's word importances, and the words that separate two topics.

use serde::Serialize;
use whyclust_context::Context;
use whyclust_describe::{Ranker, Scored, Tally, WORDS, short};
use whyclust_explain::{Direction, Vector};
use whyclust_mentions::Cutter;
use whyclust_texts::{Corpus, Word};

use crate::error::{Error, Result};
use crate::predict::Predictor;

/// How the words of a topic's texts are weighed.
#[derive(Debug, Clone, Copy)]
pub enum Equation {
    /// Equation 14: along the mean of the texts' vectors. The weights sum to its squared length.
    Centroid,
    /// Equation 15: the mean of each text's own importances. The weights sum to 1.
    Documents,
    /// The margin of one topic over another. The weights sum to the mean margin.
    Versus(usize, usize),
}

/// The words that weigh most in a set of texts.
#[derive(Debug, Clone, Serialize)]
pub struct Importance {
    /// The top words, without stop words.
    pub words: Vec<Scored>,
    /// The top words of any kind.
    pub with_stop_words: Vec<Scored>,
    /// The sum over all words, shown or not.
    pub all_words: f64,
    /// The sum over special tokens and punctuation.
    pub rest: f64,
}

/// One part of a text under equations 10 and 11.
#[derive(Debug, Clone, Serialize)]
pub struct WordImportance {
    /// The word as written; `None` for the rest.
    pub text: Option<String>,
    /// Equation 10: the text's vector is the sum of these times the parts' unit vectors.
    pub coefficient: f64,
    /// Equation 11: the part's share of the text's vector. The shares sum to 1.
    pub importance: f64,
}

fn along(x: &Vector, features: usize) -> Direction {
    let mut row = ndarray::Array1::zeros(features);
    x.add_to(1.0, row.view_mut());
    Direction::along(row.view())
}

impl Predictor {
    fn width(&self) -> Result<usize> {
        let recipe = &self.model.reading.recipe;
        if recipe.takes_vectors() {
            return Err(Error::NoWordWeights);
        }
        Ok(recipe.dense_width.unwrap_or(0) + recipe.sparse_width())
    }

    /// Equations 10 and 11 for each word of a text, then for the rest.
    pub fn word_importances(&mut self, text: &str, context: &Context) -> Result<Vec<WordImportance>> {
        let (width, corpus) = (self.width()?, Corpus::from_texts([text]));
        let mut found = self.features.map(&[corpus.text(0)], "explaining", context, |_, embedded| {
            let x = embedded.parts.vector();
            let values = embedded
                .parts
                .coefficients(&x)
                .into_iter()
                .zip(embedded.parts.attribute(&x, &along(&x, width)));
            let part = |(at, (coefficient, importance)): (usize, (f64, f64))| WordImportance {
                text: corpus.text(0).words.get(at).map(|word| text[word.bytes()].into()),
                coefficient: short(coefficient),
                importance: short(importance),
            };
            values.enumerate().map(part).collect()
        })?;
        Ok(found.remove(0))
    }

    /// The words that weigh most in `texts`, which are usually the distinct texts of one topic.
    pub fn importance(
        &mut self,
        texts: &[&str],
        equation: Equation,
        context: &Context,
    ) -> Result<Importance> {
        let (model, width, corpus) = (&self.model, self.width()?, Corpus::from_texts(texts));
        let passages = Cutter { clauses: false, ..model.reading.cutter.clone() }
            .passages(corpus.into(), &self.features.stop);
        let (texts, vocabulary) = (Vec::from_iter(passages.units().texts()), passages.units().vocabulary());
        let centroid = match equation {
            Equation::Centroid if !texts.is_empty() => {
                let (means, _) =
                    self.features.vectors(&texts, "explaining", context)?.means(&vec![0; texts.len()], 1);
                Some(Direction::along(means.row(0)))
            }
            Equation::Versus(topic, other) if model.frame.place(topic)? == model.frame.place(other)? => {
                return Err(Error::SameTopic(topic));
            }
            _ => None,
        };
        let weights: Vec<Vec<f32>> =
            self.features.map(&texts, "explaining", context, |at, mut embedded| {
                // The paper's equations are about the embedder's vectors alone.
                let x = match equation {
                    Equation::Versus(..) => {
                        let x = embedded.parts.vector();
                        model.reading.read(&texts[at], &mut embedded.parts, x)
                    }
                    _ => embedded.parts.vector(),
                };
                let contest = match (equation, &model.frame.rule) {
                    (Equation::Versus(topic, other), Some(rule)) => {
                        rule.contest(&x, Some(topic), Some(other))
                    }
                    _ => None,
                };
                let own = contest.map_or_else(|| along(&x, width), |contest| contest.direction);
                embedded
                    .parts
                    .attribute(&x, centroid.as_ref().unwrap_or(&own))
                    .iter()
                    .map(|&weight| weight as f32)
                    .collect()
            })?;
        let tally = Tally::new(
            vocabulary,
            texts.iter().zip(&weights).map(|(text, weights)| (text.words, &weights[..])),
        );
        let (language, stop) = (self.features.recipe.language(), vocabulary.stops(&self.features.stop));
        let rest: f64 =
            weights.iter().filter_map(|weights| weights.last()).map(|&rest| f64::from(rest)).sum();
        let scored = |&(word, score): &(Word, f64)| Scored {
            word: vocabulary.term(word.term).into(),
            score: short(score),
        };
        Ok(Importance {
            words: Ranker { language, stop, rare: Vec::new(), foreign: Vec::new() }
                .top(vocabulary, &tally, WORDS),
            with_stop_words: tally.0.iter().take(WORDS).map(scored).collect(),
            all_words: short(tally.0.iter().map(|(_, weight)| weight).sum::<f64>()),
            rest: short(rest / texts.len().max(1) as f64),
        })
    }
}
