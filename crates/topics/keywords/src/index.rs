//! The candidates of every document, from which any class's keywords are ranked.

use crate::weighting::Weighting;

pub(crate) const LONGEST_PHRASE: usize = 3;
/// The term ids of a candidate, padded with `ABSENT`.
pub(crate) type Phrase = [u32; LONGEST_PHRASE];
pub(crate) const ABSENT: u32 = u32::MAX;

/// Documents whose candidates have been counted. Ranking a class takes time in proportion to its own documents.
#[derive(Debug, Clone, Default)]
pub struct Index {
    pub(crate) terms: Vec<Box<str>>,
    /// Each candidate, and its count in all documents.
    pub(crate) candidates: Vec<(Phrase, usize)>,
    /// For each document, its occurrences of candidates.
    pub(crate) occurrences: Vec<Vec<u32>>,
    /// For each document without any: its terms, and whether each is a stop word.
    pub(crate) bare: foldhash::HashMap<usize, Vec<(bool, u32)>>,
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
        let mut found: Vec<u32> =
            documents.iter().flat_map(|&document| &self.occurrences[document]).copied().collect();
        found.sort_unstable();
        // BERTopic's mean can be cut to 0, which would make every weight 0.
        let (mean, size) = ((self.total / classes.max(1)).max(1) as f64, found.len() as f64);
        let weigh = |same: &[u32]| {
            let (phrase, total) = self.candidates[same[0] as usize];
            (phrase, weighting.weight(same.len() as f64 / size, total as f64, mean))
        };
        let mut weighted = if found.is_empty() {
            self.fallback(documents)
        } else {
            found.chunk_by(u32::eq).map(weigh).collect()
        };
        let words = |phrase: Phrase| {
            phrase.into_iter().filter(|&id| id != ABSENT).map(|id| &*self.terms[id as usize])
        };
        let order = |a: &(Phrase, f64), b: &(Phrase, f64)| {
            b.1.total_cmp(&a.1).then_with(|| words(a.0).cmp(words(b.0)))
        };
        if weighted.len() > limit {
            weighted.select_nth_unstable_by(limit, order);
            weighted.truncate(limit);
        }
        weighted.sort_unstable_by(order);
        weighted.into_iter().map(|(phrase, weight)| (join(words(phrase)), weight)).collect()
    }

    fn fallback(&self, documents: &[usize]) -> Vec<(Phrase, f64)> {
        let mut tokens: Vec<(bool, u32)> =
            documents.iter().filter_map(|at| self.bare.get(at)).flatten().copied().collect();
        let has_content = tokens.iter().any(|(stop, _)| !stop);
        tokens.retain(|&(stop, id)| stop != has_content && !self.terms[id as usize].is_empty());
        tokens.sort_unstable();
        let share =
            |same: &[(bool, u32)]| ([same[0].1, ABSENT, ABSENT], same.len() as f64 / tokens.len() as f64);
        tokens.chunk_by(|a, b| a == b).map(share).collect()
    }
}

fn join<'a>(words: impl Iterator<Item = &'a str>) -> String {
    words.fold(String::new(), |mut phrase, word| {
        if !phrase.is_empty() && !phrase.ends_with(is_unspaced) && !word.starts_with(is_unspaced) {
            phrase.push(' ');
        }
        phrase + word
    })
}

/// Thai, Lao, Burmese, Khmer, kana and Han are written without spaces.
fn is_unspaced(c: char) -> bool {
    matches!(c as u32, 0xe00..=0xeff | 0x1000..=0x109f | 0x1780..=0x17ff | 0x3005..=0x30ff | 0x3400..=0x9fff
        | 0xf900..=0xfaff | 0xff66..=0xff9f | 0x20000..=0x323af)
}
