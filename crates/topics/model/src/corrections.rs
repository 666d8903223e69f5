//! What the user has said of single texts.

use std::collections::BTreeMap;
use std::ops::Range;

use whyclust_glossary::TopicId;

/// A clause of a text, or one half of a clause that has two subjects.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct TextPart {
    /// Which of the text's clauses.
    pub clause: usize,
    /// For a half: the word of the clause that it began with.
    pub half: Option<usize>,
}

impl TextPart {
    /// All of a clause.
    pub fn whole(clause: usize) -> Self {
        Self { clause, half: None }
    }

    /// Whether it stands for these words of this clause. An edit can move the cut between two halves, so a half is
    /// whichever has its first word.
    pub fn covers(&self, clause: usize, words: &Range<usize>) -> bool {
        self.clause == clause && self.half.is_none_or(|word| words.contains(&word))
    }
}

/// What the user has said of one text. Nothing in it is inferred.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Correction {
    /// The topics that parts of it were moved to.
    pub moves: BTreeMap<TextPart, TopicId>,
    /// The tones that parts of it were given, from -1 to 1. A half's tone comes before its clause's.
    pub tones: BTreeMap<TextPart, f32>,
    /// Its main topic.
    pub main: Option<TopicId>,
    /// All its topics, if it has been coded.
    pub codes: Vec<TopicId>,
}

impl Correction {
    /// Every topic that it names.
    pub fn topics(&self) -> impl Iterator<Item = TopicId> {
        self.moves.values().chain(&self.main).chain(&self.codes).copied()
    }

    pub(crate) fn tone_of(&self, clause: usize, words: &Range<usize>) -> Option<f32> {
        let covering = self.tones.iter().filter(|(part, _)| part.covers(clause, words));
        covering.min_by_key(|(part, _)| part.half.is_none()).map(|(_, &tone)| tone)
    }

    /// Gives each topic a new id, or takes it out.
    pub(crate) fn relabel(&mut self, new_id: impl Fn(TopicId) -> Option<TopicId>) {
        self.moves = self.moves.iter().filter_map(|(&part, &topic)| Some((part, new_id(topic)?))).collect();
        self.main = self.main.and_then(&new_id);
        for code in std::mem::take(&mut self.codes).into_iter().filter_map(new_id) {
            if !self.codes.contains(&code) {
                self.codes.push(code);
            }
        }
    }
}
