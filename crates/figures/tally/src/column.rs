//! A column that sorts rows into bins.

use std::ops::Range;

use whyclust_glossary::Row;

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Dates, as periods in their order.
    Date,
    /// Groups, such as products or sites.
    Group,
    /// Ratings, or bands of them.
    Rating,
    /// Whether the outcome came about.
    Outcome,
    /// The waves that the rows came in.
    Wave,
    /// True classes to score the topics against.
    Label,
}

/// A column, and the bin of each row.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Column {
    /// Its name.
    pub name: String,
    /// What it holds.
    pub role: Role,
    /// What a bin is: `day`, `week`, `month`, `quarter`, `year` or `group`.
    pub unit: &'static str,
    /// The names of its bins, in order.
    pub bins: Vec<String>,
    /// So many bins are real groups or periods. Those of blank cells and stray dates follow them.
    pub regular: usize,
    /// The bin of each row.
    pub of_row: Vec<usize>,
}

impl Column {
    /// A column with no blank cells.
    pub fn new(name: &str, role: Role, bins: Vec<String>, of_row: Vec<usize>) -> Self {
        Self { name: name.into(), role, unit: "group", regular: bins.len(), bins, of_row }
    }

    /// The bin of a row.
    pub fn bin(&self, row: Row) -> usize {
        self.of_row[row.0]
    }

    /// The same, unless its cell is blank or a stray date.
    pub fn regular_bin(&self, row: Row) -> Option<usize> {
        Some(self.bin(row)).filter(|&bin| bin < self.regular)
    }

    /// Whether its bins follow each other in time.
    pub fn is_time(&self) -> bool {
        matches!(self.role, Role::Date | Role::Wave)
    }

    /// The bins that a group or a period is set against. A row with a blank group is one of "the rest", but a row without
    /// a date is neither before a period nor after it.
    pub fn base(&self) -> Range<usize> {
        if self.is_time() { 0..self.regular } else { 0..self.bins.len() }
    }
}
