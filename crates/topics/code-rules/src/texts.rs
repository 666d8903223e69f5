//! Texts as lists of points.

use std::ops::Range;

use ndarray::Array1;

/// Which points each text has, and how many rows have the text.
#[derive(Debug, Default)]
pub struct Texts {
    points: Vec<usize>,
    spans: Vec<Range<usize>>,
    copies: Vec<usize>,
}

/// -ln(1 - σ(score)). These add up over a text's clauses.
pub(crate) fn hazard(score: f32) -> f32 {
    score.max(0.0) + (-score.abs()).exp().ln_1p()
}

/// The probability that a text has a code, from its clauses' scores.
pub(crate) fn probability(scores: impl Iterator<Item = f32>) -> f32 {
    -(-scores.map(hazard).sum::<f32>()).exp_m1()
}

impl Texts {
    /// Takes the points and the copies of each text. One without points never has a code.
    pub fn new(texts: impl IntoIterator<Item = (Vec<usize>, usize)>) -> Self {
        let mut all = Self::default();
        for (points, copies) in texts {
            all.spans.push(all.points.len()..all.points.len() + points.len());
            all.points.extend(points);
            all.copies.push(copies);
        }
        all
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.spans.len()
    }

    /// The points of one.
    pub fn points_of(&self, text: usize) -> &[usize] {
        &self.points[self.spans[text].clone()]
    }

    /// For each text, whether one of its points scores over 0.
    pub fn with_code(&self, scores: &Array1<f32>) -> Vec<bool> {
        (0..self.count()).map(|text| self.points_of(text).iter().any(|&point| scores[point] > 0.0)).collect()
    }

    /// The best score and the rows of each of some texts.
    pub(crate) fn best_scores(&self, texts: &[usize], scores: &Array1<f32>) -> Vec<(f32, f32)> {
        let best_of = |&text: &usize| {
            let best = self.points_of(text).iter().map(|&point| scores[point]).reduce(f32::max)?;
            Some((best, self.copies[text] as f32))
        };
        texts.iter().filter_map(best_of).collect()
    }

    /// The rows of those of some texts that have a point which `is_member`.
    pub(crate) fn rows_with(&self, texts: &[usize], is_member: impl Fn(usize) -> bool) -> f32 {
        let has_member = |&&text: &&usize| self.points_of(text).iter().any(|&point| is_member(point));
        texts.iter().filter(has_member).map(|&text| self.copies[text]).sum::<usize>() as f32
    }

    /// The sum, over the rows of some texts, of the probability that they have a code.
    pub(crate) fn expected_rows(&self, texts: &[usize], score: impl Fn(usize) -> f32) -> f32 {
        let of_text = |&text: &usize| {
            let scores = self.points_of(text).iter().map(|&point| score(point));
            f64::from(probability(scores)) * self.copies[text] as f64
        };
        texts.iter().map(of_text).sum::<f64>() as f32
    }
}
