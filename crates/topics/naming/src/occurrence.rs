//! One use of a phrase, and what the words around it show.

use std::ops::Range;

use crate::grammar;
use crate::text::{Text, Word};

/// One use of a phrase.
pub(crate) struct Occurrence<'a> {
    /// The text's position among those of its topic.
    pub text_number: usize,
    pub text: &'a Text<'a>,
    /// Which of the text's words make the phrase.
    pub words: Range<usize>,
}

impl<'a> Occurrence<'a> {
    /// The word before the phrase, unless punctuation lies between.
    pub fn word_before(&self) -> Option<&'a Word<'a>> {
        self.text.is_joined(self.words.start).then(|| &self.text.words[self.words.start - 1])
    }

    /// The word after the phrase, unless punctuation lies between.
    pub fn word_after(&self) -> Option<&'a Word<'a>> {
        self.text.is_joined(self.words.end).then(|| &self.text.words[self.words.end])
    }

    /// Whether an article or a preposition comes before it. One adjective may stand between.
    pub fn is_opened(&self) -> bool {
        let Some(before) = self.word_before() else { return false };
        if grammar::is_opener(before.term) {
            return true;
        }
        let adjective = self.words.start - 1;
        !before.is_stop
            && self.text.is_joined(adjective)
            && grammar::is_opener(self.text.words[adjective - 1].term)
    }

    /// Whether punctuation or a stop word comes after it.
    pub fn is_closed(&self) -> bool {
        self.word_after().is_none_or(|word| word.is_stop)
    }

    pub fn stands_as_noun(&self) -> bool {
        self.is_opened() && self.is_closed()
    }

    /// Whether an object follows it, as one follows a verb.
    pub fn has_object(&self) -> bool {
        self.word_after().is_some_and(|word| grammar::starts_object(word.term))
    }

    /// Whether it stands where a verb or an adjective does, as after "I" or "very".
    pub fn stands_as_predicate(&self) -> bool {
        self.word_before().is_some_and(|word| grammar::precedes_predicate(word.term))
    }

    pub fn follows_number(&self) -> bool {
        self.word_before().is_some_and(|word| !word.can_name || grammar::is_number(word.term))
    }
}
