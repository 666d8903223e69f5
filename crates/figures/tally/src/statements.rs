//! What people say again and again, and who says it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use whyclust_glossary::{Row, StatementId, TextId, TopicId};

use crate::counts::Count;
use crate::filter::Filter;
use crate::mentions::{Quote, Tally};

/// A clause that stands for all those of its topic and tone that say much the same.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    /// Its id.
    pub id: StatementId,
    /// Its topic.
    pub topic: TopicId,
    /// The clause, with its tone and its place.
    pub quote: Quote,
}

/// A mention that makes a statement.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Said {
    /// Its text.
    pub text: TextId,
    /// Its place among that text's mentions.
    pub mention: usize,
    /// The statement.
    pub statement: StatementId,
}

/// A statement, and those who make it.
#[derive(Debug, Clone, Copy)]
pub struct StatementCount<'a> {
    /// The statement.
    pub statement: &'a Statement,
    /// The rows that make it.
    pub texts: usize,
    /// Their respondents.
    pub respondents: Count,
}

impl Tally {
    /// The statements of some topics, and the mentions that make them.
    pub fn statements_on(&self, topics: &[TopicId]) -> (Vec<Statement>, Vec<Said>) {
        let is_wanted = |statement: &Statement| topics.contains(&statement.topic);
        let said = self.said.iter().filter(|said| self.statement(said.statement).is_some_and(is_wanted));
        (
            self.statements.iter().filter(|statement| is_wanted(statement)).cloned().collect(),
            said.copied().collect(),
        )
    }

    /// One statement, if there is one with this id.
    pub fn statement(&self, id: StatementId) -> Option<&Statement> {
        let position = self.statements.binary_search_by_key(&id, |statement| statement.id).ok()?;
        Some(&self.statements[position])
    }

    /// All mentions that make a statement, text by text.
    pub fn said(&self) -> &[Said] {
        &self.said
    }

    /// The statement that one of a row's mentions makes.
    pub fn statement_of(&self, row: Row, mention: usize) -> Option<StatementId> {
        Some(self.said_in(row).iter().find(|said| said.mention == mention)?.statement)
    }

    /// The statements that a row makes, by rising id.
    pub fn statements_of(&self, row: Row) -> BTreeSet<StatementId> {
        self.said_in(row).iter().map(|said| said.statement).collect()
    }

    /// Every statement, with those who pass a filter and make it. The one in most texts comes first.
    pub fn count_statements(&self, filter: &Filter) -> Vec<StatementCount<'_>> {
        let mut counts = BTreeMap::new();
        for statement in self.statements.iter() {
            counts
                .insert(statement.id, StatementCount { statement, texts: 0, respondents: Count::default() });
        }
        for respondent in self.respondents(filter) {
            let mut made: Vec<StatementId> =
                respondent.rows.iter().flat_map(|&row| self.statements_of(row)).collect();
            made.sort_unstable();
            for in_rows in made.chunk_by(StatementId::eq) {
                let count = counts.get_mut(&in_rows[0]).expect("a mention makes a listed statement");
                count.texts += in_rows.len();
                count.respondents.add(respondent.facts);
            }
        }
        let mut counts: Vec<StatementCount> = counts.into_values().collect();
        counts.sort_by_key(|count| Reverse(count.texts));
        counts
    }
}
