//! Adding word weights up by term, and ranking the terms that may describe a topic.

use foldhash::HashMap;
use whyclust_glossary::short;
use whyclust_texts::{Vocabulary, Word};
use whyclust_words::{Language, stem};

use crate::topic::Scored;

/// The most words in a list.
pub(crate) const WORDS: usize = 50;

/// The mean weight that each term has in some clauses.
#[derive(Debug)]
pub(crate) struct TermWeights {
    /// The heaviest first. Each term stands as its first word.
    pub terms: Vec<(Word, f64)>,
}

impl TermWeights {
    /// Takes the words of each clause, with a weight for each.
    pub fn new<'a>(vocabulary: &Vocabulary, clauses: impl Iterator<Item = (&'a [Word], &'a [f32])>) -> Self {
        let mut sums = HashMap::<u32, (Word, f64)>::default();
        let mut count = 0.0;
        for (words, weights) in clauses {
            count += 1.0;
            for (&word, &weight) in words.iter().zip(weights) {
                let (_, sum) = sums.entry(word.term).or_insert((word, 0.0));
                *sum += f64::from(weight);
            }
        }
        let mut terms: Vec<(Word, f64)> = sums.into_values().map(|(word, sum)| (word, sum / count)).collect();
        terms.sort_by(|(word, weight), (other, other_weight)| {
            other_weight
                .total_cmp(weight)
                .then_with(|| vocabulary.term(word.term).cmp(vocabulary.term(other.term)))
        });
        Self { terms }
    }
}

/// Picks the words that describe a topic.
#[derive(Debug)]
pub(crate) struct Ranker {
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
    pub fn top(&self, vocabulary: &Vocabulary, weights: &TermWeights, limit: usize) -> Vec<Scored> {
        let flaws = |&(word, weight): &(Word, f64)| {
            (weight <= 0.0, word.is_minor(&self.stop), self.rare.get(word.term as usize) == Some(&true))
        };
        let nameable = || weights.terms.iter().filter(|(word, _)| word.can_name());
        let best = nameable().map(flaws).min();
        let ranked = nameable().filter(|entry| Some(flaws(entry)) == best);
        self.distinct(
            vocabulary,
            ranked.map(|&(word, weight)| (vocabulary.term(word.term).into(), weight)),
            limit,
        )
    }

    /// The first `limit` entries that are no near-duplicate of an earlier one, those in the main language first.
    pub fn distinct(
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
