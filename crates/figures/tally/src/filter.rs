//! Picking rows.

use std::ops::Range;

use whyclust_glossary::{Row, Tone, TopicPosition};

use crate::column::Column;
use crate::mentions::{RowTopic, Tally};

/// Conditions that a row must all meet. The default takes every row that has a text.
#[derive(Clone, Default)]
pub struct Filter<'a> {
    /// Columns, each with the bins that the row may be in.
    pub among: Vec<(&'a Column, Range<usize>)>,
    /// Topics of which it must mention one, if any are listed.
    pub topics: Vec<TopicPosition>,
    /// The tone that it must have on one of those or, with none listed, on any.
    pub tone: Option<Tone>,
    /// Any further test.
    pub test: Option<&'a dyn Fn(Row) -> bool>,
}

impl<'a> Filter<'a> {
    /// The rows that mention a topic, in a tone if one is given.
    pub fn on_topic(topic: TopicPosition, tone: Option<Tone>) -> Self {
        Self { topics: vec![topic], tone, ..Self::default() }
    }

    /// The rows that pass a test.
    pub fn passing(test: &'a dyn Fn(Row) -> bool) -> Self {
        Self { test: Some(test), ..Self::default() }
    }

    fn takes(&self, tally: &Tally, row: Row) -> bool {
        let is_wanted = |topic: &RowTopic| {
            (self.topics.is_empty() || self.topics.contains(&topic.position))
                && (self.tone.is_none() || topic.tone == self.tone)
        };
        let asks_for_mention = !self.topics.is_empty() || self.tone.is_some();
        self.among.iter().all(|(column, bins)| bins.contains(&column.bin(row)))
            && (!asks_for_mention || tally.topics_of(row).iter().any(is_wanted))
            && self.test.is_none_or(|test| test(row))
    }
}

impl Tally {
    /// The rows that have a text and pass a filter, respondent by respondent.
    pub fn select(&self, filter: &Filter) -> impl Iterator<Item = Row> {
        self.rows().with_text.iter().copied().filter(move |&row| filter.takes(self, row))
    }
}
