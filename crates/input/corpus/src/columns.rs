//! The columns of a table, as its records bring them.

use std::collections::HashSet;

use crate::error::Result;
use crate::limits::check_columns;
use crate::lookup::{Heading, Lookup};

/// What a format says of a column. The name may be empty, or that of another column.
#[derive(Default)]
pub(crate) struct Label {
    pub name: String,
    pub heading: Heading,
}

impl From<&str> for Label {
    fn from(name: &str) -> Self {
        Self { name: name.into(), heading: Heading::default() }
    }
}

impl From<whyclust_survey::Column> for Label {
    fn from(column: whyclust_survey::Column) -> Self {
        let whyclust_survey::Column { name, question, aliases, is_closed } = column;
        Self { name, heading: Heading { question, aliases, is_closed, ..Heading::default() } }
    }
}

/// The columns found so far, with names that are unique and never empty.
///
/// A place in the records becomes a column once it has a name or a filled cell.
#[derive(Default)]
pub(crate) struct Columns {
    pub names: Vec<String>,
    pub headings: Vec<Heading>,
    taken_names: HashSet<String>,
    /// The column of each place in a record.
    places: Vec<Option<usize>>,
    /// The input's position for each place, where a format has already left out its empty columns.
    positions: Vec<usize>,
}

impl Columns {
    pub fn new(positions: Vec<usize>) -> Self {
        Self { positions, ..Self::default() }
    }

    pub fn lookup(&self) -> Lookup<'_> {
        Lookup { names: &self.names, headings: &self.headings }
    }

    /// The position in the input of a place in the records.
    pub fn position(&self, place: usize) -> usize {
        self.positions.get(place).copied().unwrap_or(place + 1)
    }

    /// Adds the next place, which is a column at once if it has a name or `is_used`.
    pub fn push(&mut self, label: Label, is_used: bool) -> Result<()> {
        let place = self.places.len();
        check_columns(place + 1)?;
        self.places.push(None);
        if is_used || !label.name.trim().is_empty() {
            self.open(place, label);
        }
        Ok(())
    }

    /// Makes a place a column.
    fn open(&mut self, place: usize, label: Label) {
        let position = self.position(place);
        let mut name = match label.name.trim() {
            "" => format!("column {position}"),
            name => name.to_owned(),
        };
        while !self.taken_names.insert(name.clone()) {
            name = format!("{name} ({position})");
        }
        self.places[place] = Some(self.names.len());
        self.names.push(name);
        self.headings.push(Heading { position, ..label.heading });
    }

    /// Keeps a name from any column that is still to come.
    pub fn reserve(&mut self, name: &str) {
        self.taken_names.insert(name.into());
    }

    /// Opens a column for each filled cell that has none.
    pub fn admit(&mut self, cells: &[String]) -> Result<()> {
        while self.places.len() < cells.len() {
            self.push(Label::default(), false)?;
        }
        for (place, cell) in cells.iter().enumerate() {
            if self.places[place].is_none() && !cell.trim().is_empty() {
                self.open(place, Label::default());
            }
        }
        Ok(())
    }

    /// What a record holds for each column, up to the last for which it holds anything.
    pub fn arrange<T: Default>(&self, cells: Vec<T>) -> Vec<T> {
        let is_in_order =
            self.places.iter().take(cells.len()).enumerate().all(|(place, &column)| column == Some(place));
        if is_in_order {
            return cells;
        }
        let mut arranged = Vec::new();
        for (cell, &column) in cells.into_iter().zip(&self.places) {
            let Some(column) = column else { continue };
            arranged.resize_with(arranged.len().max(column + 1), T::default);
            arranged[column] = cell;
        }
        arranged
    }
}
