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
        let mut holders = BTreeMap::<String, usize>::new();
        for text in texts {
            let lower = text.to_lowercase();
            let mut terms: Vec<&str> = TERM.find_iter(&lower).map(|term| term.as_str()).collect();
            terms.sort_unstable();
            terms.dedup();
            terms.into_iter().for_each(|term| *holders.entry(term.into()).or_default() += 1);
        }
        if holders.is_empty() {
            return Err(Error::NoTerms);
        }
        let weight = |holders: usize| match weighting {
            Weighting::Tf => 1.0,
            Weighting::TfIdf => (((1 + texts.len()) as f64 / (1 + holders) as f64).ln() + 1.0) as f32,
        };
        let (terms, weights) = holders.into_iter().map(|(term, holders)| (term, weight(holders))).unzip();
        Ok(Self { terms, weights })
    }

    /// A vectorizer from saved [`Self::terms`] and [`Self::weights`].
    pub fn new(terms: Vec<String>, weights: Vec<f32>) -> Result<Self, Error> {
        let sound = !terms.is_empty()
            && weights.len() == terms.len()
            && terms.is_sorted_by(|a, b| a < b)
            && weights.iter().all(|weight| (1.0..100.0).contains(weight));
        if sound { Ok(Self { terms, weights }) } else { Err(Error::Damaged) }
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
        let origins: Vec<usize> = (text.char_indices())
            .flat_map(|(at, c)| std::iter::repeat_n(at, c.to_lowercase().map(char::len_utf8).sum()))
            .collect();
        let entry = |found: regex::Match| {
            let term = self.terms.binary_search_by(|term| term.as_str().cmp(found.as_str())).ok()?;
            let (first, last) = (origins[found.start()], origins[found.end() - 1]);
            let word = words.partition_point(|word| word.end <= first);
            let word = words.get(word).filter(|span| span.start <= last).map(|_| word);
            Some(Entry { word, term: term as u32, weight: *self.weights.get(term)? })
        };
        TERM.find_iter(&lower).filter_map(entry).collect()
    }

    /// A unit row for each text. A text with no known term has an empty row.
    pub fn transform(&self, texts: &[&str]) -> CsMat<f32> {
        let _span = tracing::info_span!("vectorize").entered();
        let (mut starts, mut columns, mut values) = (vec![0], Vec::new(), Vec::new());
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
