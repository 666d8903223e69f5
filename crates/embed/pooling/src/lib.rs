//! Ways to reweight a text's word vectors before they are summed, learnt from a corpus.
//!
//! - idf: a word counts `ln((1 + n) / df)` times, and what is in no word counts as if it were in every text.
//! - Averaged: a word's vector is its mean over the corpus, alone or added to the one from its context.
//! - Standardised: each dimension is divided by its deviation over the texts.
//!
//! All are linear in the parts, so a text stays the sum of its words. Each costs O(d) a word.
//!
//! ```
//! use whyclust_pooling::{Reweighting, WordVectors};
//! let terms = ["the", "refund"];
//! let mut parts = ndarray::Array2::ones((3, 4));
//! let mut reweighting = Reweighting::new(true, WordVectors::Contextual);
//! reweighting.learn(&terms, parts.view());
//! reweighting.learn(&terms[..1], parts.view());
//! reweighting.apply(&terms, &mut parts, &mut [1.0; 3]);
//! assert!(parts[[1, 0]] > parts[[0, 0]]);
//! ```

use std::collections::{BTreeMap, BTreeSet};

use ndarray::{Array2, ArrayView1, ArrayView2, Axis};

/// Which vector stands for a word.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum WordVectors {
    /// The one from this text.
    #[default]
    Contextual,
    /// Its mean over the corpus. A word that the corpus lacks keeps its own.
    Averaged,
    /// The sum of both.
    AveragedPlusRegular,
}

/// What a corpus says about one term.
#[derive(Debug, Clone, Default)]
pub struct Term {
    /// The texts that hold it.
    pub documents: u32,
    /// How often it occurs.
    pub occurrences: u32,
    /// The sum of its vectors, where they are averaged.
    pub sum: Vec<f32>,
}

/// What a corpus says about its words and dimensions. The default changes nothing.
#[derive(Debug, Clone, Default)]
pub struct Reweighting {
    /// Whether words are weighted by idf.
    pub idf: bool,
    /// Which vector stands for a word.
    pub word_vectors: WordVectors,
    /// The texts that were seen.
    pub documents: u32,
    /// Their terms.
    pub terms: BTreeMap<String, Term>,
    /// The factor of each dimension; empty if they are not standardised.
    pub scales: Vec<f32>,
}

impl Reweighting {
    /// A reweighting that has seen no text yet.
    pub fn new(idf: bool, word_vectors: WordVectors) -> Self {
        Self { idf, word_vectors, ..Self::default() }
    }

    /// Whether [`Self::learn`] and [`Self::apply`] look at terms.
    pub fn uses_terms(&self) -> bool {
        self.idf || self.word_vectors != WordVectors::Contextual
    }

    /// Takes in one text: its terms, and a row of `parts` for each.
    pub fn learn(&mut self, terms: &[&str], parts: ArrayView2<f32>) {
        self.documents += 1;
        let mut seen = BTreeSet::new();
        for (term, part) in terms.iter().zip(parts.outer_iter()) {
            let entry = self.terms.entry(term.to_string()).or_default();
            entry.documents += u32::from(seen.insert(term));
            entry.occurrences += 1;
            if self.word_vectors != WordVectors::Contextual {
                entry.sum.resize(part.len(), 0.0);
                for (sum, value) in entry.sum.iter_mut().zip(part) {
                    *sum += value;
                }
            }
        }
    }

    /// From now on divides each dimension by its deviation in `vectors`, unless it does not vary.
    pub fn standardize(&mut self, vectors: ArrayView2<f32>) {
        let scale = |deviation: &f32| if *deviation > 1e-6 { deviation.recip() } else { 1.0 };
        self.scales = vectors.std_axis(Axis(0), 0.0).iter().map(scale).collect();
    }

    /// Reweights one text's `parts` and their token counts. Rows beyond the terms belong to no word.
    pub fn apply(&self, terms: &[&str], parts: &mut Array2<f32>, tokens: &mut [f32]) {
        for (index, (mut part, tokens)) in parts.outer_iter_mut().zip(tokens).enumerate() {
            let word = terms.get(index);
            let known = word.and_then(|&word| self.terms.get(word));
            // Terms have sums only where vectors are averaged.
            if let Some(term) = known
                && term.sum.len() == part.len()
                && *tokens > 0.0
            {
                if self.word_vectors == WordVectors::Averaged {
                    part.fill(0.0);
                }
                part.scaled_add((term.occurrences.max(1) as f32).recip(), &ArrayView1::from(&term.sum));
            }
            if self.idf {
                let text_count = match known {
                    Some(term) => term.documents,
                    None if word.is_some() => 1,
                    None => self.documents,
                };
                let weight = ((1.0 + f64::from(self.documents)) / f64::from(text_count.max(1))).ln() as f32;
                part *= weight;
                *tokens *= weight;
            }
            for (value, scale) in part.iter_mut().zip(&self.scales) {
                *value *= scale;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    fn applied(idf: bool, word_vectors: WordVectors) -> Vec<f32> {
        let terms = |text: &'static str| text.split(' ').collect::<Vec<_>>();
        let mut reweighting = Reweighting::new(idf, word_vectors);
        reweighting.learn(&terms("a a b"), array![[1.0], [2.0], [10.0], [99.0]].view());
        reweighting.learn(&terms("a"), array![[6.0], [99.0]].view());
        let mut parts = Array2::ones((4, 1));
        reweighting.apply(&terms("a b new"), &mut parts, &mut [1.0; 4]);
        parts.into_iter().collect()
    }

    #[test]
    fn each_variant_follows_its_formula() {
        assert_eq!(applied(false, WordVectors::Contextual), [1.0; 4]);
        assert_eq!(applied(false, WordVectors::Averaged), [3.0, 10.0, 1.0, 1.0]);
        assert_eq!(applied(false, WordVectors::AveragedPlusRegular), [4.0, 11.0, 1.0, 1.0]);
        assert_eq!(
            applied(true, WordVectors::Contextual),
            [1.5, 3.0, 3.0, 1.5].map(|ratio: f64| ratio.ln() as f32)
        );
    }

    #[test]
    fn standardised_dimensions_have_unit_deviation() {
        let mut vectors = array![[1.0, 7.0], [5.0, 7.0]];
        let mut reweighting = Reweighting::default();
        reweighting.standardize(vectors.view());
        reweighting.apply(&[], &mut vectors, &mut [1.0; 2]);
        assert_eq!(vectors, array![[0.5, 7.0], [2.5, 7.0]]);
    }
}
