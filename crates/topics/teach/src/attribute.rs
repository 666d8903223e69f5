//! Which clause of a coded row stands for which of its codes.

use ndarray::{Array2, Axis};
use whyclust_regression::{inverse, product};

use crate::kernel::kernel;
use crate::lesson::{Coded, Lesson};

const RIDGE: f32 = 0.3;
/// What a hint counts for, beside what the other coded rows show.
const HINT: f32 = 0.7;
/// Besides the best clause for a code, it gets those that score so many deviations above the usual.
const CLEAR: f32 = 1.5;
/// The coded rows that the regression is fitted to.
const MOST_ROWS: usize = 400;

fn standardized(mut scores: Array2<f32>) -> Array2<f32> {
    for mut column in scores.columns_mut() {
        let (mean, deviation) = (column.mean().unwrap_or(0.0), column.std(0.0));
        column.mapv_inplace(|score| if deviation > 1e-5 { (score - mean) / deviation } else { 0.0 });
    }
    scores
}

impl Lesson<'_> {
    /// For each point of each row, its code if it has one.
    pub(crate) fn attribute(&self, rows: &[&Coded]) -> Vec<Vec<Option<usize>>> {
        if rows.iter().all(|row| row.points.len() <= 1) {
            return rows
                .iter()
                .map(|row| row.points.iter().map(|_| row.codes.first().copied()).collect())
                .collect();
        }
        let own = rows.iter().flat_map(|row| row.points.iter().copied());
        let points: Vec<usize> = own.chain(self.anchors()).collect();
        let mut scores = standardized(self.regress(&rows[..rows.len().min(MOST_ROWS)], &points));
        if let Some(hint) = self.hint {
            scores +=
                &(standardized(Array2::from_shape_fn(scores.dim(), |(at, class)| hint(points[at], class)))
                    * HINT);
        }
        let (scores, mut first) = (standardized(scores), 0);
        let assign = |Coded { points, codes }: &Coded| {
            let start = std::mem::replace(&mut first, 0);
            first = start + points.len();
            let score = |&(at, code): &(usize, usize)| {
                scores[[start + at, code]] + if self.prior[points[at]] == Some(code) { 100.0 } else { 0.0 }
            };
            let mut pairs: Vec<(usize, usize)> =
                (0..points.len()).flat_map(|at| codes.iter().map(move |&code| (at, code))).collect();
            pairs.sort_by(|a, b| score(b).total_cmp(&score(a)));
            let mut found = vec![None; points.len()];
            for &(at, code) in &pairs {
                if found[at].is_none() && !found.contains(&Some(code)) {
                    found[at] = Some(code);
                }
            }
            pairs
                .iter()
                .filter(|pair| score(pair) > CLEAR)
                .for_each(|&(at, code)| _ = found[at].get_or_insert(code));
            found
        };
        rows.iter().copied().map(assign).collect()
    }

    /// What each of `points` adds to a row's having each code. The rows' own points come first among them.
    fn regress(&self, rows: &[&Coded], points: &[usize]) -> Array2<f32> {
        let mut to_rows = Array2::zeros((points.len(), rows.len()));
        for (mut column, row) in to_rows.columns_mut().into_iter().zip(rows) {
            column.assign(
                &(kernel(self.places, points, &row.points).sum_axis(Axis(1))
                    / (row.points.len().max(1) as f32).sqrt()),
            );
        }
        let count = rows.iter().map(|row| row.points.len()).sum::<usize>().max(1);
        let usual = to_rows.slice(ndarray::s![..count, ..]).sum_axis(Axis(0)) / count as f32;
        to_rows -= &usual;
        let (mut gram, mut first) = (Array2::zeros((rows.len(), rows.len())), 0);
        for (mut line, Coded { points, .. }) in gram.outer_iter_mut().zip(rows) {
            line.assign(
                &(to_rows.slice(ndarray::s![first..first + points.len(), ..]).sum_axis(Axis(0))
                    / (points.len().max(1) as f32).sqrt()),
            );
            first += points.len();
        }
        // Centring one side has made it lopsided; centring the other restores the symmetry.
        let roots = ndarray::Array1::from_iter(rows.iter().map(|row| (row.points.len() as f32).sqrt()));
        let shift = gram.dot(&roots) / count as f32;
        gram -= &(shift.insert_axis(Axis(1)) * &roots);
        gram.diag_mut().mapv_inplace(|own| own + RIDGE);
        let has = Array2::from_shape_fn((rows.len(), self.standings.len()), |(row, class)| {
            f32::from(rows[row].codes.contains(&class))
        });
        let mut weights = product(
            inverse(gram.view()).view(),
            (&has - &(has.sum_axis(Axis(0)) / rows.len() as f32)).view(),
        );
        weights -= &(roots.view().insert_axis(Axis(1)).to_owned() * (roots.dot(&weights) / count as f32));
        product(to_rows.view(), weights.view())
    }
}
