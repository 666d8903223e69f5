//! Which rows of a wave equal one of the run's, cell for cell.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::compare::SharedColumn;
use crate::plan::Earlier;

/// The rows of a wave of so many that the run lacks, rising. `telling` are the shared columns with ids or times.
///
/// Rows that have an id or a time are the same if all their shared cells are. Without either, equal answers are two
/// answers, unless they stand between rows that the run has, or the wave as a whole is one of the run's.
pub(crate) fn unseen(
    earlier: &Earlier,
    new_rows: usize,
    shared: &[SharedColumn],
    telling: &[&SharedColumn],
) -> Vec<usize> {
    let later = || earlier.columns.later_waves.iter().map(|first| first.0);
    let starts = [0].into_iter().chain(later());
    // An earlier wave is compared only in the columns that it had.
    let mut waves_by_columns = BTreeMap::<Vec<usize>, Vec<Range<usize>>>::new();
    for (start, end) in starts.zip(later().chain([earlier.table.rows.len()])) {
        let was_there =
            |&column: &usize| shared[column].old_cells[start..end].iter().any(|cell| !cell.is_empty());
        waves_by_columns.entry((0..shared.len()).filter(was_there).collect()).or_default().push(start..end);
    }
    let mut rows: Vec<usize> = (0..new_rows).collect();
    for (columns, old_waves) in waves_by_columns {
        let columns: Vec<&SharedColumn> = columns.into_iter().map(|column| &shared[column]).collect();
        let left = Overlap { columns, old_waves, new_rows }.unseen(telling);
        rows.retain(|row| left.binary_search(row).is_ok());
    }
    rows
}

/// Some of a run's waves and a further one, by the columns that they share.
struct Overlap<'a> {
    columns: Vec<&'a SharedColumn<'a>>,
    old_waves: Vec<Range<usize>>,
    new_rows: usize,
}

impl Overlap<'_> {
    fn unseen(&self, telling: &[&SharedColumn]) -> Vec<usize> {
        let is_this_wave = |rows: &Range<usize>| {
            rows.len() == self.new_rows
                && !self.columns.is_empty()
                && self.left_by(std::slice::from_ref(rows), |_| true).is_empty()
        };
        if self.old_waves.iter().any(is_this_wave) {
            return Vec::new();
        }
        let is_telling = |column: &&&SharedColumn| telling.iter().any(|other| other.new == column.new);
        let is_identified = |row: usize| {
            self.columns.iter().filter(is_telling).any(|column| !column.new_cells[row].is_empty())
        };
        let identified: Vec<usize> = (0..self.new_rows).filter(|&row| is_identified(row)).collect();
        if identified.is_empty() {
            return (0..self.new_rows).collect();
        }
        let surely_new = self.left_by(&self.old_waves, is_identified);
        let lies_in_overlap = |row: usize| {
            let next = identified.partition_point(|&other| other < row);
            let neighbours = &identified[next.saturating_sub(1)..identified.len().min(next + 1)];
            neighbours.iter().all(|neighbour| surely_new.binary_search(neighbour).is_err())
        };
        self.left_by(&self.old_waves, |row| is_identified(row) || lies_in_overlap(row))
    }

    /// The wave's rows that are left when each of some old rows has taken away one that equals it and `may_repeat`.
    fn left_by(&self, old_waves: &[Range<usize>], may_repeat: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut unmatched = HashMap::<Vec<&str>, usize>::new();
        for row in old_waves.iter().cloned().flatten() {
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
