//! The first rows of an input, for a user who has yet to choose its columns.

use crate::choose;
use crate::error::{Error, Result};
use crate::note::Notes;
use crate::options::Options;
use crate::raw_table::RawTable;
use crate::reader::Reader;
use crate::record::Context;
use crate::source::Source;
use crate::table::{Table, collect};

/// The first rows of an input.
#[derive(Debug)]
pub struct Preview {
    /// The columns and the first rows. If there is a `problem`, it has no text column and no row has a text.
    pub table: Table,
    /// The names of the input's columns that could be the text.
    pub candidates: Vec<String>,
    /// Why no text column was chosen, if none was.
    pub problem: Option<Error>,
}

/// Reads at most `rows` rows, as [`read`](crate::read) would, even if the text column is unclear.
pub fn preview(source: &Source, options: &Options, rows: usize) -> Result<Preview> {
    let context = Context { options: options.clone(), notes: Notes::default() };
    let raw = RawTable::open(source, &context)?;
    let candidates = choose::candidates(&raw, options);
    let candidates = candidates.into_iter().map(|column| raw.columns.names[column].clone()).collect();
    let (chosen, problem) = match choose::text(&raw, &context) {
        Ok(chosen) => (chosen, None),
        Err(problem) => (Vec::new(), Some(problem)),
    };
    let table = collect(Reader::new(raw, chosen, context), Some(rows), options)?;
    Ok(Preview { table, candidates, problem })
}
