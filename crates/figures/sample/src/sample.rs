//! What a run remembers of its sample. The names of these fields are the saved format, so none may change.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use whyclust_tally::{Row, Tally, TopicId};

use crate::population::{Member, Population};

/// The respondents of one stratum whose lots lie between two, both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Span {
    pub stratum: usize,
    pub first: u64,
    pub last: u64,
}

/// One draw.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Draw {
    /// The topics that there were. Its coder knows of no others.
    pub topics: BTreeSet<TopicId>,
    pub spans: Vec<Span>,
}

/// What a person said of a drawn row.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Answer {
    /// The hash of the text that they read.
    pub text: u64,
    pub codes: BTreeSet<TopicId>,
    /// The topics that they chose among.
    pub asked: BTreeSet<TopicId>,
}

/// The draws of a run, and the answers to them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    pub(crate) seed: u64,
    /// Where each stratum ends. It has the rows that came between two draws.
    pub(crate) ends: Vec<Row>,
    pub(crate) draws: Vec<Draw>,
    answers: BTreeMap<Row, Answer>,
    /// The topics that a split has made. Their rules have seen the earlier answers, so only a later draw can check them.
    parts: BTreeSet<TopicId>,
}

impl Sample {
    /// Whether nothing has been drawn.
    pub fn is_empty(&self) -> bool {
        self.draws.is_empty()
    }

    /// A row's answer, unless its text has changed since.
    pub(crate) fn answer_of(&self, row: Row, tally: &Tally) -> Option<&Answer> {
        self.answers.get(&row).filter(|answer| answer.text == tally.hash_of(row))
    }

    /// Whether each of a respondent's rows has an answer that tells of all these topics.
    pub(crate) fn tells<'a>(
        &self,
        member: &Member,
        topics: impl IntoIterator<Item = &'a TopicId> + Copy,
        tally: &Tally,
    ) -> bool {
        let tells = |answer: &Answer| topics.into_iter().all(|topic| answer.asked.contains(topic));
        member.rows.iter().all(|&row| self.answer_of(row, tally).is_some_and(tells))
    }

    /// Whether a person gave a respondent any of some topics.
    pub fn has_any(&self, member: &Member, topics: &[TopicId]) -> bool {
        let mut answers = member.rows.iter().filter_map(|row| self.answers.get(row));
        answers.any(|answer| topics.iter().any(|topic| answer.codes.contains(topic)))
    }

    /// Whether a person gave any drawn row a topic.
    pub fn has_used(&self, topic: TopicId) -> bool {
        self.answers.values().any(|answer| answer.codes.contains(&topic))
    }

    /// Notes the codes of those of some rows that were drawn. They tell of the topics that their draw knew, and of those
    /// that the coder evidently had in mind: the ones that any of them was given or, for a first answer, any earlier row.
    pub fn answer(&mut self, tally: &Tally, coded: &[(Row, Vec<TopicId>)]) {
        let population = Population::new(self, tally);
        let mut known = BTreeMap::<Row, BTreeSet<TopicId>>::new();
        for draw in &self.draws {
            for &row in population.of_draw(draw).iter().flat_map(|member| member.rows.iter()) {
                known.entry(row).or_default().extend(&draw.topics);
            }
        }
        let drawn = || coded.iter().filter(|(row, _)| known.contains_key(row));
        let used: BTreeSet<TopicId> = drawn().flat_map(|(_, codes)| codes).copied().collect();
        let used = &used - &self.parts;
        let used_before: BTreeSet<TopicId> =
            self.answers.values().flat_map(|answer| &answer.codes & &answer.asked).collect();
        let used_before = &used_before - &self.parts;
        for (row, codes) in drawn() {
            let mut asked = &known[row] | &used;
            asked.extend(self.answer_of(*row, tally).map_or(&used_before, |earlier| &earlier.asked));
            let codes = codes.iter().copied().collect();
            self.answers.insert(*row, Answer { text: tally.hash_of(*row), codes, asked });
        }
    }

    /// Gives other codes to the answers on a text that has been corrected.
    pub fn correct(&mut self, text: u64, codes: &[TopicId]) {
        for answer in self.answers.values_mut().filter(|answer| answer.text == text) {
            answer.codes = codes.iter().copied().collect();
        }
    }

    fn lists_of_asked(&mut self) -> impl Iterator<Item = &mut BTreeSet<TopicId>> {
        let of_answers = self.answers.values_mut().map(|answer| &mut answer.asked);
        of_answers.chain(self.draws.iter_mut().map(|draw| &mut draw.topics))
    }

    /// Follows a merge of some topics into the first. An answer tells of that only if it told of them all.
    pub fn merge(&mut self, topics: &[TopicId]) {
        let Some(&kept) = topics.first() else { return };
        for asked in self.lists_of_asked() {
            if !topics.iter().all(|topic| asked.contains(topic)) {
                asked.remove(&kept);
            }
        }
        for answer in self.answers.values_mut() {
            if topics.iter().any(|topic| answer.codes.contains(topic)) {
                answer.codes.insert(kept);
            }
        }
        if topics.iter().any(|topic| self.parts.contains(topic)) {
            self.parts.insert(kept);
        }
    }

    /// Follows a split into these parts, of which no answer so far tells.
    pub fn split(&mut self, parts: &[TopicId]) {
        for asked in self.lists_of_asked() {
            asked.retain(|topic| !parts.contains(topic));
        }
        if !self.answers.is_empty() {
            self.parts.extend(parts);
        }
    }

    /// Drops the answers of rows that are erased.
    pub fn erase(&mut self, rows: &BTreeSet<Row>) {
        self.answers.retain(|row, _| !rows.contains(row));
    }
}
