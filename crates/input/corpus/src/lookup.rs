//! How a user names a column.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::inert::{listed, quoted};

/// What is known of a column besides its name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Heading {
    /// Its place in the input, from 1, counting the empty columns that were left out; 0 if it is not from there.
    pub position: usize,
    /// The question that it answers, if its name is a code or only a part of that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<String>,
    /// Other names that it answers to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// The input says that its cells were chosen from a list.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_closed: bool,
    /// The input says that its rows are weighted by it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_weight: bool,
    /// Each label that its cells may hold with the numeric code that it stands for, by rising code. Values that the
    /// input declares missing are left out. A value without a label is in the cells as its number.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub codes: Vec<(String, f64)>,
}

/// Names and headings, for looking columns up. Without headings, positions count the names.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    pub names: &'a [String],
    pub headings: &'a [Heading],
}

impl<'a> Lookup<'a> {
    pub fn plain(names: &'a [String]) -> Self {
        Self { names, headings: &[] }
    }

    fn position(self, column: usize) -> usize {
        self.headings.get(column).map_or(column + 1, |heading| heading.position)
    }

    /// The column with this name: as it is written, else in any letter case, else as a 1-based position. Failing
    /// that, all columns with this question or alias, whatever its case, spaces and punctuation.
    pub fn all_called(self, wanted: &str) -> Vec<usize> {
        if let Some(column) = self.by_name_or_position(wanted) {
            return vec![column];
        }
        let wanted = bare(wanted);
        if wanted.is_empty() {
            return Vec::new();
        }
        (0..self.names.len()).filter(|&column| self.answers_to(column, &wanted)).collect()
    }

    /// The columns that have this name as their header in the input. All but the first have their position added to
    /// their names. Letter case counts only if a header has that of `wanted`.
    pub fn with_header(self, wanted: &str) -> Vec<usize> {
        let header = |column: usize| {
            let name = &self.names[column];
            let header = name.strip_suffix(&format!(" ({})", self.position(column)));
            header.filter(|header| self.names.iter().any(|other| other == header)).unwrap_or(name)
        };
        let columns = 0..self.names.len();
        let exact: Vec<usize> = columns.clone().filter(|&column| header(column) == wanted).collect();
        if exact.is_empty() {
            columns.filter(|&column| is_same_name(header(column), wanted)).collect()
        } else {
            exact
        }
    }

    fn by_name_or_position(self, wanted: &str) -> Option<usize> {
        if let Some(column) = self.names.iter().position(|name| name == wanted) {
            return Some(column);
        }
        let lower = wanted.trim().to_lowercase();
        if let Some(column) = self.names.iter().position(|name| name.trim().to_lowercase() == lower) {
            return Some(column);
        }
        // Columns that are not from the input have the position 0.
        if lower == "0" {
            return None;
        }
        let position: usize = lower.parse().ok()?;
        (0..self.names.len()).find(|&column| self.position(column) == position)
    }

    /// Whether a column has a question or aliases, and one of those or its name has these [`bare`] letters.
    fn answers_to(self, column: usize, bare_wanted: &str) -> bool {
        let Some(Heading { question, aliases, .. }) = self.headings.get(column) else { return false };
        if question.is_none() && aliases.is_empty() {
            return false;
        }
        question.iter().chain(aliases).chain([&self.names[column]]).any(|name| bare(name) == bare_wanted)
    }

    /// The column that is called so, if exactly one is.
    pub fn get(self, wanted: &str) -> Option<usize> {
        match self.all_called(wanted)[..] {
            [column] => Some(column),
            _ => None,
        }
    }

    /// Like [`Self::get`], with an error that lists the columns to choose from.
    pub fn find(self, wanted: &str) -> Result<usize> {
        match self.all_called(wanted)[..] {
            [] => Err(Error::NoColumn { name: wanted.into(), columns: self.all() }),
            [column] => Ok(column),
            ref several => Err(Error::AmbiguousColumn {
                name: quoted(wanted),
                columns: listed(several.iter().map(|&column| self.shown(column))),
            }),
        }
    }

    /// A column's position, name and question, for a message.
    pub fn shown(self, column: usize) -> String {
        let name = &self.names[column];
        let mut shown = match self.position(column) {
            0 => quoted(name),
            position => format!("{position} {}", quoted(name)),
        };
        if let Some(Heading { question: Some(question), .. }) = self.headings.get(column)
            && !name.starts_with(question)
        {
            shown += &format!(" ({})", quoted(question));
        }
        shown
    }

    /// A list of the columns, for a message.
    pub fn all(self) -> String {
        listed((0..self.names.len()).map(|column| self.shown(column)))
    }
}

/// Whether two names differ at most in letter case and in the spaces around them.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}

/// A name without its case, spaces and punctuation.
fn bare(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
