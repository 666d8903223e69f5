//! From a code's first rule and some coded texts to its taught rule.

use whyclust_explain::Vectors;

use crate::axes::Examples;
use crate::bags::{Bag, Design};
use crate::ground::{FIRST_SPREAD, Ground};
use crate::scored::Scored;
use crate::texts::probability;

const STEPS: u64 = 25;
/// The uncoded points count for a code by their scores times this, so that the doubtful ones count less.
const SHARPENING: f32 = 1.5;
/// The weight of what they show, against that of the fit to the coded texts.
const WEIGHT_OF_UNCODED: f32 = 0.8;
/// The first rule's offset is found on so many texts, between these bounds, by so many halvings.
const OFFSET_TEXTS: usize = 1000;
const OFFSETS: [f32; 2] = [-12.0, 6.0];
const HALVINGS: usize = 12;

/// A code's rule before any lesson.
pub(crate) struct Start {
    /// It has the usual spread, and its line at 0.
    pub rule: Scored,
    /// What makes probabilities of its scores. They then add up to the rows that it takes.
    pub offset: f32,
}

/// What a lesson makes of a rule.
#[derive(Debug)]
pub struct Taught {
    /// The fit to the coded texts alone, whose scores are log odds.
    fitted: Scored,
    /// The rule that decides.
    rule: Scored,
    /// What makes log odds of its scores too.
    offset: f32,
}

impl Taught {
    /// The same with scores for other points.
    #[must_use]
    pub fn on(&self, vectors: &Vectors) -> Self {
        let [fitted, rule] =
            [&self.fitted, &self.rule].map(|scored| Scored::new(scored.rule.clone(), vectors));
        Self { fitted, rule, offset: self.offset }
    }

    /// The probability that a text with these points has the code: the mean of what the fit and the rule say.
    pub fn probability(&self, points: impl Iterator<Item = usize> + Clone) -> f32 {
        let by_fit = probability(points.clone().map(|point| self.fitted.scores[point]));
        by_fit.midpoint(probability(points.map(|point| self.rule.scores[point] + self.offset)))
    }

    /// Whether the rule gives it the code.
    pub fn finds(&self, mut points: impl Iterator<Item = usize>) -> bool {
        points.any(|point| self.rule.scores[point] > 0.0)
    }
}

impl Ground<'_> {
    pub(crate) fn start(&self, rule: &Scored) -> Start {
        let rule = rule.with_spread(FIRST_SPREAD);
        let count = self.texts.count();
        let texts: Vec<usize> = (0..count).step_by(count.div_ceil(OFFSET_TEXTS).max(1)).collect();
        // A code that takes nothing so far must still be able to learn.
        let rows = self.texts.rows_with(&texts, |point| rule.scores[point] > 0.0).max(1.0);
        let [mut low, mut high] = OFFSETS;
        for _ in 0..HALVINGS {
            let offset = low.midpoint(high);
            if self.texts.expected_rows(&texts, |point| rule.scores[point] + offset) > rows {
                high = offset;
            } else {
                low = offset;
            }
        }
        Start { rule, offset: low.midpoint(high) }
    }

    /// The rule that some bags make of a first one. Its line lies where it takes as many rows of the `open` texts as their
    /// probabilities add up to, which keeps the code's share right.
    pub fn teach(&self, first: &Scored, examples: &Examples, bags: &[Bag], open: &[usize]) -> Scored {
        let start = self.start(first);
        self.lesson(&start, &Design::new(examples, &start), bags, open).rule
    }

    /// The same for each of several lessons by itself.
    pub fn teach_each(
        &self,
        first: &Scored,
        examples: &Examples,
        lessons: &[Vec<Bag>],
        open: &[usize],
    ) -> Vec<Taught> {
        let start = self.start(first);
        let design = Design::new(examples, &start);
        lessons.iter().map(|bags| self.lesson(&start, &design, bags, open)).collect()
    }

    fn lesson(&self, start: &Start, design: &Design, bags: &[Bag], open: &[usize]) -> Taught {
        let parameters = design.fit(bags, STEPS);
        let change = Design::change(&parameters);
        let learnt = self.axes.of_lesson(change.weights.view());
        let fitted = start.rule.times(1.0 + change.slope).plus(&learnt).raised(start.offset + change.offset);
        let expected = self.texts.expected_rows(open, |point| fitted.scores[point]);

        // The uncoded points show what else the code's points have in common.
        let shares = fitted.scores.mapv(|score| probability([SHARPENING * score].into_iter()));
        let spread = fitted.spread();
        let of_uncoded = self.axes.towards_shares(shares.view()).with_spread(WEIGHT_OF_UNCODED * spread);
        let rule = of_uncoded.plus(&fitted).with_spread(spread);
        let candidates = self.texts.best_scores(open, &rule.scores);
        let rule = rule.with_line(candidates, expected);
        let offset = (&fitted.scores - &rule.scores).mean().unwrap_or(0.0);
        Taught { fitted, rule, offset }
    }
}
