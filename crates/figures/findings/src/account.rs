//! Which topics account for an overall change, in points that add up to it.

use serde::Serialize;
use whyclust_costs::Costs;
use whyclust_differences::{Panel, Person};
use whyclust_glossary::{joined, short};
use whyclust_tally::{RowTopic, Tone, TopicId, TopicPosition};

use crate::study::Study;

/// A sentence names so many topics, if each has at least this part of the change, and all together that one.
const NAMED: usize = 3;
const LEAST_PART: f64 = 0.04;
const LEAST_PARTS: f64 = 0.1;

/// One topic's part of a change.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Part {
    /// The topic.
    pub topic: TopicId,
    /// Its part, in the units of the change.
    pub points: f64,
}

/// A change, and its parts. They and the rest add up to it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Account {
    /// The figure in the finding's bins, less that in the others.
    pub change: f64,
    /// Each topic's part, first those that go most the same way.
    pub parts: Vec<Part>,
    /// What no topic accounts for.
    pub rest: f64,
}

/// What a finding says of an account.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ToldParts {
    /// The topics that it names.
    pub topics: Vec<TopicId>,
    /// The sentences, with which its text ends.
    pub text: String,
}

/// What each of a person's topics adds to their value.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// Its coefficient in the regression of the rating.
    Rating(&'a Costs),
    /// The same for the outcome.
    Outcome(&'a Costs),
    /// An equal part of 1, among those that they complain about.
    Complaints,
    /// An equal part of 1.
    Volume,
}

impl Source<'_> {
    fn of(self, person: &Person, topic: &RowTopic) -> f64 {
        match self {
            Self::Rating(costs) => -costs.cost_of(topic),
            Self::Outcome(costs) => costs.cost_of(topic),
            Self::Complaints if topic.tone == Some(Tone::Negative) => {
                (person.complaints().count() as f64).recip()
            }
            Self::Complaints => 0.0,
            Self::Volume => (person.topics.len() as f64).recip(),
        }
    }
}

/// How a figure is written.
#[derive(Clone, Copy)]
pub(crate) struct Units {
    pub factor: f64,
    pub decimals: usize,
    pub name: &'static str,
}

impl Units {
    /// A value in its last written digit, so that sums of what is written are exact.
    fn digits(self, value: f64) -> i64 {
        (value * self.factor * 10f64.powi(self.decimals as i32)).round() as i64
    }

    fn written(self, digits: i64) -> String {
        format!("{:.*}", self.decimals, digits as f64 / 10f64.powi(self.decimals as i32))
    }

    pub fn write(self, value: f64) -> String {
        self.written(self.digits(value))
    }
}

impl Study<'_> {
    /// Accounts for a `change`, which is the sum of each person's value times their `factor`.
    pub(crate) fn account(
        &self,
        panel: &Panel,
        source: Source,
        change: f64,
        factor: impl Fn(&Person) -> f64,
    ) -> Account {
        let mut points = vec![0.0; self.subjects.len()];
        for person in &panel.people {
            let factor = factor(person);
            for topic in person.topics.iter() {
                points[topic.position.0] += factor * source.of(person, topic);
            }
        }
        let rest = short(change - points.iter().sum::<f64>());
        let part = |topic: TopicPosition| Part { topic: self.id(topic), points: short(points[topic.0]) };
        let mut parts: Vec<Part> = TopicPosition::first(points.len()).map(part).collect();
        parts.sort_by(|a, b| (b.points * change.signum()).total_cmp(&(a.points * change.signum())));
        Account { change: short(change), parts, rest }
    }

    /// The subjects that account for most of a change.
    pub(crate) fn main_parts(&self, account: &Account) -> Vec<(TopicPosition, f64)> {
        let large = account.parts.iter().filter(|part| part.points / account.change >= LEAST_PART);
        let with_positions = large.filter_map(|part| Some((self.tally.position(part.topic)?, part.points)));
        let named: Vec<_> =
            with_positions.filter(|&(topic, _)| self.is_specific(topic)).take(NAMED).collect();
        let together: f64 = named.iter().map(|(_, points)| points).sum();
        if together / account.change >= LEAST_PARTS { named } else { Vec::new() }
    }

    /// The parts of the change between two figures. As they are written, they add up to the difference of those.
    pub(crate) fn told_parts(
        &self,
        account: &Account,
        [inside, outside]: [f64; 2],
        units: Units,
    ) -> ToldParts {
        let sign = account.change.signum();
        let change = (units.digits(inside) - units.digits(outside)).abs();
        // Where the topics account for more than all of it, the rest goes with the other topics.
        let rest = units.digits(sign * account.rest).max(0);
        let mut of_others = change - rest;
        let mut topics = Vec::new();
        let mut phrases = Vec::new();
        for (topic, points) in self.main_parts(account) {
            let digits = units.digits(sign * points);
            if digits > 0 && (phrases.is_empty() || of_others > 0) {
                let verb = if phrases.is_empty() { " accounts" } else { "" };
                phrases.push(format!("“{}”{verb} for {}", self.name(topic), units.written(digits)));
                topics.push(self.id(topic));
                of_others -= digits;
            }
        }
        if phrases.is_empty() {
            return ToldParts { topics, text: " No one subject accounts for much of that.".into() };
        }
        if of_others != 0 {
            let others = if rest > 0 { "all other topics together" } else { "all else" };
            phrases.push(format!("{others} for {}", units.written(of_others)));
        }
        let mut text = format!(" Of those {} {}, {}.", units.written(change), units.name, joined(&phrases));
        if rest != 0 {
            text += &format!(" The topics leave {} unexplained.", units.written(rest));
        }
        ToldParts { topics, text }
    }
}
