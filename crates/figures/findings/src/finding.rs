//! One finding.

use std::ops::Range;

use serde::Serialize;
use whyclust_differences::{Person, Share};
use whyclust_tally::{Column, Day, Filter, Quote, StatementId, Tally, Tone, TopicId};

use crate::account::{Account, ToldParts};

/// What a finding is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// A figure of all texts that has moved, or differs between groups.
    Overall,
    /// A few days with far more texts, or far more of one topic, than usual.
    Spike,
    /// The largest subject.
    Size,
    /// One of the costliest complaints.
    Rating,
    /// One of the topics that go most with the outcome.
    Outcome,
    /// A topic's rise or fall.
    Trend,
    /// A statement's rise or fall.
    Statement,
    /// A group that differs in a topic.
    Group,
}

/// What an overall finding is of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Figure {
    /// The mean rating, and with it the net promoter score.
    Rating,
    /// The share who have the outcome.
    Outcome,
    /// The share who complain about anything.
    Complaints,
    /// The texts a period.
    Volume,
    /// The shares of a column's groups.
    Mix,
}

/// Some bins of one of a tally's columns.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Among {
    /// The column's place among the tally's.
    pub column: usize,
    /// The bins.
    pub bins: Range<usize>,
}

/// One thing that stands out: an entry of `findings.json`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Finding {
    /// What it is about.
    pub kind: Kind,
    /// The topic, unless it is about all texts.
    pub topic: Option<TopicId>,
    /// The statement, if it is about one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub statement: Option<StatementId>,
    /// For an overall finding: which figure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub figure: Option<Figure>,
    /// The sentences.
    pub text: String,
    /// The respondents with a text that it counts.
    pub count: usize,
    /// Of how many.
    pub base: usize,
    /// The tone that they have on the topic, or on any, if they share one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tone: Option<Tone>,
    /// The column that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<String>,
    /// The groups or periods that they are in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bins: Vec<String>,
    /// The first and the last day of a spike.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<[Day; 2]>,
    /// The p-value of a difference, to three digits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p: Option<f64>,
    /// For an overall finding: the topics' parts of the change.
    #[serde(flatten)]
    pub account: Option<Account>,
    /// What the text says of them.
    #[serde(skip)]
    pub told_parts: ToldParts,
    /// For a change of mix: the group whose share the text gives.
    #[serde(skip)]
    pub changed_group: Option<Among>,
    /// A quote from one of them, once a caller who has the texts has chosen one.
    pub quote: Option<Quote>,
    /// The topic that the quote should be on, and the tone that it must have.
    #[serde(skip)]
    pub to_quote: Option<(TopicId, Option<Tone>)>,
    /// The same column and bins, by their places.
    #[serde(skip)]
    pub among: Option<Among>,
    /// The size of its effect that is sure, as a share of the people that it is about.
    #[serde(skip)]
    pub(crate) worth: f64,
}

impl Finding {
    /// A finding about all texts.
    pub(crate) fn new(kind: Kind, text: String, counted: Share) -> Self {
        Self {
            kind,
            topic: None,
            statement: None,
            figure: None,
            text,
            count: counted.count,
            base: counted.base,
            tone: None,
            column: None,
            bins: Vec::new(),
            days: None,
            p: None,
            account: None,
            told_parts: ToldParts::default(),
            changed_group: None,
            quote: None,
            to_quote: None,
            among: None,
            worth: 0.0,
        }
    }

    /// The same about those who mention a topic, in a tone if one is given.
    pub(crate) fn on(self, topic: TopicId, tone: Option<Tone>) -> Self {
        Self { topic: Some(topic), tone, to_quote: Some((topic, tone)), ..self }
    }

    /// The same about some bins of the column at this place, with the p-value of their difference.
    pub(crate) fn within(self, index: usize, column: &Column, bins: Range<usize>, chance: f64) -> Self {
        Self {
            column: Some(column.name.clone()),
            bins: column.bins[bins.clone()].to_vec(),
            p: format!("{chance:.2e}").parse().ok(),
            among: Some(Among { column: index, bins }),
            ..self
        }
    }

    /// Whether a person is of its days, if it has any.
    pub(crate) fn has_day_of(&self, person: &Person) -> bool {
        self.days.zip(person.facts.day).is_some_and(|([first, last], day)| (first..=last).contains(&day))
    }

    /// The respondents that it counts.
    pub fn filter<'a>(&self, tally: &'a Tally) -> Filter<'a> {
        let bins_of = |among: &Among| (&tally.rows().columns[among.column], among.bins.clone());
        Filter {
            among: self.among.iter().map(bins_of).collect(),
            days: self.days.map(|[first, last]| first..=last),
            topics: self.topic.and_then(|topic| tally.position(topic)).into_iter().collect(),
            tone: self.tone,
            statement: self.statement,
            test: None,
        }
    }
}
