//! Adding one table's rows to another, and taking them away again.

use crate::error::Result;
use crate::limits::{Budget, check_rows};
use crate::lookup::Heading;
use crate::row::Row;
use crate::table::Table;
use crate::types::{Kind, Run, Types};

impl Table {
    /// For each column of another table, the one of this table that has its name. Its one text column stands for this one's,
    /// whatever it is called.
    pub fn matches(&self, other: &Self) -> Vec<Option<usize>> {
        let plain = |name: &str| name.split_whitespace().collect::<String>().to_lowercase();
        let mut matches: Vec<Option<usize>> = Vec::new();
        for name in &other.columns {
            let unmatched = || (0..self.columns.len()).filter(|&column| !matches.contains(&Some(column)));
            // Case and spaces may differ, unless the other table has a column of exactly that name as well.
            let is_similar = |ours: &String| plain(ours) == plain(name) && !other.columns.contains(ours);
            let exact = unmatched().find(|&column| self.columns[column] == *name);
            let matched = exact.or_else(|| unmatched().find(|&column| is_similar(&self.columns[column])));
            matches.push(matched);
        }
        if let (Some(ours), Some(theirs)) = (self.only_text_column(), other.only_text_column())
            && matches[theirs].is_none()
            && !matches.contains(&Some(ours))
        {
            matches[theirs] = Some(ours);
        }
        matches
    }

    /// The text column, unless the text is made of several.
    fn only_text_column(&self) -> Option<usize> {
        let [name] = &self.text_columns[..] else { return None };
        self.columns.iter().position(|column| column == name)
    }

    /// Appends these rows of another table. Its columns that this one lacks come after the others.
    pub fn append(&mut self, other: &Self, rows: &[usize]) -> Result<()> {
        let first_new_row = self.rows.len();
        let row_count = first_new_row + rows.len();
        check_rows(row_count)?;
        let targets = self.add_columns_of(other);
        let width = self.columns.len();
        Budget::default().spend(row_count * width, 0)?;

        for row in &mut self.rows {
            row.cells.resize(width, String::new());
        }
        for &row in rows {
            let source = &other.rows[row];
            let mut cells = vec![String::new(); width];
            for (&target, cell) in targets.iter().zip(&source.cells) {
                cells[target].clone_from(cell);
            }
            self.rows.push(Row { cells, text: source.text.clone() });
        }
        self.append_types(&other.types, rows, &targets, first_new_row);
        Ok(())
    }

    /// Adds the columns of another table that this one lacks, and gives the column that each of its columns goes to.
    fn add_columns_of(&mut self, other: &Self) -> Vec<usize> {
        let mut targets = Vec::new();
        for (name, matched) in other.columns.iter().zip(self.matches(other)) {
            if let Some(column) = matched {
                targets.push(column);
                continue;
            }
            targets.push(self.columns.len());
            self.columns.push(name.clone());
            if !self.headings.is_empty() {
                self.headings.push(Heading::default());
            }
        }
        targets
    }

    /// Adds the types of these rows of another table, which were appended from `first_new_row` on.
    fn append_types(&mut self, other: &Types, rows: &[usize], targets: &[usize], first_new_row: usize) {
        let Types { formats, columns } = &mut self.types;
        let first_new_format = formats.len();
        formats.extend_from_slice(&other.formats);
        let general_format = formats.len();
        formats.push(String::new());

        // The runs so far must not go on into the new rows.
        columns.resize(self.columns.len(), Vec::new());
        for runs in columns.iter_mut().filter(|runs| !runs.is_empty()) {
            runs.push(Run { row: first_new_row, kind: Kind::Text, format: general_format });
        }
        for (runs, &target) in other.columns.iter().zip(targets) {
            for run in runs {
                let rows_before = rows.partition_point(|&row| row < run.row);
                let format = first_new_format + run.format;
                columns[target].push(Run { row: first_new_row + rows_before, kind: run.kind, format });
            }
        }
    }

    /// Keeps only the first so many rows and columns.
    pub fn truncate(&mut self, rows: usize, columns: usize) {
        self.rows.truncate(rows);
        for row in &mut self.rows {
            row.cells.truncate(columns);
        }
        self.columns.truncate(columns);
        self.headings.truncate(columns);
        self.types.columns.truncate(columns);
        for runs in &mut self.types.columns {
            runs.retain(|run| run.row < rows);
        }
    }
}
