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
    /// Whether most of the texts should have the phrase itself, as clauses have the word for their subject.
    pub must_cover: bool,
}

impl Offer {
    fn score(&self) -> f32 {
        let Candidate { share, form, weight, terms, .. } = &self.candidate;
        let coverage = if self.must_cover {
            // Where no phrase is common, the plain word does best.
            let is_corner = terms.len() > 1 && *share < 0.1;
            0.15 * (share + 0.1).ln() - 0.2 * f32::from(is_corner)
        } else {
            0.04 * share.ln()
        };
        self.fit + coverage + 0.2 * form + 0.12 * weight - 0.3 * self.verdict
    }
}

/// For each list, the position of its best name that no other has. Names with the same `key` are one, and those in `taken` are
/// in use. Where two topics want a name, the one that it suits better gets it.
pub fn choose(
    lists: &[Vec<Offer>],
    mut taken: BTreeSet<String>,
    key: impl Fn(&str) -> String,
) -> Vec<Option<usize>> {
    let mut bids = Vec::new();
    for (list, offers) in lists.iter().enumerate() {
        for (position, offer) in offers.iter().enumerate() {
            bids.push(Bid { list, position, offer });
        }
    }
    bids.sort_by(|a, b| b.offer.score().total_cmp(&a.offer.score()));
    let mut chosen = vec![None; lists.len()];
    for bid in bids {
        if chosen[bid.list].is_none() && taken.insert(key(&bid.offer.candidate.name)) {
            chosen[bid.list] = Some(bid.position);
        }
    }
    chosen
}

/// An offer, and where it stands among the lists.
struct Bid<'a> {
    list: usize,
    position: usize,
    offer: &'a Offer,
}
