//! The words that carry a cluster.

use std::cmp::Reverse;
use std::collections::HashMap;

/// A profile has so many words.
const WORDS: usize = 8;

/// How a cluster uses a word.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct WordUse {
    /// The number of its term.
    pub term: u32,
    /// The share of the cluster's clauses that have it.
    pub share: f32,
    /// The share of all its clauses that are in the cluster.
    pub in_cluster: f32,
}

impl WordUse {
    /// How much it carries the cluster: a word must be common there, and rare elsewhere.
    pub fn weight(&self) -> f32 {
        self.share * self.share * self.in_cluster
    }
}

/// A cluster's commonest words, the commonest first.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Profile(pub Vec<WordUse>);

impl Profile {
    /// The part of its weight, from 0 to 1, that the words which pass a test have.
    pub fn weight_of(&self, test: impl Fn(u32) -> bool) -> f32 {
        let total: f32 = self.0.iter().map(WordUse::weight).sum();
        let passed: f32 = self.0.iter().filter(|word| test(word.term)).map(WordUse::weight).sum();
        if total > 0.0 { passed / total } else { 0.0 }
    }

    /// The share of the cluster's clauses that have its commonest word.
    pub fn top_share(&self) -> f32 {
        self.0.first().map_or(0.0, |word| word.share)
    }
}

/// The profile of each cluster. Each clause has its different content `words`, and a cluster or none.
pub fn profiles(words: &[Vec<u32>], labels: &[Option<usize>]) -> Vec<Profile> {
    let cluster_count = labels.iter().flatten().max().map_or(0, |last| last + 1);
    let mut sizes = vec![0; cluster_count];
    let mut by_cluster = vec![HashMap::<u32, usize>::new(); cluster_count];
    let mut in_all = HashMap::<u32, usize>::new();
    for (terms, label) in words.iter().zip(labels) {
        let Some(cluster) = *label else { continue };
        sizes[cluster] += 1;
        for &term in terms {
            *by_cluster[cluster].entry(term).or_default() += 1;
            *in_all.entry(term).or_default() += 1;
        }
    }

    let mut profiles = Vec::with_capacity(cluster_count);
    for (counts, size) in by_cluster.into_iter().zip(sizes) {
        let mut counts: Vec<(u32, usize)> = counts.into_iter().collect();
        counts.sort_unstable_by_key(|&(term, count)| (Reverse(count), term));
        let word_use = |(term, count): (u32, usize)| WordUse {
            term,
            share: count as f32 / size as f32,
            in_cluster: count as f32 / in_all[&term] as f32,
        };
        profiles.push(Profile(counts.into_iter().take(WORDS).map(word_use).collect()));
    }
    profiles
}
