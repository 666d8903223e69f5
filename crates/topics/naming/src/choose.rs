//! One name for each topic.

use std::collections::BTreeSet;

use crate::phrases::Candidate;

/// A candidate, and what is known of its meaning.
#[derive(Debug, Clone)]
pub struct Offer {
    /// The phrase.
    pub candidate: Candidate,
    /// How well it stands for the topic and not for its neighbours: a cosine.
    pub fit: f32,
    /// How much of a verdict it is, from 0 to 1.
    pub verdict: f32,
}

impl Offer {
    fn score(&self) -> f32 {
        self.fit + 0.04 * self.candidate.share.ln() + 0.2 * self.candidate.form + 0.12 * self.candidate.weight
            - 0.3 * self.verdict
    }
}

/// For each list, the place of its best name that no other has. Names with the same `key` are one, and those in `taken` are
/// in use. Where two topics want a name, the one that it suits better gets it.
pub fn choose(
    lists: &[Vec<Offer>],
    mut taken: BTreeSet<String>,
    key: impl Fn(&str) -> String,
) -> Vec<Option<usize>> {
    let mut pairs: Vec<(usize, usize)> = lists
        .iter()
        .enumerate()
        .flat_map(|(list, options)| (0..options.len()).map(move |at| (list, at)))
        .collect();
    pairs.sort_by(|a, b| lists[b.0][b.1].score().total_cmp(&lists[a.0][a.1].score()));
    let mut chosen = vec![None; lists.len()];
    for (list, at) in pairs {
        if chosen[list].is_none() && taken.insert(key(&lists[list][at].candidate.name)) {
            chosen[list] = Some(at);
        }
    }
    chosen
}
