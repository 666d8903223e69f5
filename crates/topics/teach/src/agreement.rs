//! How well a lesson would have guessed its own codes.

use crate::lesson::{Coded, Lesson};

const FOLDS: usize = 5;

impl Lesson<'_> {
    /// The class that each row is given by a lesson of the four fifths of the rows that it is not in.
    pub fn guesses(&self, rows: &[Coded]) -> Vec<Option<usize>> {
        let mut guesses = vec![None; rows.len()];
        for fold in 0..FOLDS.min(rows.len()) {
            let (held_out, others): (Vec<usize>, Vec<usize>) =
                (0..rows.len()).partition(|row| row % FOLDS == fold);
            let training: Vec<&Coded> = others.into_iter().map(|row| &rows[row]).collect();
            let points: Vec<usize> = held_out.iter().map(|&row| rows[row].point).collect();
            for (row, guess) in held_out.into_iter().zip(self.judge(&training, &points).classes) {
                guesses[row] = guess;
            }
        }
        guesses
    }

    /// The same for every point, where `fold_of` deals the points into so many folds.
    pub fn held_out(&self, rows: &[Coded], fold_of: &[usize], folds: usize) -> Vec<Option<usize>> {
        let mut classes = vec![None; fold_of.len()];
        for fold in 0..folds {
            let training: Vec<&Coded> = rows.iter().filter(|row| fold_of[row.point] != fold).collect();
            let points: Vec<usize> = (0..fold_of.len()).filter(|&point| fold_of[point] == fold).collect();
            for (&point, class) in points.iter().zip(self.judge(&training, &points).classes) {
                classes[point] = class;
            }
        }
        classes
    }
}
