//! A text's words in little memory, and the terms that they stand for.

use std::ops::Range;

use foldhash::HashMap;
use whyclust_words::{Kind, StopList};

/// One word of a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Word {
    start: u32,
    end: u32,
    /// Its term's number in the [`Vocabulary`].
    pub term: u32,
    /// What it is.
    pub kind: Kind,
    /// Whether a phrase may run on from the word before.
    pub joined: bool,
    /// Whether it is the first of its sentence.
    pub opens_sentence: bool,
}

impl Word {
    pub(crate) fn with_term(self, term: u32) -> Self {
        Self { term, ..self }
    }

    pub(crate) fn into_markup(self) -> Self {
        Self { kind: Kind::Entity, ..self }
    }

    /// The same word, at `start` of another text.
    pub(crate) fn moved_to(self, start: usize) -> Self {
        Self { start: start as u32, end: start as u32 + self.end - self.start, ..self }
    }

    /// Where it lies in its text.
    pub fn bytes(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// URLs and HTML leftovers never describe a topic.
    pub fn can_name(&self) -> bool {
        !matches!(self.kind, Kind::Url | Kind::Entity)
    }

    /// Stop words, numbers and handles describe only a topic that has nothing else. `stop` is [`Vocabulary::stops`].
    pub fn is_minor(&self, stop: &[bool]) -> bool {
        stop[self.term as usize] || matches!(self.kind, Kind::Number | Kind::Handle)
    }

    /// Whether it says something about a subject.
    pub fn is_content(&self, stop: &[bool]) -> bool {
        self.can_name() && !self.is_minor(stop)
    }
}

/// A text's words, each with its term. The words' term numbers are not set yet.
pub(crate) fn segment(text: &str) -> Vec<(Word, String)> {
    let mut last_sentence = None;
    let with_term = |word: whyclust_words::Word| {
        let compact = Word {
            start: word.bytes.start as u32,
            end: word.bytes.end as u32,
            term: 0,
            kind: word.kind,
            joined: word.joined,
            opens_sentence: last_sentence != Some(word.sentence),
        };
        last_sentence = Some(word.sentence);
        (compact, whyclust_words::term(&text[word.bytes]))
    };
    whyclust_words::segment(text).into_iter().map(with_term).collect()
}

/// The forms under which words are counted, numbered as they first appear.
#[derive(Debug, Clone, Default)]
pub struct Vocabulary {
    terms: Vec<Box<str>>,
    numbers: HashMap<Box<str>, u32>,
}

impl Vocabulary {
    pub(crate) fn add(&mut self, term: &str) -> u32 {
        if let Some(number) = self.number(term) {
            return number;
        }
        let number = self.terms.len() as u32;
        self.numbers.insert(term.into(), number);
        self.terms.push(term.into());
        number
    }

    /// The term of a number.
    pub fn term(&self, number: u32) -> &str {
        &self.terms[number as usize]
    }

    /// The number of a term.
    pub fn number(&self, term: &str) -> Option<u32> {
        self.numbers.get(term).copied()
    }

    /// For each number, whether its term is on the list.
    pub fn stops(&self, list: &StopList) -> Vec<bool> {
        self.terms.iter().map(|term| list.contains(term)).collect()
    }
}
