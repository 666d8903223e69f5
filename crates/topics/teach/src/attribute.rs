//! Which clause of a coded row stands for which of its codes.

use ndarray::{Array1, Array2, ArrayView2, Axis, s};
use whyclust_regression::{inverse, product};

use crate::kernel::kernel;
use crate::lesson::{Coded, Lesson, points_of};

const RIDGE: f32 = 0.3;
/// What a hint counts for, beside what the other coded rows show.
const HINT_WEIGHT: f32 = 0.7;
/// Besides the best clause for a code, it gets those that score so many standard deviations above the mean.
const CLEAR_SCORE: f32 = 1.5;
/// Added to the score of a clause for the class that it has already. It outweighs all other evidence.
const PRIOR_BONUS: f32 = 100.0;
/// The coded rows that the regression is fitted to.
const MOST_ROWS: usize = 400;

/// One clause of a row, and one of the row's codes that it might stand for.
struct Pairing {
    /// A position in [`Coded::points`].
    clause: usize,
    code: usize,
    score: f32,
}

impl Lesson<'_> {
    /// For each point of each row, its code if it has one.
    pub(crate) fn attribute(&self, rows: &[&Coded]) -> Vec<Vec<Option<usize>>> {
        if rows.iter().all(|row| row.points.len() <= 1) {
            return rows.iter().map(|row| vec![row.codes.first().copied(); row.points.len()]).collect();
        }
        // The anchors show how an ordinary point scores.
        let points: Vec<usize> = points_of(rows).chain(self.anchors()).collect();
        let mut scores = standardized(self.regress(&rows[..rows.len().min(MOST_ROWS)], &points));
        if let Some(hint) = self.hint {
            let hints =
                Array2::from_shape_fn(scores.dim(), |(position, class)| hint(points[position], class));
            scores += &(standardized(hints) * HINT_WEIGHT);
        }
        let scores = standardized(scores);

        let mut codes = Vec::with_capacity(rows.len());
        let mut start = 0;
        for row in rows {
            let end = start + row.points.len();
            codes.push(self.match_codes(row, scores.slice(s![start..end, ..])));
            start = end;
        }
        codes
    }

    /// The code of each point of one row, given the points' `scores` for every class.
    fn match_codes(&self, row: &Coded, scores: ArrayView2<f32>) -> Vec<Option<usize>> {
        let mut pairings = Vec::new();
        for (clause, &point) in row.points.iter().enumerate() {
            for &code in &row.codes {
                let bonus = if self.prior[point] == Some(code) { PRIOR_BONUS } else { 0.0 };
                pairings.push(Pairing { clause, code, score: scores[[clause, code]] + bonus });
            }
        }
        pairings.sort_by(|a, b| b.score.total_cmp(&a.score));

        // Each code takes its best free clause. Then the other clauses take a code that clearly suits them.
        let mut codes = vec![None; row.points.len()];
        for pairing in &pairings {
            if codes[pairing.clause].is_none() && !codes.contains(&Some(pairing.code)) {
                codes[pairing.clause] = Some(pairing.code);
            }
        }
        for pairing in &pairings {
            if codes[pairing.clause].is_none() && pairing.score > CLEAR_SCORE {
                codes[pairing.clause] = Some(pairing.code);
            }
        }
        codes
    }

    /// What each of `points` adds to a row's having each code. The rows' own points come first among them.
    ///
    /// This is kernel ridge regression on rows, where a row is the sum of its centred points over the root of their number.
    fn regress(&self, rows: &[&Coded], points: &[usize]) -> Array2<f32> {
        let mut to_rows = Array2::zeros((points.len(), rows.len()));
        for (mut column, row) in to_rows.columns_mut().into_iter().zip(rows) {
            let summed = kernel(self.places, points, &row.points).sum_axis(Axis(1));
            column.assign(&(summed / divisor(row)));
        }
        let coded_points = points_of(rows).count().max(1);
        let mean = to_rows.slice(s![..coded_points, ..]).sum_axis(Axis(0)) / coded_points as f32;
        to_rows -= &mean;

        let mut gram = Array2::zeros((rows.len(), rows.len()));
        let mut start = 0;
        for (mut gram_row, row) in gram.outer_iter_mut().zip(rows) {
            let end = start + row.points.len();
            let summed = to_rows.slice(s![start..end, ..]).sum_axis(Axis(0));
            gram_row.assign(&(summed / divisor(row)));
            start = end;
        }
        // Centring one side has made it lopsided; centring the other restores the symmetry.
        let roots: Array1<f32> = rows.iter().map(|row| (row.points.len() as f32).sqrt()).collect();
        let shift = gram.dot(&roots) / coded_points as f32;
        gram -= &(shift.insert_axis(Axis(1)) * &roots);
        gram.diag_mut().mapv_inplace(|diagonal| diagonal + RIDGE);

        let has_code = Array2::from_shape_fn((rows.len(), self.standings.len()), |(row, class)| {
            f32::from(rows[row].codes.contains(&class))
        });
        let targets = &has_code - &(has_code.sum_axis(Axis(0)) / rows.len() as f32);
        let mut weights = product(inverse(gram.view()).view(), targets.view());
        let mean_weight = roots.dot(&weights) / coded_points as f32;
        weights -= &(roots.insert_axis(Axis(1)) * mean_weight);
        product(to_rows.view(), weights.view())
    }
}

/// What the sum of a row's points is divided by.
fn divisor(row: &Coded) -> f32 {
    (row.points.len().max(1) as f32).sqrt()
}

/// Each column as z-scores. A constant column becomes 0.
fn standardized(mut scores: Array2<f32>) -> Array2<f32> {
    for mut column in scores.columns_mut() {
        let mean = column.mean().unwrap_or(0.0);
        let deviation = column.std(0.0);
        column.mapv_inplace(|score| if deviation > 1e-5 { (score - mean) / deviation } else { 0.0 });
    }
    scores
}
