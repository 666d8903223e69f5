//! Adding word weights up by term, and ranking the terms that may describe a topic.

use foldhash::HashMap;
use whyclust_texts::{Vocabulary, Word};
use whyclust_words::{Language, stem};

use crate::topic::{Scored, short};

/// The most words in a list.
pub const WORDS: usize = 50;

/// The mean weight that each term has in a set of texts, heaviest first. Each stands as its first word.
#[derive(Debug)]
pub struct Tally(pub Vec<(Word, f64)>);

impl Tally {
    /// Takes the words of each text with a weight for each.
    pub fn new<'a>(vocabulary: &Vocabulary, texts: impl Iterator<Item = (&'a [Word], &'a [f32])>) -> Self {
        let (mut sums, mut count) = (HashMap::<u32, (Word, f64)>::default(), 0.0);
        for (words, weights) in texts {
            count += 1.0;
            for (&word, &weight) in words.iter().zip(weights) {
                sums.entry(word.term).or_insert((word, 0.0)).1 += f64::from(weight);
            }
        }
        let mut means: Vec<(Word, f64)> = sums.into_values().map(|(word, sum)| (word, sum / count)).collect();
        means.sort_by(|a, b| {
            b.1.total_cmp(&a.1).then_with(|| vocabulary.term(a.0.term).cmp(vocabulary.term(b.0.term)))
        });
        Self(means)
    }
}

/// Picks the words that describe a topic.
#[derive(Debug)]
pub struct Ranker {
    /// The language whose stems tell near-duplicates.
    pub language: Language,
    /// For each term, whether it is a stop word.
    pub stop: Vec<bool>,
    /// For each term, whether it is in too few texts. Empty if none is.
    pub rare: Vec<bool>,
    /// For each term, whether it is of another language than the main one. Empty if none is.
    pub foreign: Vec<bool>,
}

impl Ranker {
    /// The heaviest terms. Lesser kinds of term are shown only if a topic has no better.
    pub fn top(&self, vocabulary: &Vocabulary, tally: &Tally, limit: usize) -> Vec<Scored> {
        let class = |&(word, weight): &(Word, f64)| {
            (weight <= 0.0, word.is_minor(&self.stop), self.rare.get(word.term as usize) == Some(&true))
        };
        let nameable = || tally.0.iter().filter(|(word, _)| word.can_name());
        let best = nameable().map(class).min();
        let ranked = nameable().filter(|entry| Some(class(entry)) == best);
        self.distinct(
            vocabulary,
            ranked.map(|&(word, weight)| (vocabulary.term(word.term).into(), weight)),
            limit,
        )
    }

    /// The first `limit` entries that are no near-duplicate of an earlier one, those in the main language first.
    pub(crate) fn distinct(
        &self,
        vocabulary: &Vocabulary,
        ranked: impl IntoIterator<Item = (String, f64)>,
        limit: usize,
    ) -> Vec<Scored> {
        let mut kept = whyclust_keywords::distinct(ranked, |term| stem(term, self.language), limit);
        let is_foreign = |term: &str| {
            vocabulary.number(term).is_some_and(|term| self.foreign.get(term as usize) == Some(&true))
        };
        kept.sort_by_key(|(words, _)| words.split(' ').any(is_foreign));
        kept.into_iter().map(|(word, score)| Scored { word, score: short(score) }).collect()
    }
}
