//! Which rows of a wave equal one of the run's, cell for cell.

use std::collections::HashMap;
use std::ops::Range;

use whyclust::Row;

use crate::compare::SharedColumn;

/// A run's rows and a wave's, by the columns that they share.
pub(crate) struct Overlap<'a> {
    pub columns: &'a [SharedColumn<'a>],
    pub old_rows: usize,
    pub new_rows: usize,
    /// The first row of each of the run's waves after the first.
    pub later_waves: &'a [Row],
}

impl Overlap<'_> {
    /// The rows of the wave that the run lacks, rising. `telling` are the columns with ids or times.
    ///
    /// Rows that have an id or a time are the same if all their shared cells are. Without either, equal answers are two
    /// answers, unless they stand between rows that the run has, or the wave as a whole is one of the run's.
    pub fn unseen(&self, telling: &[&SharedColumn]) -> Vec<usize> {
        let is_this_wave =
            |rows: Range<usize>| rows.len() == self.new_rows && self.left_by(rows, |_| true).is_empty();
        if self.old_waves().any(is_this_wave) {
            return Vec::new();
        }
        let is_identified = |row: usize| telling.iter().any(|column| !column.new_cells[row].is_empty());
        let identified: Vec<usize> = (0..self.new_rows).filter(|&row| is_identified(row)).collect();
        if identified.is_empty() {
            return (0..self.new_rows).collect();
        }
        let surely_new = self.left_by(0..self.old_rows, is_identified);
        let lies_in_overlap = |row: usize| {
            let next = identified.partition_point(|&other| other < row);
            let neighbours = &identified[next.saturating_sub(1)..identified.len().min(next + 1)];
            neighbours.iter().all(|neighbour| surely_new.binary_search(neighbour).is_err())
        };
        self.left_by(0..self.old_rows, |row| is_identified(row) || lies_in_overlap(row))
    }

    /// The rows of each of the run's waves.
    fn old_waves(&self) -> impl Iterator<Item = Range<usize>> {
        let later = || self.later_waves.iter().map(|first| first.0);
        let starts = [0].into_iter().chain(later());
        starts.zip(later().chain([self.old_rows])).map(|(start, end)| start..end)
    }

    /// The wave's rows that are left when each of some old rows has taken away one that equals it and `may_repeat`.
    fn left_by(&self, old_rows: Range<usize>, may_repeat: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut unmatched = HashMap::<Vec<&str>, usize>::new();
        for row in old_rows {
            let cells = self.columns.iter().map(|column| &*column.old_cells[row]).collect();
            *unmatched.entry(cells).or_default() += 1;
        }
        let mut left = Vec::new();
        for row in 0..self.new_rows {
            let cells: Vec<&str> = self.columns.iter().map(|column| &*column.new_cells[row]).collect();
            match unmatched.get_mut(&cells) {
                Some(count) if *count > 0 && may_repeat(row) => *count -= 1,
                _ => left.push(row),
            }
        }
        left
    }
}
