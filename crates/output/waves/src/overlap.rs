//! Which rows of a wave equal one of the run's, cell for cell.

use std::collections::{BTreeMap, HashMap};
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
    /// The rows of the wave that the run lacks, rising.
    ///
    /// Rows that have an id or a time are the same if all their shared cells are. Without either, equal answers are two
    /// answers, unless they stand between rows that the run has, or the wave as a whole is one of the run's.
    pub fn unseen(self, earlier: &Earlier) -> Vec<usize> {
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
        let mut rows: Vec<usize> = self.rows().collect();
        for (columns, old_waves) in waves_by_columns {
            let columns: Vec<&SharedColumn> =
                columns.into_iter().map(|column| self.columns[column]).collect();
            let left = Evidence { columns: &columns, ..self }.unseen_by(&old_waves);
            rows.retain(|row| left.binary_search(row).is_ok());
        }
        rows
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

    /// The rows that these of the run's waves lack.
    fn unseen_by(&self, old_waves: &[Range<usize>]) -> Vec<usize> {
        let is_this_wave = |rows: &Range<usize>| {
            rows.len() == self.rows().len()
                && !self.columns.is_empty()
                && self.left_by(std::slice::from_ref(rows), |_| true).is_empty()
        };
        if old_waves.iter().any(is_this_wave) {
            return Vec::new();
        }
        let is_identified =
            |row: usize| self.same_rows[row].is_some() || self.telling_cells(row).next().is_some();
        let surely_new = self.left_by(old_waves, is_identified);
        let is_known = |row: usize| self.same_rows[row].is_some() || surely_new.binary_search(&row).is_err();
        // Many people give the same rating on the same day, so rows with no more than that prove no overlap.
        let is_proof = |row: usize| {
            self.wave.rows[row].text.is_ok()
                || self.telling_cells(row).any(|cell| !is_date(cell) || cell.contains(':'))
        };
        if !self.rows().any(|row| is_known(row) && is_proof(row)) {
            return self.rows().collect();
        }
        let identified: Vec<usize> = self.rows().filter(|&row| is_identified(row)).collect();
        let lies_in_overlap = |row: usize| {
            let next = identified.partition_point(|&other| other < row);
            identified[next.saturating_sub(1)..identified.len().min(next + 1)].iter().copied().all(is_known)
        };
        self.left_by(old_waves, |row| is_identified(row) || lies_in_overlap(row))
    }

    /// The wave's rows that are left when each of some old rows has taken away one that equals it and `may_repeat`.
    fn left_by(&self, old_waves: &[Range<usize>], may_repeat: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut unmatched = HashMap::<Vec<&str>, usize>::new();
        for row in old_waves.iter().cloned().flatten() {
            let cells = self.columns.iter().map(|column| &*column.old_cells[row]).collect();
            *unmatched.entry(cells).or_default() += 1;
        }
        let mut left = Vec::new();
        for row in self.rows() {
            let cells: Vec<&str> = self.columns.iter().map(|column| &*column.new_cells[row]).collect();
            match unmatched.get_mut(&cells) {
                Some(count) if *count > 0 && may_repeat(row) => *count -= 1,
                _ => left.push(row),
            }
        }
        left
    }
}
