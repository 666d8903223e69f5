//! What the user has said of single texts.

use std::collections::BTreeMap;
use std::ops::Range;

use whyclust_glossary::TopicId;

/// In a lesson, a text that a language model has coded weighs this much against one that a person has.
const MODEL_WEIGHT: f32 = 0.3;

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

/// What the user has settled about a clause of one text.
#[derive(Debug, Default)]
pub struct Settled {
    /// The topics of all of it, or of its halves.
    pub pins: Vec<(TextPart, Vec<TopicId>)>,
    /// The only codes that it may have, if its text is coded.
    pub codes: Option<Vec<TopicId>>,
}

/// What the user has said of one text, or has taken from a language model. Nothing in it is inferred.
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
    /// Whether those codes are a language model's.
    pub is_model_labelled: bool,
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

    /// Whether a person has said anything of its topics.
    pub fn has_persons_topics(&self) -> bool {
        self.is_coded_by_person() || !self.moves.is_empty()
    }

    /// Whether it has codes, and they are a person's.
    pub fn is_coded_by_person(&self) -> bool {
        self.codes.is_some() && !self.is_model_labelled
    }

    /// Whether a person has changed a topic or a tone of it, and has not coded it.
    pub fn is_only_corrected(&self) -> bool {
        let is_changed = !self.moves.is_empty() || !self.tones.is_empty() || self.main.is_some();
        is_changed && !self.is_coded_by_person()
    }

    /// How much its codes weigh in a lesson.
    pub fn weight(&self) -> f32 {
        if self.is_model_labelled { MODEL_WEIGHT } else { 1.0 }
    }

    /// The only topics that a coded text may have. A language model codes too many texts for a later topic to do without
    /// them, so the rules decide on those that it was not asked about.
    pub fn allowed_topics(&self) -> Option<Vec<TopicId>> {
        let left_to_rules = self.unasked.iter().filter(|_| self.is_model_labelled);
        Some(self.codes.as_ref()?.iter().chain(left_to_rules).copied().collect())
    }

    /// Whether a person has moved some words of a clause.
    pub fn has_moved(&self, clause: usize, words: &Range<usize>) -> bool {
        self.moves.keys().any(|part| part.covers(clause, words))
    }

    /// Notes that it says nothing of a topic.
    pub fn leave_out(&mut self, topic: TopicId) {
        if !self.unasked.contains(&topic) {
            self.unasked.push(topic);
        }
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
        self.is_model_labelled &= self.codes.is_some();
        self.overruled.take_if(|codes| !still_holds(codes));
        self.main = self.main.and_then(&new_id);
        self.unasked = relabelled(&self.unasked, &new_id);
        if !self.has_topics() {
            let tones = std::mem::take(&mut self.tones);
            *self = Self { tones, main: self.main, has_new_tones: self.has_new_tones, ..Self::default() };
        }
    }
}
