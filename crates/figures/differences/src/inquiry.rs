//! One question along one column.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use whyclust_significance::{Test, odds_beyond};
use whyclust_tally::TopicPosition;

use crate::axis::{Axis, Strata};
use crate::panel::Person;
use crate::question::{Nuisance, Question};
use crate::table::{Sides, Table};

/// No difference with a larger p-value is ever shown.
const LEVEL: f64 = 0.05;
/// A nuisance is allowed for where it differs between the sides at this level. Elsewhere that would only cost power.
const NUISANCE_LEVEL: f64 = 0.01;

/// What explains a difference away.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// The mix of the bins of the column at this place.
    Mix(usize),
    /// The length of the texts.
    Length,
    /// The general mood.
    Mood,
}

/// What a difference comes to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Verdict {
    /// Its test as it is counted, with nothing allowed for.
    pub plain: Test,
    /// The largest of its p-values, whatever is allowed for.
    pub chance: f64,
    /// The smallest that it gets; 0 if it turns round.
    pub difference: f64,
    /// The first thing that leaves less than half of it, and no more than chance would.
    pub cause: Option<Cause>,
}

impl Verdict {
    fn allow_for(&mut self, cause: Cause, test: Test) {
        let is_same_way = test.z * self.plain.z > 0.0;
        let chance = if is_same_way { test.chance } else { 1.0 };
        let difference = if is_same_way { test.difference } else { 0.0 };
        if chance >= LEVEL && 2.0 * difference.abs() < self.plain.difference.abs() {
            self.cause.get_or_insert(cause);
        }
        self.chance = self.chance.max(chance);
        if difference.abs() < self.difference.abs() {
            self.difference = difference;
        }
    }

    /// Whether so much of the difference is explained that its plain figures would overstate it.
    pub fn is_much_smaller(&self) -> bool {
        3.0 * self.difference.abs() < 2.0 * self.plain.difference.abs()
    }

    /// The part of the difference that is left at the near end of its 95% interval, from 0 to 1.
    pub fn sure_part(&self) -> f64 {
        let error = (self.plain.difference / self.plain.z).abs();
        (1.0 - 1.96 * error / self.difference.abs()).max(0.0)
    }
}

/// What a table sums.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Summed {
    Answer,
    /// A nuisance, among those who have nothing to do with the question.
    Nuisance(Nuisance),
    /// The share of complaints among a person's other topics.
    OtherComplaints(TopicPosition),
    /// The number of topics, among those who have nothing to do with the question.
    OtherTopics,
    /// The part of a person's topics that the question is on.
    PartOfTopics,
}

/// A question, put to the bins of a column. It sums each table once, when that is first needed.
pub struct Inquiry<'a> {
    axis: &'a Axis<'a>,
    question: Question<'a>,
    tables: RefCell<BTreeMap<(Summed, Strata), Rc<Table>>>,
}

fn other_complaints(person: &Person, topic: TopicPosition) -> Option<f64> {
    let others = person.topics.iter().filter(|other| other.position != topic).count();
    (others > 0).then(|| person.complaints().filter(|&other| other != topic).count() as f64 / others as f64)
}

impl<'a> Inquiry<'a> {
    /// Puts a question.
    pub fn new(axis: &'a Axis<'a>, question: Question<'a>) -> Self {
        Self { axis, question, tables: RefCell::default() }
    }

    fn table(&self, summed: Summed, strata: Strata) -> Rc<Table> {
        let value = |person: &Person| match summed {
            Summed::Answer => self.question.value(person),
            Summed::Nuisance(nuisance) => nuisance.of(person).filter(|_| self.question.is_bystander(person)),
            Summed::OtherComplaints(topic) => other_complaints(person, topic),
            Summed::OtherTopics => self.question.is_bystander(person).then_some(person.topics.len() as f64),
            Summed::PartOfTopics => self.question.part_of_topics(person),
        };
        let new_table = || Rc::new(Table::new(self.axis.panel, self.axis.layout(strata), value));
        self.tables.borrow_mut().entry((summed, strata)).or_insert_with(new_table).clone()
    }

    fn nuisances(&self) -> impl Iterator<Item = Nuisance> {
        let over_time = if self.axis.column.is_time() { self.question.nuisances_over_time } else { &[] };
        self.question.nuisances.iter().chain(over_time).copied()
    }

    /// The test of a topic's complaints against the change in those of all others, if that goes the same way.
    fn beyond_other_complaints(&self, sides: &Sides, plain: Test) -> Option<Test> {
        let topic = self.question.complaints_about?;
        let [of_topic, of_others] = [Summed::Answer, Summed::OtherComplaints(topic)]
            .map(|summed| self.table(summed, Strata::default()).sides(sides).pop());
        let [inside, outside] = of_others?;
        let is_same_way = (inside.mean() - outside.mean()) * plain.z > 0.0;
        is_same_way.then(|| odds_beyond(of_topic.unwrap_or_default(), [inside, outside]))
    }

    /// The test of a topic's part of all that is said, if the other texts differ the same way in their number of topics.
    /// Like length is not enough then: two short remarks have more topics than one long one.
    fn beyond_other_topics(&self, sides: &Sides, strata: Strata, plain: Test) -> Option<Test> {
        if self.question.mentions_of.is_empty() {
            return None;
        }
        let of_others = self.table(Summed::OtherTopics, strata).test(sides);
        if of_others.chance >= NUISANCE_LEVEL || of_others.z * plain.z < 0.0 {
            return None;
        }
        let parts = self.table(Summed::PartOfTopics, strata);
        let test = parts.test(sides);
        let share_per_part = self.table(Summed::Answer, strata).mean() / parts.mean();
        Some(Test { difference: test.difference * share_per_part, ..test })
    }

    /// Tests some bins against others.
    pub fn verdict(&self, sides: &Sides) -> Verdict {
        let plain = self.table(Summed::Answer, Strata::default()).test(sides);
        let mut verdict = Verdict { plain, chance: plain.chance, difference: plain.difference, cause: None };
        if plain.chance >= LEVEL {
            return verdict;
        }
        let mut controls: Vec<Option<usize>> = self.axis.controls.iter().copied().map(Some).collect();
        for &control in &self.axis.controls {
            let strata = Strata { control: Some(control), nuisance: None };
            verdict.allow_for(Cause::Mix(control), self.table(Summed::Answer, strata).test(sides));
        }
        if controls.is_empty() {
            controls.push(None);
        }
        for &control in &controls {
            if let Some(test) = self.beyond_other_topics(sides, Strata { control, nuisance: None }, plain) {
                verdict.allow_for(Cause::Length, test);
            }
        }
        for nuisance in self.nuisances() {
            let cause = if nuisance == Nuisance::Length { Cause::Length } else { Cause::Mood };
            for &control in &controls {
                let of_nuisance = self.table(Summed::Nuisance(nuisance), Strata { control, nuisance: None });
                if of_nuisance.test(sides).chance < NUISANCE_LEVEL {
                    let strata = Strata { control, nuisance: Some(nuisance) };
                    verdict.allow_for(cause, self.table(Summed::Answer, strata).test(sides));
                }
            }
        }
        if let Some(test) = self.beyond_other_complaints(sides, plain) {
            verdict.allow_for(Cause::Mood, test);
        }
        verdict
    }

    /// Whether one bin is higher than another, as a crosstab tests each pair by itself.
    pub fn is_higher(&self, bin: usize, other: usize) -> bool {
        let verdict = self.verdict(&Sides { bins: bin..bin + 1, against: Some(other) });
        verdict.plain.z > 0.0 && verdict.chance < LEVEL
    }
}
