//! The candidates of every document, from which any class's keywords are ranked.

use crate::packed::PackedToken;
use crate::weighting::Weighting;

pub(crate) const LONGEST_PHRASE: usize = 3;
/// The term ids of a candidate, padded with [`ABSENT`].
pub(crate) type Phrase = [u32; LONGEST_PHRASE];
/// No term. An `Option` would double the size of the millions of phrases that are sorted.
pub(crate) const ABSENT: u32 = u32::MAX;

/// A term or phrase that can be a keyword.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Candidate {
    pub phrase: Phrase,
    /// Its occurrences in all documents.
    pub count: usize,
}

/// A phrase with its weight in one class.
struct Weighted {
    phrase: Phrase,
    weight: f64,
}

/// Documents whose candidates have been counted. Ranking a class takes time in proportion to its own documents.
#[derive(Debug, Clone, Default)]
pub struct Index {
    pub(crate) terms: Vec<Box<str>>,
    pub(crate) candidates: Vec<Candidate>,
    /// For each document, the number of the candidate at each occurrence of one.
    pub(crate) occurrences: Vec<Vec<u32>>,
    /// The tokens of each document that has no candidate.
    pub(crate) without_candidates: foldhash::HashMap<usize, Vec<PackedToken>>,
    /// The number of occurrences in all documents.
    pub(crate) total: usize,
}

impl Index {
    /// The best `limit` candidates of a class of `documents`, one of `classes`, by falling weight and then by text.
    ///
    /// A class with no candidate gets its rare words or, failing those, its stop words, weighted by their share.
    pub fn keywords(
        &self,
        documents: &[usize],
        classes: usize,
        weighting: &Weighting,
        limit: usize,
    ) -> Vec<(String, f64)> {
        let mut ranked = self.weigh_candidates(documents, classes, weighting);
        if ranked.is_empty() {
            ranked = self.weigh_other_words(documents);
        }
        let best_first = |a: &Weighted, b: &Weighted| {
            b.weight.total_cmp(&a.weight).then_with(|| self.words(a.phrase).cmp(self.words(b.phrase)))
        };
        if ranked.len() > limit {
            ranked.select_nth_unstable_by(limit, best_first);
            ranked.truncate(limit);
        }
        ranked.sort_unstable_by(best_first);
        ranked.into_iter().map(|keyword| (join(self.words(keyword.phrase)), keyword.weight)).collect()
    }

    fn words(&self, phrase: Phrase) -> impl Iterator<Item = &str> {
        phrase.into_iter().filter(|&term| term != ABSENT).map(|term| &*self.terms[term as usize])
    }

    /// The c-TF-IDF of each candidate of a class of `documents`.
    fn weigh_candidates(&self, documents: &[usize], classes: usize, weighting: &Weighting) -> Vec<Weighted> {
        let mut occurrences: Vec<u32> =
            documents.iter().flat_map(|&document| &self.occurrences[document]).copied().collect();
        occurrences.sort_unstable();
        let class_size = occurrences.len() as f64;
        // BERTopic's mean can be cut to 0, which would make every weight 0.
        let mean_size = (self.total / classes.max(1)).max(1) as f64;
        let weigh = |of_one_candidate: &[u32]| {
            let Candidate { phrase, count } = self.candidates[of_one_candidate[0] as usize];
            let share = of_one_candidate.len() as f64 / class_size;
            Weighted { phrase, weight: weighting.weight(share, count as f64, mean_size) }
        };
        occurrences.chunk_by(u32::eq).map(weigh).collect()
    }

    /// The share of each word in a class that has no candidate. Stop words count only if it has no others.
    fn weigh_other_words(&self, documents: &[usize]) -> Vec<Weighted> {
        let tokens = documents.iter().filter_map(|document| self.without_candidates.get(document)).flatten();
        let has_content = tokens.clone().any(|token| !token.is_stop());
        let mut terms: Vec<u32> = tokens
            .filter(|token| !(has_content && token.is_stop()))
            .map(|token| token.term())
            .filter(|&term| !self.terms[term as usize].is_empty())
            .collect();
        terms.sort_unstable();
        let weigh = |of_one_term: &[u32]| Weighted {
            phrase: [of_one_term[0], ABSENT, ABSENT],
            weight: of_one_term.len() as f64 / terms.len() as f64,
        };
        terms.chunk_by(u32::eq).map(weigh).collect()
    }
}

fn join<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let mut phrase = String::new();
    for word in words {
        if !phrase.is_empty() && !phrase.ends_with(is_unspaced) && !word.starts_with(is_unspaced) {
            phrase.push(' ');
        }
        phrase.push_str(word);
    }
    phrase
}

/// Thai, Lao, Burmese, Khmer, kana and Han are written without spaces.
fn is_unspaced(letter: char) -> bool {
    matches!(letter as u32, 0xe00..=0xeff | 0x1000..=0x109f | 0x1780..=0x17ff | 0x3005..=0x30ff | 0x3400..=0x9fff
        | 0xf900..=0xfaff | 0xff66..=0xff9f | 0x20000..=0x323af)
}
