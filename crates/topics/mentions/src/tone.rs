//! A corpus's rule of tone.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ndarray::{Array2, ArrayView2, Axis, concatenate, s};
use whyclust_context::Context;
use whyclust_explain::{Direction, Parts, Vector};
use whyclust_features::{Features, Result};
use whyclust_regression::Linear;
use whyclust_texts::{Clauses, Distinct};
use whyclust_tone::{Anchors, CUE_KINDS, Cues, Rows, is_verdict};
use whyclust_words::Language;

use crate::general::General;
use crate::opinions::Opinions;

/// The rule is learnt from at most so many clauses, and from so many of their commonest nouns.
const SAMPLE: usize = 6000;
const NOUNS: usize = 150;
/// People word complaints more mildly than praise. With this off each score, as many of the one are found as of the other.
const LEAN: f32 = 0.2;
/// An answer names nothing only if it scores this much as a bare verdict.
const PLAINLY_BARE: f32 = 0.5;

/// The linear rules behind a tone, on the embedder's vector.
#[derive(Debug, Clone)]
pub struct ToneRule {
    /// Positive for praise, and negative for a complaint.
    pub side: Direction,
    /// What each kind of cue adds to that. Only English has cues.
    pub cues: Option<[f32; CUE_KINDS]>,
    /// Positive for an opinion, and negative for a plain statement.
    pub opinion: Direction,
    /// Positive for an answer that names nothing, such as "none" or "all good". Only a model with questions has it.
    pub bareness: Option<Direction>,
}

/// What is added to a model's rules of tone.
#[derive(Debug, Clone, PartialEq)]
pub struct ToneLesson {
    /// To that of the side.
    pub side: Linear,
    /// To that of opinion.
    pub opinion: Linear,
}

impl ToneRule {
    /// The rule with what it has been taught.
    #[must_use]
    pub fn taught(mut self, lesson: Option<&ToneLesson>) -> Self {
        let Some(lesson) = lesson else { return self };
        for (direction, change) in [(&mut self.side, &lesson.side), (&mut self.opinion, &lesson.opinion)] {
            let change = direction_of(change);
            direction.weights += &change.weights;
            direction.bias += change.bias;
        }
        self
    }

    /// What each word of a clause, and then the rest, adds to its score. `x` is the sum of the `parts`.
    pub fn attribute(&self, clause: &Distinct, parts: &Parts, x: &Vector) -> Vec<f32> {
        let mut scores: Vec<f32> =
            parts.attribute(x, &self.side).into_iter().map(|score| score as f32).collect();
        if let Some(weights) = &self.cues {
            for (score, from_cue) in scores.iter_mut().zip(cues_of(clause).scores(weights)) {
                *score += from_cue;
            }
        }
        scores
    }

    /// The score of a phrase whose vector is `x`.
    pub fn score(&self, phrase: &str, x: &Vector) -> f64 {
        let from_cues: f32 = self.cues.map_or(0.0, |weights| Cues::of_phrase(phrase).scores(&weights).sum());
        self.side.score(x) + f64::from(from_cues)
    }
}

fn cues_of(clause: &Distinct) -> Cues {
    let word =
        |(word, term): (&whyclust_texts::Word, _)| whyclust_tone::Word { term, follows_mark: !word.joined };
    Cues::new(&clause.words.iter().zip(clause.terms()).map(word).collect::<Vec<_>>())
}

/// Each vector with its cues beside it.
fn with_cues(vectors: ArrayView2<f32>, cues: impl Iterator<Item = Cues>) -> Array2<f32> {
    let totals: Vec<[f32; CUE_KINDS]> = cues.map(|cues| cues.totals()).collect();
    concatenate![Axis(1), vectors, Array2::from(totals)]
}

