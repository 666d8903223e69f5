//! Adding word weights up by term, and ranking the terms that may describe a topic.

use std::collections::{HashMap, HashSet};

use whyclust_words::{Kind, Language, StopList, segment, stem, term};

use crate::verdict::short;
use crate::{Model, Scored};

/// One word of a text, as descriptions count it.
pub(crate) struct Term {
    pub text: Box<str>,
    kind: Kind,
    stop: bool,
    /// Whether a phrase may run on from the word before.
    pub joined: bool,
}

impl Term {
    /// URLs and HTML leftovers never describe a topic.
    pub fn can_name(&self) -> bool {
        !matches!(self.kind, Kind::Url | Kind::Entity)
    }

    pub fn is_content(&self) -> bool {
        self.can_name() && !self.is_minor()
    }

    /// Stop words, numbers and handles describe only a topic that has nothing else.
    pub fn is_minor(&self) -> bool {
        self.stop || matches!(self.kind, Kind::Number | Kind::Handle)
    }
}

pub(crate) fn terms(text: &str, stop: &StopList) -> Vec<Term> {
    let mut terms: Vec<Term> = Vec::new();
    for word in segment(text) {
        let text = term(&text[word.bytes]);
        let joined = word.joined && terms.last().is_some_and(Term::can_name);
        terms.push(Term { stop: stop.contains(&text), text: text.into(), kind: word.kind, joined });
    }
    terms
}

/// The mean weight that each term has in a set of texts, heaviest first.
pub(crate) struct Tally<'a>(pub Vec<(&'a Term, f64)>);

impl<'a> Tally<'a> {
    /// Takes the terms of each text with a weight for each.
    pub fn new<'w>(texts: impl Iterator<Item = (&'a [Term], &'w [f32])>) -> Self {
        let (mut sums, mut count) = (HashMap::<&str, (&Term, f64)>::new(), 0.0);
        for (terms, weights) in texts {
            count += 1.0;
            for (term, &weight) in terms.iter().zip(weights) {
                sums.entry(&term.text).or_insert((term, 0.0)).1 += f64::from(weight);
            }
        }
        let mut means: Vec<(&Term, f64)> =
            sums.into_values().map(|(term, sum)| (term, sum / count)).collect();
        means.sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| a.0.text.cmp(&b.0.text)));
        Self(means)
    }
}

/// Picks the words that describe a topic.
pub(crate) struct Ranker<'a> {
    language: Language,
    /// Terms that are in too few texts.
    rare: HashSet<&'a str>,
}

impl<'a> Ranker<'a> {
    pub fn new(model: &Model, texts: impl Iterator<Item = &'a [Term]>) -> Self {
        let least = model.naming.min_documents;
        let mut documents = HashMap::<&str, usize>::new();
        for terms in texts.take_while(|_| least > 1) {
            let distinct: HashSet<&str> = terms.iter().map(|term| &*term.text).collect();
            distinct.into_iter().for_each(|term| *documents.entry(term).or_default() += 1);
        }
        let rare = documents.into_iter().filter(|&(_, count)| count < least).map(|(term, _)| term).collect();
        Self { language: model.embedder.language(), rare }
    }

    /// The heaviest terms. Lesser kinds of term are shown only if a topic has no better.
    pub fn top(&self, tally: &Tally, limit: usize) -> Vec<Scored> {
        let class = |&(term, weight): &(&Term, f64)| {
            (weight <= 0.0, term.is_minor(), self.rare.contains(&*term.text))
        };
        let nameable = || tally.0.iter().filter(|(term, _)| term.can_name());
        let best = nameable().map(class).min();
        let ranked = nameable().filter(|entry| Some(class(entry)) == best);
        self.distinct(ranked.map(|&(term, weight)| (term.text.to_string(), weight)), limit)
    }

    /// The first `limit` entries that are no near-duplicate of an earlier one.
    pub fn distinct(&self, ranked: impl IntoIterator<Item = (String, f64)>, limit: usize) -> Vec<Scored> {
        let kept = whyclust_keywords::distinct(ranked, |term| stem(term, self.language), limit);
        kept.into_iter().map(|(word, score)| Scored { word, score: short(score) }).collect()
    }
}
