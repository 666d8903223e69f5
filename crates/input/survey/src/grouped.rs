//! A row of questions over a row of their parts, as SurveyMonkey writes them.
//!
//! A question stands only above the first of its columns. Below it is the kind of answer, a row of a matrix, an
//! option to tick or the label of a box. The fields before the questions have nothing below them.

use crate::cells::{COMPARED, bare, cell, filled_cells, is_value, tidy};
use crate::column::{Column, Header};

/// What stands below an open question, without case, spaces and punctuation.
const OPEN_MARK: &str = "openendedresponse";
/// What stands below a choice from a list.
const CLOSED_MARK: &str = "response";
/// A question is repeated in the name of each of its columns up to this many characters.
const LONGEST_QUESTION: usize = 500;

/// The first rows of a table, taken for a header and its answers.
struct Layout<'a> {
    questions: &'a [String],
    parts: &'a [String],
    answers: &'a [Vec<String>],
}

pub(crate) fn header(rows: &[Vec<String>]) -> Option<Header> {
    let [questions, parts, answers @ ..] = rows else { return None };
    let layout = Layout { questions, parts, answers: &answers[..answers.len().min(COMPARED)] };
    layout.is_header().then(|| Header { rows: 2, columns: layout.columns() })
}

impl Layout<'_> {
    fn width(&self) -> usize {
        self.questions.len().max(self.parts.len())
    }

    fn has_question(&self, column: usize) -> bool {
        !cell(self.questions, column).is_empty()
    }

    fn has_part(&self, column: usize) -> bool {
        !cell(self.parts, column).is_empty()
    }

    fn is_header(&self) -> bool {
        let Some(first) = (0..self.width()).find(|&column| self.has_question(column)) else { return false };
        let first_question = cell(self.questions, first);
        if is_value(first_question) || (0..first).any(|column| self.has_part(column)) {
            return false;
        }
        if self.marked_column(OPEN_MARK).is_some() {
            return true;
        }
        let starts_with_field = self.is_field(first);
        if let Some(column) = self.marked_column(CLOSED_MARK)
            && (starts_with_field || cell(self.questions, column).ends_with('?'))
        {
            return true;
        }
        let has_parts = (0..self.width()).any(|column| self.has_part(column));
        let spans_columns =
            (0..self.width()).any(|column| self.has_part(column) && !self.has_question(column));
        starts_with_field
            && self.is_field(first + 1)
            && (spans_columns || (has_parts && bare(first_question) == "respondentid"))
    }

    /// The first column that has this mark below a question, unless the mark is among its answers too.
    fn marked_column(&self, mark: &str) -> Option<usize> {
        let is_marked = |&column: &usize| bare(cell(self.parts, column)) == mark && self.has_question(column);
        let column = (0..self.width()).find(is_marked)?;
        let is_answer = filled_cells(self.answers, column).contains(&cell(self.parts, column));
        (!is_answer).then_some(column)
    }

    /// Whether a column is filled for every respondent, as an id is, but empty in the second row. That row is
    /// then not a respondent's.
    fn is_field(&self, column: usize) -> bool {
        let is_filled = |row: &&Vec<String>| row.iter().any(|cell| !cell.is_empty());
        let respondents = self.answers.iter().filter(is_filled).count();
        !self.has_part(column) && respondents > 0 && filled_cells(self.answers, column).len() == respondents
    }

    fn columns(&self) -> Vec<Column> {
        let mut columns = Vec::new();
        let mut current_question = String::new();
        for column in 0..self.width() {
            let heading = tidy(cell(self.questions, column));
            if !heading.is_empty() {
                current_question = heading.chars().take(LONGEST_QUESTION).collect();
            }
            let part = tidy(cell(self.parts, column));
            columns.push(describe(heading, part, &current_question));
        }
        columns
    }
}

/// A column from its two header cells, and the question that it falls under.
fn describe(heading: String, part: String, question: &str) -> Column {
    if part.is_empty() {
        return Column { name: heading, ..Column::default() };
    }
    let full_name = format!("{question} - {part}");
    let is_closed = bare(&part) == CLOSED_MARK;
    if !heading.is_empty() && (is_closed || bare(&part) == OPEN_MARK) {
        return Column { name: heading, question: None, aliases: vec![full_name, part], is_closed };
    }
    Column { name: full_name, question: Some(question.to_owned()), aliases: vec![part], is_closed }
}
