//! A row of questions over a row of their parts, as SurveyMonkey writes them.
//!
//! A question stands only above the first of its columns. Below it is the kind of answer, a row of a matrix, an
//! option to tick or the label of a box. The fields before the questions have nothing below them.

use crate::cells::{COMPARED, bare, cell, column, is_value, tidy};
use crate::column::{Column, Header};

const OPEN: &[&str] = &["openendedresponse"];
const CHOSEN: &[&str] = &["response"];
/// A question is repeated in the name of each of its columns up to this many characters.
const LONGEST: usize = 500;

pub(crate) fn header(rows: &[Vec<String>]) -> Option<Header> {
    let [questions, parts, answers @ ..] = rows else { return None };
    let answers = &answers[..answers.len().min(COMPARED)];
    let width = questions.len().max(parts.len());
    let first = (0..width).find(|&at| !cell(questions, at).is_empty())?;
    if is_value(cell(questions, first)) || (0..first).any(|at| !cell(parts, at).is_empty()) {
        return None;
    }
    let is_marked = |marks: &[&str]| {
        let at = (0..width)
            .find(|&at| marks.contains(&&*bare(cell(parts, at))) && !cell(questions, at).is_empty());
        at.filter(|&at| !column(answers, at).contains(&cell(parts, at)))
    };
    // Every respondent has an id, so a row without one is no respondent.
    let count = answers.iter().filter(|row| row.iter().any(|cell| !cell.is_empty())).count();
    let lacks = |at: usize| cell(parts, at).is_empty() && count > 0 && column(answers, at).len() == count;
    let spans = (0..width).any(|at| cell(questions, at).is_empty() && !cell(parts, at).is_empty());
    let has_parts = parts.iter().any(|part| !part.trim().is_empty());
    let is_header = is_marked(OPEN).is_some()
        || is_marked(CHOSEN).is_some_and(|at| lacks(first) || cell(questions, at).ends_with('?'))
        || (lacks(first) && has_parts && bare(cell(questions, first)) == "respondentid" && lacks(first + 1))
        || (lacks(first) && lacks(first + 1) && spans);
    is_header.then(|| Header { rows: 2, columns: columns(questions, parts, width) })
}

fn columns(questions: &[String], parts: &[String], width: usize) -> Vec<Column> {
    let mut question = String::new();
    let named = |at: usize| {
        let (own, part) = (tidy(cell(questions, at)), tidy(cell(parts, at)));
        if !own.is_empty() {
            question = own.chars().take(LONGEST).collect();
        }
        if part.is_empty() {
            return Column { name: own, ..Column::default() };
        }
        let (both, is_closed) = (format!("{question} - {part}"), CHOSEN.contains(&&*bare(&part)));
        if !own.is_empty() && (is_closed || OPEN.contains(&&*bare(&part))) {
            return Column { name: own, question: None, aliases: vec![both, part], is_closed };
        }
        Column { name: both, question: Some(question.clone()), aliases: vec![part], is_closed }
    };
    (0..width).map(named).collect()
}
