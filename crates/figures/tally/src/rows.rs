//! What is known of the rows besides their topics. No edit changes it.

use std::collections::HashSet;

use whyclust_glossary::{Row, TextId};

use crate::column::{Column, Role};
use crate::day::Day;

/// One row of the input.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RowFacts {
    /// Its text, if it has one.
    pub text: Option<TextId>,
    /// Who wrote it. The answer boxes of one questionnaire share this number.
    pub respondent: usize,
    /// Its respondent's weight.
    pub weight: f64,
    /// Its respondent's rating, if there is one.
    pub rating: Option<f64>,
    /// Whether its respondent has the outcome, if that is known.
    pub outcome: Option<bool>,
    /// Its day, unless it has none or a stray one.
    pub day: Option<Day>,
}

impl RowFacts {
    /// An unrated row of weight 1, which is its respondent's only one.
    pub fn new(row: Row, text: Option<TextId>) -> Self {
        Self { text, respondent: row.0, weight: 1.0, rating: None, outcome: None, day: None }
    }
}

/// The scale of the ratings. Higher is better.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scale {
    /// Its low end.
    pub low: f64,
    /// Its high end.
    pub high: f64,
    /// Whether the ratings say, from 0 to 10, how likely someone is to recommend.
    pub is_recommendation: bool,
}

impl Scale {
    /// What a rating from 0 to 10 adds to the net promoter score: 1 for a promoter, and -1 for a detractor. One that was
    /// mapped from another scale counts as the nearest whole one.
    pub fn vote(rating: f64) -> i8 {
        i8::from(rating.round() >= 9.0) - i8::from(rating.round() <= 6.0)
    }
}

/// The rows of an input.
#[derive(Debug, Clone)]
pub struct Rows {
    facts: Vec<RowFacts>,
    /// Those with a text. A respondent's stand together, which lets a count tell respondents apart without a set.
    with_text: Vec<Row>,
    /// The columns that sort them into bins.
    pub columns: Vec<Column>,
    /// The scale of their ratings, if they have any.
    pub scale: Option<Scale>,
    /// The name of the column of weights, if they are weighted.
    pub weighted_by: Option<String>,
    /// What it is to have the outcome, if there is one, as in "status is churned".
    pub outcome: Option<String>,
}

impl Rows {
    /// Takes the facts of each row, and columns with a bin for each.
    pub fn new(facts: Vec<RowFacts>, columns: Vec<Column>, scale: Option<Scale>) -> Self {
        let mut with_text: Vec<Row> =
            Row::first(facts.len()).filter(|row| facts[row.0].text.is_some()).collect();
        with_text.sort_by_key(|row| facts[row.0].respondent);
        Self { facts, with_text, columns, scale, weighted_by: None, outcome: None }
    }

    /// Every row, with a text or without.
    pub fn all(&self) -> &[RowFacts] {
        &self.facts
    }

    /// One row.
    pub fn get(&self, row: Row) -> &RowFacts {
        &self.facts[row.0]
    }

    /// The rows with a text of each respondent who has any.
    pub(crate) fn by_respondent(&self) -> impl Iterator<Item = &[Row]> {
        self.with_text.chunk_by(|&a, &b| self.get(a).respondent == self.get(b).respondent)
    }

    /// How many rows have a text.
    pub fn texts(&self) -> usize {
        self.with_text.len()
    }

    /// Whether any respondent wrote several texts. If none did, a count of respondents is one of texts too.
    pub fn is_stacked(&self) -> bool {
        self.by_respondent().any(|rows| rows.len() > 1)
    }

    /// What a sentence calls one of those that are counted: `respondent` or `text`.
    pub fn noun(&self) -> &'static str {
        if self.is_stacked() { "respondent" } else { "text" }
    }

    /// The facts of each respondent, with a text or without.
    pub fn everyone(&self) -> impl Iterator<Item = &RowFacts> {
        let mut seen = HashSet::new();
        self.facts.iter().filter(move |row| seen.insert(row.respondent))
    }

    /// The columns that have a role.
    pub fn columns_of(&self, role: Role) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(move |column| column.role == role)
    }
}
