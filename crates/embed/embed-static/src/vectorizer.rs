//! Tf and tf-idf.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use sprs::CsMat;

use crate::Error;

/// scikit-learn's `\b\w\w+\b`. Python's `\w`, unlike Rust's, leaves out combining marks.
static TERM: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[\p{L}\p{N}_]{2,}").expect("the pattern is valid"));

/// What one occurrence of a term weighs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weighting {
    /// 1.
    Tf,
    /// The term's smoothed inverse document frequency.
    TfIdf,
}

/// One occurrence of a term.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// The index of the first word span that it overlaps.
    pub word: Option<usize>,
    /// Its column.
    pub term: u32,
    /// 1 or its idf, not normalised.
    pub weight: f32,
}

/// A vocabulary in alphabetical order, with a weight for each term.
#[derive(Clone, Debug, PartialEq)]
pub struct Vectorizer {
    terms: Vec<String>,
    weights: Vec<f32>,
}

impl Vectorizer {
    /// Learns the vocabulary: every run of two or more letters, digits or underscores, in lower case.
    pub fn fit(texts: &[&str], weighting: Weighting) -> Result<Self, Error> {
        let _span = tracing::info_span!("fit vocabulary").entered();
        let mut text_counts = BTreeMap::<String, usize>::new();
        for text in texts {
            let lower = text.to_lowercase();
            let mut terms: Vec<&str> = TERM.find_iter(&lower).map(|term| term.as_str()).collect();
            terms.sort_unstable();
            terms.dedup();
            for term in terms {
                *text_counts.entry(term.into()).or_default() += 1;
            }
        }
        if text_counts.is_empty() {
            return Err(Error::NoTerms);
        }
        let weight = |text_count: usize| match weighting {
            Weighting::Tf => 1.0,
            Weighting::TfIdf => (((1 + texts.len()) as f64 / (1 + text_count) as f64).ln() + 1.0) as f32,
        };
        let (terms, weights) =
            text_counts.into_iter().map(|(term, text_count)| (term, weight(text_count))).unzip();
        Ok(Self { terms, weights })
    }

    /// A vectorizer from saved [`Self::terms`] and [`Self::weights`].
    pub fn new(terms: Vec<String>, weights: Vec<f32>) -> Result<Self, Error> {
        let is_sound = !terms.is_empty()
            && weights.len() == terms.len()
            && terms.is_sorted_by(|a, b| a < b)
            && weights.iter().all(|weight| (1.0..100.0).contains(weight));
        if is_sound { Ok(Self { terms, weights }) } else { Err(Error::Damaged) }
    }

    /// The weight of each column.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// The number of terms.
    pub fn len(&self) -> usize {
        self.terms.len()
    }

    /// Whether there are no terms, which is never so after [`Self::fit`].
    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    /// The term of each column.
    pub fn terms(&self) -> &[String] {
        &self.terms
    }

    /// Every occurrence of a known term, in text order. `words` are byte spans, ascending and disjoint.
    pub fn parts(&self, text: &str, words: &[Range<usize>]) -> Vec<Entry> {
        let lower = text.to_lowercase();
        // Lower case can change a character's length, so note where each of its bytes came from.
        let mut origins = Vec::with_capacity(lower.len());
        for (offset, character) in text.char_indices() {
            let lower_bytes = character.to_lowercase().map(char::len_utf8).sum();
            origins.extend(std::iter::repeat_n(offset, lower_bytes));
        }
        let mut entries = Vec::new();
        for occurrence in TERM.find_iter(&lower) {
            let Ok(term) = self.terms.binary_search_by(|term| term.as_str().cmp(occurrence.as_str())) else {
                continue;
            };
            let first = origins[occurrence.start()];
            let last = origins[occurrence.end() - 1];
            let word = words.partition_point(|word| word.end <= first);
            let overlaps = words.get(word).is_some_and(|span| span.start <= last);
            entries.push(Entry {
                word: overlaps.then_some(word),
                term: term as u32,
                weight: self.weights[term],
            });
        }
        entries
    }

    /// A unit row for each text. A text with no known term has an empty row.
    pub fn transform(&self, texts: &[&str]) -> CsMat<f32> {
        let _span = tracing::info_span!("vectorize").entered();
        let mut starts = vec![0];
        let mut columns = Vec::new();
        let mut values = Vec::new();
        for text in texts {
            let mut row = BTreeMap::<usize, f64>::new();
            for entry in self.parts(text, &[]) {
                *row.entry(entry.term as usize).or_default() += f64::from(entry.weight);
            }
            let length = row.values().map(|value| value * value).sum::<f64>().sqrt();
            columns.extend(row.keys());
            values.extend(row.values().map(|value| (value / length) as f32));
            starts.push(columns.len());
        }
        CsMat::new((texts.len(), self.len()), starts, columns, values)
    }
}
