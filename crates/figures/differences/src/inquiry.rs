//! One question along one column.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use whyclust_significance::{Test, odds_beyond};

use crate::axis::{Axis, Strata};
use crate::panel::Person;
use crate::question::{Nuisance, Question, Summed};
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

/// A question, put to the bins of a column. It sums each table once, when that is first needed.
pub struct Inquiry<'a> {
    axis: &'a Axis<'a>,
    question: Question<'a>,
    /// The places of those who mention the topics that it concerns, if it has such.
    concerned: Option<Vec<usize>>,
    tables: RefCell<BTreeMap<(Summed, Strata), Rc<Table>>>,
}

impl<'a> Inquiry<'a> {
    /// Puts a question.
    pub fn new(axis: &'a Axis<'a>, question: Question<'a>) -> Self {
        let concerned = question.concerns.as_ref().map(|topics| axis.panel.who_mention(topics));
        Self { axis, question, concerned, tables: RefCell::default() }
    }

    fn table(&self, summed: Summed, strata: Strata) -> Rc<Table> {
        let new_table = || Rc::new(self.sum(summed, strata));
        self.tables.borrow_mut().entry((summed, strata)).or_insert_with(new_table).clone()
    }

    /// Those who mention none of a question's topics add to a table what they would for any other topic. So that is summed
    /// once for all topics, and a topic takes time only for those who mention it.
    fn sum(&self, summed: Summed, strata: Strata) -> Table {
        let panel = self.axis.panel;
        let value = |person: &Person| self.question.summand(summed, person);
        let Some(concerned) = &self.concerned else {
            return Table::new(panel, 0..panel.people.len(), self.axis.layout(strata), value);
        };
        if summed == Summed::Answer && self.question.complaints_about.is_some() {
            // No one else is in the base.
            return Table::new(panel, concerned.iter().copied(), self.axis.layout(strata), value);
        }
        let on_no_topic = Question::mentions(Vec::new());
        let usual = |person: &Person| on_no_topic.summand(summed, person);
        self.axis.shared_table(summed, strata, usual).amended(panel, concerned, usual, value)
    }

    fn nuisances(&self) -> impl Iterator<Item = Nuisance> {
        let over_time = if self.axis.column.is_time() { self.question.nuisances_over_time } else { &[] };
        self.question.nuisances.iter().chain(over_time).copied()
    }

    /// The test of a topic's complaints against the change in those of all others, if that goes the same way.
    fn beyond_other_complaints(&self, sides: &Sides, plain: Test) -> Option<Test> {
        self.question.complaints_about?;
        let [of_topic, of_others] = [Summed::Answer, Summed::OtherComplaints]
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

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use whyclust_tally::{
        Column, Role, Row, RowFacts, Rows, Tally, TextId, TextMentions, Tone, TopicId, TopicPosition,
    };

    use super::*;
    use crate::panel::Panel;

    const ROWS: usize = 400;
    const TOPICS: usize = 5;

    /// Weighted rows in three periods. Some have no text, and some no topic.
    fn random_tally(seed: u64) -> Tally {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(seed);
        let mut texts = Vec::new();
        let mut facts = Vec::new();
        for row in Row::first(ROWS) {
            let mut topics = Vec::new();
            for topic in 0..TOPICS {
                let tone = Tone::ALL[rng.gen_range(0..3)];
                topics.extend(rng.gen_bool(0.3).then_some((topic, Some(tone))));
            }
            texts.push(TextMentions {
                words: rng.gen_range(1..40),
                ..TextMentions::of_topics(rng.r#gen(), &topics)
            });
            facts.push(RowFacts {
                weight: rng.gen_range(0.2..3.0),
                rating: Some(rng.gen_range(1..=5).into()),
                ..RowFacts::new(row, rng.gen_bool(0.9).then_some(TextId(row.0)))
            });
        }
        let periods =
            Column::new("", Role::Date, vec![String::new(); 3], (0..ROWS).map(|row| row % 3).collect());
        Tally::new(
            Rows::new(facts, vec![periods], None).into(),
            TopicId::first(TOPICS).collect(),
            true,
            texts,
        )
    }

    #[test]
    fn a_table_summed_over_a_topics_people_equals_that_over_everyone() {
        let questions: [fn() -> Question<'static>; 4] = [
            || Question::mentions(vec![TopicPosition(1), TopicPosition(3)]),
            || Question::complaints(TopicPosition(2)),
            || Question::share_on(TopicPosition(0), |topic| topic.tone == Some(Tone::Positive)),
            || {
                Question::within(TopicPosition(4), |person| {
                    person.on(TopicPosition(4)).is_some() && person.row.0 < 99
                })
            },
        ];
        let mut summands =
            vec![Summed::Answer, Summed::OtherComplaints, Summed::OtherTopics, Summed::PartOfTopics];
        summands.extend(
            [Nuisance::Length, Nuisance::Rating, Nuisance::Mood, Nuisance::WiderMood].map(Summed::Nuisance),
        );
        let strata = Strata { control: None, nuisance: Some(Nuisance::Rating) };
        for seed in 0..5 {
            let tally = random_tally(seed);
            let panel = Panel::new(&tally);
            let axis = Axis::new(&panel, &tally.rows().columns[0]).unwrap();
            for question in questions {
                let quick = Inquiry::new(&axis, question());
                let full = Inquiry::new(&axis, Question { concerns: None, ..question() });
                for &summed in &summands {
                    let [quick, full] =
                        [&quick, &full].map(|inquiry| inquiry.table(summed, strata).test(&(1..2).into()));
                    assert!((quick.z - full.z).abs() < 1e-9, "{summed:?}: {quick:?}, {full:?}");
                    assert!((quick.chance - full.chance).abs() < 1e-9);
                }
            }
        }
    }
}
