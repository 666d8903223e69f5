//! Which words are common enough to show without the texts.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::corpus::Corpus;
use crate::words::segment;

/// Texts that share this much of their words are near-copies.
const ALIKE: f64 = 0.5;
/// So is a text of [`LONG_ENOUGH`] words or more, and one that holds this much of it.
const CONTAINED: f64 = 0.8;
const LONG_ENOUGH: usize = 5;

fn are_near_copies(a: &BTreeSet<u32>, b: &BTreeSet<u32>) -> bool {
    let (shared, least) = (a.intersection(b).count(), a.len().min(b.len()));
    shared as f64 >= ALIKE * (a.len() + b.len() - shared) as f64
        || (least >= LONG_ENOUGH && shared as f64 >= CONTAINED * least as f64)
}

impl Corpus {
    /// Those of some words or phrases that at least `least` distinct texts use, where near-copies count once.
    pub fn common<'a>(&self, phrases: impl IntoIterator<Item = &'a str>, least: usize) -> BTreeSet<&'a str> {
        type Wanted<'a> = (&'a str, Vec<u32>, Vec<BTreeSet<u32>>);
        let mut by_first = HashMap::<u32, Vec<Wanted>>::default();
        for phrase in BTreeSet::from_iter(phrases) {
            let terms: Option<Vec<u32>> =
                segment(phrase).into_iter().map(|(_, term)| self.vocabulary().number(&term)).collect();
            if let Some(terms) = terms.filter(|terms| !terms.is_empty()) {
                by_first.entry(terms[0]).or_default().push((phrase, terms, Vec::new()));
            }
        }
        for text in self.texts() {
            let own =
                std::cell::LazyCell::new(|| BTreeSet::from_iter(text.words.iter().map(|word| word.term)));
            for (at, word) in text.words.iter().enumerate() {
                for (_, terms, users) in
                    by_first.get_mut(&word.term).into_iter().flatten().filter(|wanted| wanted.2.len() < least)
                {
                    let is_here = text.words[at..]
                        .iter()
                        .map(|word| word.term)
                        .take(terms.len())
                        .eq(terms.iter().copied());
                    if is_here && !users.iter().any(|other| are_near_copies(&own, other)) {
                        users.push(own.clone());
                    }
                }
            }
        }
        by_first
            .into_values()
            .flatten()
            .filter(|(.., users)| users.len() >= least)
            .map(|(phrase, ..)| phrase)
            .collect()
    }
}
