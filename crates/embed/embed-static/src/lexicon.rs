//! Word evidence: latent semantic vectors for terms that a caller has already picked and numbered.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use ndarray::{Array2, ArrayView2, Axis};
use serde::{Deserialize, Serialize};
use sprs::CsMat;

use crate::Error;

/// Only the commonest terms get a column, which bounds the size of a [`Lexicon`].
const MOST_TERMS: usize = 10_000;

/// Documents as unit rows, in which a term counts once, weighted by its smoothed idf.
#[derive(Debug)]
pub struct Presence {
    /// One row a document.
    pub rows: CsMat<f32>,
    /// The term and idf of each column.
    columns: Vec<(u32, f32)>,
}

impl Presence {
    /// `documents` list their terms in rising order without repeats. A term in one document links nothing, and gets
    /// no column.
    pub fn new(documents: &[Vec<u32>]) -> Self {
        let mut holders = vec![0usize; documents.iter().flatten().max().map_or(0, |&last| last as usize + 1)];
        documents.iter().flatten().for_each(|&term| holders[term as usize] += 1);
        let mut kept: Vec<usize> = (0..holders.len()).filter(|&term| holders[term] > 1).collect();
        kept.sort_by_key(|&term| Reverse(holders[term]));
        kept.truncate(MOST_TERMS);
        kept.sort_unstable();
        let idf = |term: usize| 1.0 + ((1 + documents.len()) as f32 / (1 + holders[term]) as f32).ln();
        let columns: Vec<(u32, f32)> = kept.into_iter().map(|term| (term as u32, idf(term))).collect();
        let (mut starts, mut indices, mut values) = (vec![0], Vec::new(), Vec::new());
        for terms in documents {
            let first = indices.len();
            indices.extend(terms.iter().filter_map(|term| columns.binary_search_by_key(term, |c| c.0).ok()));
            let weights = || indices[first..].iter().map(|&column| columns[column].1);
            let length = weights().map(|idf| idf * idf).sum::<f32>().sqrt();
            values.extend(weights().map(|idf| idf / length));
            starts.push(indices.len());
        }
        Self { rows: CsMat::new((documents.len(), columns.len()), starts, indices, values), columns }
    }

    /// The lexicon that gives a text its row projected on `axes` (a row for each column), scaled to `length`.
    pub fn lexicon(&self, axes: ArrayView2<f32>, length: f32, name: impl Fn(u32) -> String) -> Lexicon {
        let terms = self.columns.iter().enumerate().map(|(row, &(term, _))| (name(term), row)).collect();
        let vectors =
            Array2::from_shape_fn(axes.dim(), |(row, axis)| self.columns[row].1 * axes[[row, axis]]);
        Lexicon { terms, vectors, length }
    }
}

/// A vector for each of some terms.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Lexicon {
    /// The row of each term.
    pub terms: BTreeMap<String, usize>,
    /// The vectors.
    pub vectors: Array2<f32>,
    /// The length of a text's vector.
    pub length: f32,
}

impl Lexicon {
    /// The length of a vector.
    pub fn dimensions(&self) -> usize {
        self.vectors.ncols()
    }

    /// A row for each word of a text. They sum to the text's vector, which is zero if it has no known term. The
    /// occurrences of a term share its vector.
    pub fn parts(&self, terms: &[&str]) -> Array2<f32> {
        let rows: Vec<Option<usize>> = terms.iter().map(|&term| self.terms.get(term).copied()).collect();
        let mut counts = BTreeMap::<usize, f32>::new();
        rows.iter().flatten().for_each(|&row| *counts.entry(row).or_default() += 1.0);
        let mut parts = Array2::zeros((terms.len(), self.dimensions()));
        for (mut part, row) in parts.outer_iter_mut().zip(rows).filter_map(|(part, row)| Some((part, row?))) {
            part.scaled_add(counts[&row].recip(), &self.vectors.row(row));
        }
        let sum = parts.sum_axis(Axis(0));
        let length = sum.dot(&sum).sqrt();
        parts * if length > 1e-4 { self.length / length } else { 0.0 }
    }

    /// Checks a lexicon that was deserialised.
    pub fn validate(&self) -> Result<(), Error> {
        let sound = !self.terms.is_empty() && self.terms.values().all(|&row| row < self.vectors.nrows());
        if sound { Ok(()) } else { Err(Error::Damaged) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_terms_get_their_idf_and_parts_sum_to_the_row() {
        let presence = Presence::new(&[vec![0, 2, 5], vec![0, 5], vec![5], vec![]]);
        let (rows, rare, common) = (presence.rows.to_dense(), 1.0 + (5.0f32 / 3.0).ln(), 1.0 + 1.25f32.ln());
        assert_eq!(rows.dim(), (4, 2));
        assert!((rows[[0, 0]] - rare / rare.hypot(common)).abs() < 1e-6);
        assert_eq!((rows.row(2).to_vec(), rows.row(3).to_vec()), (vec![0.0, 1.0], vec![0.0, 0.0]));

        let lexicon = presence.lexicon(Array2::eye(2).view(), 0.5, |term| term.to_string());
        let parts = lexicon.parts(&["5", "2", "0", "5"]);
        assert!((parts.sum_axis(Axis(0)) - &rows.row(0) * 0.5).iter().all(|error| error.abs() < 1e-6));
        assert!(parts.row(0) == parts.row(3) && parts.row(1).sum() == 0.0);
    }
}
