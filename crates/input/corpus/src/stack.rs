//! Each answer box as a row of its own.

use std::mem::take;

use serde::{Deserialize, Serialize};

use crate::columns::Columns;
use crate::record::Record;
use crate::types::{Kind, Look};

/// How a table was stacked. Each row of the input gave one row for each box, filled or not, in order.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stack {
    /// The names of the input's columns that were stacked.
    pub boxes: Vec<String>,
    /// The index of the column `source_row`. The column `source_column` and the text follow it.
    pub column: usize,
}

impl Stack {
    /// The input's data row, from 0, and the name of the box that a stacked row with these cells came from.
    pub fn origin<'a>(&self, cells: &'a [String]) -> Option<(usize, &'a str)> {
        Some((cells.get(self.column)?.parse().ok()?, cells.get(self.column + 1)?))
    }
}

pub(crate) struct Stacker {
    pub stack: Stack,
    boxes: Vec<usize>,
    /// The names of the three columns that stand for the boxes.
    pub names: [String; 3],
}

impl Stacker {
    pub fn new(columns: &mut Columns, mut boxes: Vec<usize>) -> Self {
        let mut is_box = vec![false; columns.names.len()];
        boxes.retain(|&column| !std::mem::replace(&mut is_box[column], true));
        let names = ["source_row", "source_column", "text"].map(|name| {
            let mut name = name.to_owned();
            let others = || columns.names.iter().zip(&is_box).filter(|(_, is_box)| !**is_box);
            while others().any(|(other, _)| other.eq_ignore_ascii_case(&name)) {
                name.insert_str(0, "whyclust_");
            }
            name
        });
        names.iter().for_each(|name| columns.reserve(name));
        let named = boxes.iter().map(|&column| columns.names[column].clone()).collect();
        Self { stack: Stack { boxes: named, column: is_box.len() - boxes.len() }, boxes, names }
    }

    /// What there is for each column of the input, without the boxes and with these three.
    pub fn lay_out<T>(&self, all: Vec<T>, added: [T; 3]) -> Vec<T> {
        let mut all: Vec<Option<T>> = all.into_iter().map(Some).collect();
        self.boxes.iter().for_each(|&column| all[column] = None);
        let mut kept: Vec<T> = all.into_iter().flatten().collect();
        kept.splice(self.stack.column..self.stack.column, added);
        kept
    }

    /// The rows that row number `row` gives. They are made one at a time, since each repeats the other cells.
    pub fn split(&self, row: usize, mut record: Record) -> impl Iterator<Item = Record> + Send + use<> {
        record.looks.resize(record.cells.len(), None);
        let taken = |&column: &usize| (take(&mut record.cells[column]), take(&mut record.looks[column]));
        let answers: Vec<_> = self.boxes.iter().map(taken).zip(self.stack.boxes.clone()).collect();
        let cells = self.lay_out(record.cells, [row.to_string(), String::new(), String::new()]);
        let looks = self.lay_out(record.looks, [Some(Look(Kind::Number, None)), None, None]);
        let (column, is_notice) = (self.stack.column, record.is_notice);
        answers.into_iter().map(move |((answer, look), name)| {
            let mut record =
                Record { cells: cells.clone(), looks: looks.clone(), is_notice, ..Record::default() };
            record.put(column + 1, name, None);
            record.put(column + 2, answer, look);
            record
        })
    }
}
