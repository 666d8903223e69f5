//! Emptying rows for good.

use std::collections::BTreeSet;

use whyclust::{Row, Text};
use whyclust_corpus::{Boxes, NoText, Row as InputRow};

use crate::input::Input;

/// What a row holds, or held before a wave updated it.
#[derive(Debug, Clone, Copy)]
pub struct Held<'a> {
    /// The row.
    pub row: Row,
    /// Its cells.
    pub cells: &'a [String],
    /// Its text, if it has one.
    pub text: Option<Text<'a>>,
}

impl<'a> Held<'a> {
    pub(crate) fn new(row: Row, contents: &'a InputRow, vector: Option<&'a [f32]>, boxes: &Boxes) -> Self {
        Self {
            row,
            cells: &contents.cells,
            text: contents.text.as_ref().ok().map(|text| Text {
                text,
                vector,
                asked: boxes.asked(&contents.cells),
            }),
        }
    }
}

impl Input {
    /// Every row, and then every earlier state of one.
    pub fn held(&self) -> impl Iterator<Item = Held<'_>> {
        let boxes = self.table.boxes(&self.questions);
        let present =
            Row::first(self.table.rows.len()).map(|row| (row, &self.table.rows[row.0], self.vector(row)));
        let former =
            self.replaced.iter().map(|replaced| (replaced.row, &replaced.former, replaced.vector.as_deref()));
        present.chain(former).map(move |(row, contents, vector)| Held::new(row, contents, vector, &boxes))
    }

    /// Empties some rows, and drops their earlier states. They stay in their places, so that no row gets another number.
    pub fn erase(&mut self, rows: &BTreeSet<Row>) {
        // These two say only where in the input a stacked row stood.
        let origin = self.table.stack.as_ref().map_or(0..0, |stack| stack.column..stack.column + 2);
        for &Row(row) in rows {
            let erased = &mut self.table.rows[row];
            erased.text = Err(NoText::Erased);
            for (column, cell) in erased.cells.iter_mut().enumerate() {
                if !origin.contains(&column) {
                    *cell = String::new();
                }
            }
            if let Some(days) = &mut self.days {
                days[row] = None;
            }
            if let Some(ratings) = &mut self.ratings {
                ratings.values[row] = None;
            }
            self.set_measures(Row(row), None, None);
            if let Some(vectors) = &mut self.vectors {
                vectors.row_mut(row).fill(0.0);
            }
        }
        self.replaced.retain(|replaced| !rows.contains(&replaced.row));
    }
}
