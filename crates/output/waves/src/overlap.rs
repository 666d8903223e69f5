//! Which rows of a wave equal one of the run's, cell for cell.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::ops::Range;

use whyclust_corpus::{Table, is_date};

use crate::compare::SharedColumn;
use crate::plan::Earlier;

/// All that shows where a wave overlaps its run.
#[derive(Clone, Copy)]
pub(crate) struct Evidence<'a> {
    pub wave: &'a Table,
    /// The shared columns to compare.
    pub columns: &'a [&'a SharedColumn<'a>],
    /// Those with ids or times.
    pub telling: &'a [&'a SharedColumn<'a>],
    /// The run's row for each row of the wave that is known to have one.
    pub same_rows: &'a [Option<usize>],
}

impl Evidence<'_> {
    /// For each row of the wave, the run's row that equals it.
    ///
    /// Rows that have an id or a time are the same if all their shared cells are. Without either, equal answers are two
    /// answers, unless they stand between rows that the run has, or the wave as a whole is one of the run's.
    pub fn equal_rows(self, earlier: &Earlier) -> Vec<Option<usize>> {
        let later = || earlier.columns.later_waves.iter().map(|first| first.0);
        let starts = [0].into_iter().chain(later());
        // An earlier wave is compared only in the columns that it had.
        let mut waves_by_columns = BTreeMap::<Vec<usize>, Vec<Range<usize>>>::new();
        for (start, end) in starts.zip(later().chain([earlier.table.rows.len()])) {
            let was_there = |&column: &usize| {
                self.columns[column].old_cells[start..end].iter().any(|cell| !cell.is_empty())
            };
            let columns = (0..self.columns.len()).filter(was_there).collect();
            waves_by_columns.entry(columns).or_default().push(start..end);
        }
        let mut equal_rows = vec![None; self.rows().len()];
        for (columns, old_waves) in waves_by_columns {
            let columns: Vec<&SharedColumn> =
                columns.into_iter().map(|column| self.columns[column]).collect();
            let in_waves = Evidence { columns: &columns, ..self }.equal_rows_in(&old_waves);
            for (equal, in_waves) in equal_rows.iter_mut().zip(in_waves) {
                *equal = equal.or(in_waves);
            }
        }
        equal_rows
    }

    fn rows(&self) -> Range<usize> {
        0..self.wave.rows.len()
    }

    /// A row's ids and times.
    fn telling_cells(&self, row: usize) -> impl Iterator<Item = &str> {
        let columns =
            self.columns.iter().filter(|column| self.telling.iter().any(|other| other.new == column.new));
        columns
            .map(move |column| self.wave.rows[row].cells[column.new].trim())
            .filter(|cell| !cell.is_empty())
    }

    /// The equal rows within some of the run's waves.
    fn equal_rows_in(&self, old_waves: &[Range<usize>]) -> Vec<Option<usize>> {
        for rows in old_waves {
            if rows.len() == self.rows().len() && !self.columns.is_empty() {
                let paired = self.paired(std::slice::from_ref(rows), |_| true);
                if paired.iter().all(Option::is_some) {
                    return paired;
                }
            }
        }
        let is_identified =
            |row: usize| self.same_rows[row].is_some() || self.telling_cells(row).next().is_some();
        let surely_equal = self.paired(old_waves, is_identified);
        let is_known = |row: usize| self.same_rows[row].is_some() || surely_equal[row].is_some();
        // Many people give the same rating on the same day, so rows with no more than that prove no overlap.
        let is_proof = |row: usize| {
            self.wave.rows[row].text.is_ok()
                || self.telling_cells(row).any(|cell| !is_date(cell) || cell.contains(':'))
        };
        if !self.rows().any(|row| is_known(row) && is_proof(row)) {
            return vec![None; self.rows().len()];
        }
        let identified: Vec<usize> = self.rows().filter(|&row| is_identified(row)).collect();
        let lies_in_overlap = |row: usize| {
            let next = identified.partition_point(|&other| other < row);
            identified[next.saturating_sub(1)..identified.len().min(next + 1)].iter().copied().all(is_known)
        };
        self.paired(old_waves, |row| is_identified(row) || lies_in_overlap(row))
    }

    /// Gives each of the wave's rows that `may_repeat` the first of some old rows that equals it and is not yet taken.
    fn paired(&self, old_waves: &[Range<usize>], may_repeat: impl Fn(usize) -> bool) -> Vec<Option<usize>> {
        let mut unmatched = HashMap::<Vec<&str>, VecDeque<usize>>::new();
        for row in old_waves.iter().cloned().flatten() {
            let cells = self.columns.iter().map(|column| &*column.old_cells[row]).collect();
            unmatched.entry(cells).or_default().push_back(row);
        }
        let mut paired = vec![None; self.rows().len()];
        for row in self.rows().filter(|&row| may_repeat(row)) {
            let cells: Vec<&str> = self.columns.iter().map(|column| &*column.new_cells[row]).collect();
            paired[row] = unmatched.get_mut(&cells).and_then(VecDeque::pop_front);
        }
        paired
    }
}
