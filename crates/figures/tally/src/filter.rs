//! Picking rows and respondents.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

use whyclust_glossary::{Row, StatementId, Tone, TopicPosition};

use crate::column::Column;
use crate::day::Day;
use crate::mentions::{RowTopic, Tally};
use crate::respondents::Respondent;
use crate::rows::RowFacts;

/// Conditions that must all be met. The bins, the statement and the test pick rows. The topics and the tone then pick respondents, by
/// what their picked rows say together. The default takes everyone who has a text.
#[derive(Clone, Default)]
pub struct Filter<'a> {
    /// Columns, each with the bins that a row may be in.
    pub among: Vec<(&'a Column, Range<usize>)>,
    /// The days that a row may be of.
    pub days: Option<RangeInclusive<Day>>,
    /// Topics of which a respondent must mention one, if any are listed.
    pub topics: Vec<TopicPosition>,
    /// The tone that they must have on one of those or, with none listed, on any.
    pub tone: Option<Tone>,
    /// A statement that a row must make.
    pub statement: Option<StatementId>,
    /// Any further test of a row.
    pub test: Option<&'a dyn Fn(Row) -> bool>,
}

impl<'a> Filter<'a> {
    /// Those who mention a topic, in a tone if one is given.
    pub fn on_topic(topic: TopicPosition, tone: Option<Tone>) -> Self {
        Self { topics: vec![topic], tone, ..Self::default() }
    }

    /// The rows that pass a test.
    pub fn passing(test: &'a dyn Fn(Row) -> bool) -> Self {
        Self { test: Some(test), ..Self::default() }
    }

    pub(crate) fn picks(&self, row: Row, tally: &Tally) -> bool {
        let rows = tally.rows();
        let is_in = |days: &RangeInclusive<Day>| rows.get(row).day.is_some_and(|day| days.contains(&day));
        self.days.as_ref().is_none_or(is_in)
            && self.among.iter().all(|(column, bins)| bins.contains(&column.bin(row)))
            && self.statement.is_none_or(|id| tally.said_in(row).iter().any(|said| said.statement == id))
            && self.test.is_none_or(|test| test(row))
    }

    pub(crate) fn takes(&self, topics: &[RowTopic]) -> bool {
        let is_wanted = |topic: &RowTopic| {
            (self.topics.is_empty() || self.topics.contains(&topic.position))
                && (self.tone.is_none() || topic.tone == self.tone)
        };
        let asks_for_mention = !self.topics.is_empty() || self.tone.is_some();
        !asks_for_mention || topics.iter().any(is_wanted)
    }
}

impl Tally {
    /// The respondents who pass a filter, each with the rows that it picks.
    pub fn respondents<'a>(&'a self, filter: &Filter) -> impl Iterator<Item = Respondent<'a>> {
        let with_picked_rows = move |rows: &'a [Row]| {
            let picked: Cow<[Row]> = match rows {
                [only] => filter.picks(*only, self).then_some(rows)?.into(),
                _ => rows.iter().copied().filter(|&row| filter.picks(row, self)).collect(),
            };
            (!picked.is_empty()).then(|| self.respondent(picked))
        };
        let respondents = self.rows().by_respondent().filter_map(with_picked_rows);
        respondents.filter(move |respondent| filter.takes(&respondent.topics))
    }

    /// A tally of just the rows that a filter picks. The others keep their numbers, and count in nothing.
    #[must_use]
    pub fn restricted(&self, filter: &Filter) -> Self {
        self.clone().with_facts(|row, facts| {
            if !filter.picks(row, self) {
                *facts = RowFacts {
                    respondent: facts.respondent,
                    weight: facts.weight,
                    ..RowFacts::new(row, None)
                };
            }
        })
    }

    /// Those of their rows that pass it alone too, respondent by respondent: the texts to list or quote.
    pub fn select(&self, filter: &Filter) -> impl Iterator<Item = Row> {
        let rows = self
            .respondents(filter)
            .flat_map(|respondent| (0..respondent.rows.len()).map(move |nth| respondent.rows[nth]));
        rows.filter(move |&row| filter.takes(self.topics_of(row)))
    }
}
