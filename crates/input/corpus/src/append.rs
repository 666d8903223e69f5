//! Adding one table's rows to another, and taking them away again.

use crate::error::Result;
use crate::limits::{Budget, check_rows};
use crate::lookup::Heading;
use crate::row::Row;
use crate::table::Table;
use crate::types::{Kind, Run};

impl Table {
    /// For each column of another table, the one of this table that has its name. Its one text column stands for this one's,
    /// whatever it is called.
    pub fn matches(&self, other: &Self) -> Vec<Option<usize>> {
        let plain = |name: &str| name.split_whitespace().collect::<String>().to_lowercase();
        let mut found: Vec<Option<usize>> = Vec::new();
        for name in &other.columns {
            let same = |is_same: &dyn Fn(&String) -> bool| {
                (0..self.columns.len()).find(|&at| is_same(&self.columns[at]) && !found.contains(&Some(at)))
            };
            found.push(
                same(&|own| own == name)
                    .or_else(|| same(&|own| plain(own) == plain(name) && !other.columns.contains(own))),
            );
        }
        let place = |table: &Self| {
            if let [name] = &table.text_columns[..] {
                table.columns.iter().position(|own| own == name)
            } else {
                None
            }
        };
        if let Some((own, theirs)) = place(self)
            .zip(place(other))
            .filter(|&(own, theirs)| found[theirs].is_none() && !found.contains(&Some(own)))
        {
            found[theirs] = Some(own);
        }
        found
    }

    /// Appends these rows of another table. Its columns that this one lacks come after the others.
    pub fn append(&mut self, other: &Self, rows: &[usize]) -> Result<()> {
        let (first, mut places) = (self.rows.len(), Vec::new());
        check_rows(first + rows.len())?;
        for (name, found) in other.columns.iter().zip(self.matches(other)) {
            places.push(found.unwrap_or(self.columns.len()));
            if found.is_none() {
                self.headings.extend((!self.headings.is_empty()).then(Heading::default));
                self.columns.push(name.clone());
            }
        }
        let width = self.columns.len();
        Budget::default().spend((first + rows.len()) * width, 0)?;
        self.rows.iter_mut().for_each(|row| row.cells.resize(width, String::new()));
        for Row { cells: own, text } in rows.iter().map(|&row| &other.rows[row]) {
            let mut cells = vec![String::new(); width];
            places.iter().zip(own).for_each(|(&place, cell)| cells[place].clone_from(cell));
            self.rows.push(Row { cells, text: text.clone() });
        }

        let (formats, types) = (self.types.formats.len(), &mut self.types);
        types.formats.extend(other.types.formats.iter().cloned().chain([String::new()]));
        types.columns.resize(width, Vec::new());
        let text = Run { row: first, kind: Kind::Text, format: types.formats.len() - 1 };
        types.columns.iter_mut().filter(|runs| !runs.is_empty()).for_each(|runs| runs.push(text));
        for (runs, &place) in other.types.columns.iter().zip(&places) {
            let moved = |run: &Run| Run {
                row: first + rows.partition_point(|&row| row < run.row),
                format: formats + run.format,
                ..*run
            };
            types.columns[place].extend(runs.iter().map(moved));
        }
        Ok(())
    }

    /// Keeps only the first so many rows and columns.
    pub fn truncate(&mut self, rows: usize, columns: usize) {
        self.rows.truncate(rows);
        self.rows.iter_mut().for_each(|row| row.cells.truncate(columns));
        self.columns.truncate(columns);
        self.headings.truncate(columns);
        self.types.columns.truncate(columns);
        self.types.columns.iter_mut().for_each(|runs| runs.retain(|run| run.row < rows));
    }
}
