//! How a user names a column.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::inert::{listed, quoted};

/// What is known of a column besides its name.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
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

    fn place(self, column: usize) -> usize {
        self.headings.get(column).map_or(column + 1, |heading| heading.position)
    }

    /// The column with this name: as it is written, else in any letter case, else as a 1-based position. Failing
    /// that, all columns with this question or alias, whatever its case, spaces and punctuation.
    pub fn all_called(self, wanted: &str) -> Vec<usize> {
        let (lower, columns) = (wanted.trim().to_lowercase(), 0..self.names.len());
        let named = (self.names.iter().position(|name| name == wanted))
            .or_else(|| self.names.iter().position(|name| name.trim().to_lowercase() == lower))
            .or_else(|| {
                columns.clone().find(|&column| lower != "0" && lower.parse() == Ok(self.place(column)))
            });
        if let Some(column) = named {
            return vec![column];
        }
        let bare = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let wanted = bare(wanted);
        let answers = |&column: &usize| {
            let heading = self.headings.get(column).filter(|h| h.question.is_some() || !h.aliases.is_empty());
            heading.is_some_and(|Heading { question, aliases, .. }| {
                question.iter().chain(aliases).chain([&self.names[column]]).any(|name| bare(name) == wanted)
            })
        };
        columns.filter(|column| !wanted.is_empty() && answers(column)).collect()
    }

    pub fn get(self, wanted: &str) -> Option<usize> {
        <[usize; 1]>::try_from(self.all_called(wanted)).ok().map(|[column]| column)
    }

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
        let (name, place) = (&self.names[column], self.place(column));
        let place = if place > 0 { format!("{place} ") } else { String::new() };
        match self.headings.get(column).and_then(|heading| heading.question.as_ref()) {
            Some(question) if !name.starts_with(question) => {
                format!("{place}{} ({})", quoted(name), quoted(question))
            }
            _ => format!("{place}{}", quoted(name)),
        }
    }

    pub fn all(self) -> String {
        listed((0..self.names.len()).map(|column| self.shown(column)))
    }
}
