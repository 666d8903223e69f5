//! Each answer box as a separate row.

use std::mem::take;

use serde::{Deserialize, Serialize};

use crate::columns::Columns;
use crate::record::{Cell, Record};
use crate::types::{CellType, Kind};

/// How a table was stacked. Each row of the input gave one row for each box, filled or not, in order.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stack {
    /// The names of the input's columns that were stacked.
    pub boxes: Vec<String>,
    /// The question of each, as the input words it. A saved table has none.
    #[serde(skip)]
    pub questions: Vec<String>,
    /// The index of the column `source_row`. The column `source_column` and the text follow it.
    pub column: usize,
}

impl Stack {
    /// The input's data row, from 0, and the name of the box that a stacked row with these cells came from.
    pub fn origin<'a>(&self, cells: &'a [String]) -> Option<(usize, &'a str)> {
        let source_row = cells.get(self.column)?.parse().ok()?;
        let source_column = cells.get(self.column + 1)?;
        Some((source_row, source_column))
    }
}

/// Makes one row of each answer box of a record.
pub(crate) struct Stacker {
    pub stack: Stack,
    boxes: Vec<usize>,
    /// The names of the three columns that stand for the boxes.
    pub names: [String; 3],
}

impl Stacker {
    /// A column that is given several times is one box.
    pub fn new(columns: &mut Columns, chosen: Vec<usize>) -> Self {
        let mut is_box = vec![false; columns.names.len()];
        let mut boxes = Vec::new();
        for column in chosen {
            if !is_box[column] {
                is_box[column] = true;
                boxes.push(column);
            }
        }
        let kept_columns = (0..is_box.len()).filter(|&column| !is_box[column]);
        let kept_names: Vec<&str> = kept_columns.map(|column| columns.names[column].as_str()).collect();
        let names = ["source_row", "source_column", "text"].map(|name| unused_name(name, &kept_names));
        let box_names = boxes.iter().map(|&column| columns.names[column].clone()).collect();
        let question_of = |&column: &usize| {
            columns.headings[column].question.as_ref().unwrap_or(&columns.names[column]).clone()
        };
        let questions = boxes.iter().map(question_of).collect();
        let stack = Stack { boxes: box_names, questions, column: kept_names.len() };
        for name in &names {
            columns.reserve(name);
        }
        Self { stack, boxes, names }
    }

    /// The column of a stacked row that holds the answer.
    pub fn text_column(&self) -> usize {
        self.stack.column + 2
    }

    /// Takes an item for each column of the input, drops those of the boxes, and adds these three.
    pub fn lay_out<T>(&self, items: Vec<T>, added: [T; 3]) -> Vec<T> {
        let mut items: Vec<Option<T>> = items.into_iter().map(Some).collect();
        for &column in &self.boxes {
            items[column] = None;
        }
        let mut kept: Vec<T> = items.into_iter().flatten().collect();
        kept.splice(self.stack.column..self.stack.column, added);
        kept
    }

    /// The rows that row number `row` gives. They are made one at a time, since each repeats the other cells.
    pub fn split(&self, row: usize, record: Record) -> impl Iterator<Item = Record> + Send + use<> {
        let Record { mut cells, mut cell_types, is_notice, .. } = record;
        cell_types.resize(cells.len(), None);
        let mut answers = Vec::with_capacity(self.boxes.len());
        for &column in &self.boxes {
            answers.push(Cell { text: take(&mut cells[column]), cell_type: cell_types[column].take() });
        }

        let cells = self.lay_out(cells, [row.to_string(), String::new(), String::new()]);
        let row_number_type = CellType { kind: Kind::Number, format: None };
        let cell_types = self.lay_out(cell_types, [Some(row_number_type), None, None]);
        let name_column = self.stack.column + 1;
        let text_column = self.text_column();
        answers.into_iter().zip(self.stack.boxes.clone()).map(move |(answer, box_name)| {
            let mut record = Record {
                cells: cells.clone(),
                cell_types: cell_types.clone(),
                is_notice,
                ..Record::default()
            };
            record.put(name_column, Cell::plain(box_name));
            record.put(text_column, answer);
            record
        })
    }
}

/// The name, with a prefix if it is taken in any letter case.
fn unused_name(name: &str, taken: &[&str]) -> String {
    let mut name = name.to_owned();
    while taken.iter().any(|other| other.eq_ignore_ascii_case(&name)) {
        name.insert_str(0, "whyclust_");
    }
    name
}
