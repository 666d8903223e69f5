//! Which question each part of a row's text answers.

use std::collections::BTreeSet;

use whyclust_glossary::{Asked, Question, Tone};

use crate::fillers;
use crate::reader::Reader;
use crate::row::{NoText, answers};
use crate::stack::Stack;
use crate::table::Table;

/// Where the rows of a table have their answers, and the tone that each was asked for. The default knows of none.
#[derive(Debug, Clone, Default)]
pub struct Boxes {
    /// The boxes by their names.
    questions: Vec<Question>,
    /// The column of each, unless the rows are stacked.
    columns: Vec<usize>,
    stack: Option<Stack>,
    fillers: BTreeSet<u64>,
}

/// What a table and a reader both know of their columns.
struct Layout<'a> {
    columns: &'a [String],
    text_columns: &'a [String],
    stack: Option<&'a Stack>,
}

impl Boxes {
    /// A box has the question of its name or, if the boxes have all been renamed, of its place. Questions that all ask
    /// for one tone set no text apart, so there is then nothing to know.
    fn new(layout: &Layout, questions: &[Question], fillers: &BTreeSet<u64>) -> Self {
        if Question::shared_tone(questions).is_some() {
            return Self::default();
        }
        let names = layout.stack.map_or(layout.text_columns, |stack| &stack.boxes);
        let is_renamed = names.len() == questions.len()
            && questions.iter().all(|question| !names.contains(&question.column));
        let mut boxes = Self { stack: layout.stack.cloned(), fillers: fillers.clone(), ..Self::default() };
        for (place, name) in names.iter().enumerate() {
            let by_name = questions.iter().find(|question| question.column == *name);
            let question = if is_renamed { questions.get(place) } else { by_name };
            let asks_for = question.map_or(Tone::Neutral, |question| question.asks_for);
            boxes.questions.push(Question { column: name.clone(), asks_for });
            boxes.columns.extend(layout.columns.iter().position(|column| column == name));
        }
        boxes
    }

    /// What each paragraph of the text that these cells make was asked for.
    pub fn asked(&self, cells: &[String]) -> Asked {
        let mut asked = Asked::default();
        if let Some((_, name)) = self.stack.as_ref().and_then(|stack| stack.origin(cells)) {
            let question = self.questions.iter().find(|question| question.column == name);
            asked.set_from(0, question.map_or(Tone::Neutral, |question| question.asks_for));
            return asked;
        }
        let mut paragraph = 0;
        for (question, &column) in self.questions.iter().zip(&self.columns) {
            for answer in cells.get(column).into_iter().flat_map(|cell| answers(cell)) {
                if NoText::of(&answer).is_none() && !fillers::is_among(&answer, &self.fillers) {
                    asked.set_from(paragraph, question.asks_for);
                    paragraph += Asked::paragraphs(&answer);
                }
            }
        }
        asked
    }
}

impl Table {
    /// The names of its answer boxes.
    pub fn box_names(&self) -> &[String] {
        self.stack.as_ref().map_or(&self.text_columns, |stack| &stack.boxes)
    }

    /// The question of each box, as the input words it: its header, unless that is only a code for it.
    pub fn box_questions(&self) -> Vec<String> {
        let mut questions = Vec::new();
        for (place, name) in self.box_names().iter().enumerate() {
            let worded = match &self.stack {
                Some(stack) => stack.questions.get(place),
                None => {
                    self.column(name).ok().and_then(|column| self.headings.get(column)?.question.as_ref())
                }
            };
            questions.push(worded.unwrap_or(name).clone());
        }
        questions
    }

    /// Its boxes, under a model's questions.
    pub fn boxes(&self, questions: &[Question]) -> Boxes {
        let layout =
            Layout { columns: &self.columns, text_columns: &self.text_columns, stack: self.stack.as_ref() };
        Boxes::new(&layout, questions, &self.fillers)
    }
}

impl Reader {
    /// Its boxes, under a model's questions and the hashes of its fillers.
    pub fn boxes(&self, questions: &[Question], fillers: &BTreeSet<u64>) -> Boxes {
        let layout =
            Layout { columns: self.columns(), text_columns: &self.text_columns(), stack: self.stack() };
        Boxes::new(&layout, questions, fillers)
    }
}
