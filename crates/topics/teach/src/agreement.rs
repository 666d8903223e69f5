//! How well a lesson would have guessed its own codes.

use crate::lesson::{Coded, Lesson, points_of};

const FOLDS: usize = 5;

/// How one class's coded rows fare when each is judged by a lesson without it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Agreement {
    /// Rows with the code.
    pub coded: usize,
    /// Rows that are given it.
    pub found: usize,
    /// Rows with both.
    pub both: usize,
}

impl Agreement {
    /// The F1 score, from 0 to 1.
    pub fn score(&self) -> f64 {
        2.0 * self.both as f64 / (self.coded + self.found).max(1) as f64
    }
}

impl Lesson<'_> {
    /// For each class, the agreement in five folds of the rows.
    pub fn agreement(&self, rows: &[Coded]) -> Vec<Agreement> {
        let mut agreements = vec![Agreement::default(); self.standings.len()];
        for fold in 0..FOLDS.min(rows.len()) {
            let mut held_out = Vec::new();
            let mut training = Vec::new();
            for (position, row) in rows.iter().enumerate() {
                if position % FOLDS == fold {
                    held_out.push(row);
                } else {
                    training.push(row);
                }
            }
            let points: Vec<usize> = points_of(&held_out).collect();
            let guesses = self.judge(&training, &points).classes;
            let mut start = 0;
            for row in held_out {
                let end = start + row.points.len();
                count_row(&mut agreements, &row.codes, &guesses[start..end]);
                start = end;
            }
        }
        agreements
    }
}

/// Counts one row, which has some `codes`, and whose points were given `guesses`.
fn count_row(agreements: &mut [Agreement], codes: &[usize], guesses: &[Option<usize>]) {
    for (class, agreement) in agreements.iter_mut().enumerate() {
        let is_coded = codes.contains(&class);
        let is_guessed = guesses.contains(&Some(class));
        agreement.coded += usize::from(is_coded);
        agreement.found += usize::from(is_guessed);
        agreement.both += usize::from(is_coded && is_guessed);
    }
}