impl Opinions {
    /// The rule of tone for a corpus, which may answer questions that ask for one.
    pub fn tone(
        &self,
        clauses: &Clauses,
        is_asked: bool,
        features: &mut Features,
        context: &Context,
    ) -> Result<ToneRule> {
        let sample = Sample::of(clauses);
        let vectors = features.vectors(&sample.clauses, "learning tone", context)?;
        let width = vectors.features();
        let nouns = sample.nouns(&clauses.vocabulary().stops(&features.stop));
        let nouns = if nouns.is_empty() {
            Array2::zeros((0, width))
        } else {
            let phrases: Vec<&str> = nouns.iter().map(String::as_str).collect();
            features.phrases(&phrases, "learning tone", context)?.dense_block().to_owned()
        };

        let is_english = features.recipe.language() == Language::ENGLISH;
        let learn_side = || {
            if !is_english {
                let rows =
                    Rows { anchors: &self.anchors, nouns: nouns.view(), clauses: vectors.dense_block() };
                return whyclust_tone::learn(rows, &sample.texts);
            }
            let anchors =
                Anchors(with_cues(self.anchors.0.view(), whyclust_tone::phrases().map(Cues::of_phrase)));
            let nouns = concatenate![Axis(1), nouns, Array2::zeros((nouns.nrows(), CUE_KINDS))];
            let clauses = with_cues(vectors.dense_block(), sample.clauses.iter().map(cues_of));
            whyclust_tone::learn(
                Rows { anchors: &anchors, nouns: nouns.view(), clauses: clauses.view() },
                &sample.texts,
            )
        };
        let non_answers: Vec<usize> =
            (0..self.kinds.len()).filter(|&verdict| self.kinds[verdict] == General::Other).collect();
        let learn_opinion =
            || whyclust_tone::opinion(&self.anchors, self.verdicts.select(Axis(0), &non_answers).view());
        let (side, opinion) = rayon::join(learn_side, learn_opinion);
        Ok(ToneRule {
            cues: is_english
                .then(|| whyclust_tone::cue_weights(std::array::from_fn(|kind| side.weights[width + kind]))),
            side: direction_of(&Linear {
                weights: side.weights.slice(s![..width]).to_owned(),
                bias: side.bias - LEAN,
            }),
            opinion: direction_of(&opinion),
            bareness: is_asked.then(|| {
                let rule = self.bareness(nouns.view());
                direction_of(&Linear { bias: rule.bias - PLAINLY_BARE, ..rule })
            }),
        })
    }
}

/// The first texts of a corpus, up to [`SAMPLE`] clauses.
struct Sample<'a> {
    /// Their clauses, text after text.
    clauses: Vec<Distinct<'a>>,
    /// For each text, where its clauses are in `clauses`.
    texts: Vec<Vec<whyclust_tone::Clause>>,
}

impl<'a> Sample<'a> {
    fn of(clauses: &'a Clauses) -> Self {
        let mut sample = Self { clauses: Vec::new(), texts: Vec::new() };
        for text in clauses.corpus().ids() {
            let room = SAMPLE - sample.clauses.len();
            if room == 0 {
                break;
            }
            let mut text_clauses = Vec::new();
            for clause in clauses.of(text).iter().take(room) {
                text_clauses
                    .push(whyclust_tone::Clause { row: sample.clauses.len(), contrasts: clause.contrasts });
                sample.clauses.push(clauses.get(clause.id()));
            }
            sample.texts.push(text_clauses);
        }
        sample
    }

    /// The commonest nouns and names, as phrases: what follows "the", and what has a capital inside a sentence.
    fn nouns(&self, stop: &[bool]) -> Vec<String> {
        let mut counts = BTreeMap::<String, usize>::new();
        for clause in &self.clauses {
            let terms: Vec<&str> = clause.terms().collect();
            for (position, word) in clause.words.iter().enumerate().skip(1) {
                let term = terms[position];
                if !word.is_content(stop) || is_verdict(term) {
                    continue;
                }
                if terms[position - 1] == "the" {
                    *counts.entry(format!("the {term}")).or_default() += 1;
                } else if !word.opens_sentence && clause.text[word.bytes()].starts_with(char::is_uppercase) {
                    *counts.entry(term.into()).or_default() += 1;
                }
            }
        }
        let mut nouns: Vec<(String, usize)> = counts.into_iter().collect();
        nouns.sort_by_key(|&(_, count)| Reverse(count));
        nouns.into_iter().take(NOUNS).map(|(noun, _)| noun).collect()
    }
}

fn direction_of(rule: &Linear) -> Direction {
    Direction { weights: rule.weights.mapv(f64::from), bias: rule.bias.into() }
}
