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
    /// All the topics of the parts of it that were corrected. A part with none has no code.
    pub moves: BTreeMap<TextPart, Vec<TopicId>>,
    /// The tones that parts of it were given, from -1 to 1. A half's tone comes before its clause's.
    pub tones: BTreeMap<TextPart, f32>,
    /// Its main topic.
    pub main: Option<TopicId>,
    /// All its topics, if it has been coded.
    pub codes: Option<Vec<TopicId>>,
    /// The codes that a lesson gave it, if a correction has changed them since.
    pub overruled: Option<Vec<TopicId>>,
    /// The codes that were made after it was coded or corrected. It says nothing of those.
    pub unasked: Vec<TopicId>,
    /// Whether a lesson has taken in all that it says of topics.
    pub is_taught: bool,
    /// Whether a tone has been set since the last lesson.
    pub has_new_tones: bool,
}

/// Whether two lists of different topics have the same ones, in any order.
pub fn same_topics(topics: &[TopicId], others: &[TopicId]) -> bool {
    topics.len() == others.len() && topics.iter().all(|topic| others.contains(topic))
}

fn relabelled(topics: &[TopicId], new_id: impl Fn(TopicId) -> Option<TopicId>) -> Vec<TopicId> {
    let mut distinct = Vec::new();
    for id in topics.iter().copied().filter_map(new_id) {
        if !distinct.contains(&id) {
            distinct.push(id);
        }
    }
    distinct
}

impl Correction {
    /// Every topic that it gives to the text or to a part.
    pub fn topics(&self) -> impl Iterator<Item = TopicId> {
        self.moves.values().chain(&self.codes).flatten().chain(&self.main).copied()
    }

    /// Whether it says anything of topics.
    pub fn has_topics(&self) -> bool {
        self.codes.is_some() || !self.moves.is_empty()
    }

    /// Whether it has anything that no lesson has taken in.
    pub fn is_untaught(&self) -> bool {
        self.has_new_tones || (self.has_topics() && !self.is_taught)
    }

    /// Changes the codes of a coded text, and remembers those that its lesson gave it.
    pub fn change_codes(&mut self, change: impl FnOnce(&mut Vec<TopicId>)) {
        let Some(codes) = &mut self.codes else { return };
        let given = self.overruled.take().unwrap_or_else(|| codes.clone());
        change(codes);
        self.overruled = (!same_topics(&given, codes)).then_some(given);
    }

    /// The tone that it gives to some words of a clause.
    pub fn tone_of(&self, clause: usize, words: &Range<usize>) -> Option<f32> {
        let covering = self.tones.iter().filter(|(part, _)| part.covers(clause, words));
        covering.min_by_key(|(part, _)| part.half.is_none()).map(|(_, &tone)| tone)
    }

    /// Gives each topic a new id, or takes it out. What gave only such a topic then says nothing.
    pub fn relabel(&mut self, new_id: impl Fn(TopicId) -> Option<TopicId>) {
        let still_holds = |topics: &mut Vec<TopicId>| {
            let had_none = topics.is_empty();
            *topics = relabelled(topics, &new_id);
            had_none || !topics.is_empty()
        };
        self.moves.retain(|_, topics| still_holds(topics));
        self.codes.take_if(|codes| !still_holds(codes));
        self.overruled.take_if(|codes| !still_holds(codes));
        self.main = self.main.and_then(&new_id);
        self.unasked = relabelled(&self.unasked, &new_id);
        if !self.has_topics() {
            let tones = std::mem::take(&mut self.tones);
            *self = Self { tones, main: self.main, has_new_tones: self.has_new_tones, ..Self::default() };
        }
    }
}
