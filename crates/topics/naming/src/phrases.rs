//! The phrases of a topic that could be its name.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;

use crate::form::{form, is_unit};
use crate::grammar::{is_article, is_filler, is_link, is_particle};
use crate::occurrence::Occurrence;
use crate::spelling::spelling;
use crate::text::Text;

const MOST_WORDS: usize = 4;
/// So many of the commonest phrases are looked at closely.
const LOOKED_AT: usize = 150;

/// A phrase that could name a topic.
#[derive(Debug, Clone)]
pub struct Candidate {
    /// As it is usually written, with a capital.
    pub name: String,
    /// Its words, as they are counted.
    pub terms: Vec<String>,
    /// The share of the texts that have it.
    pub share: f32,
    /// How much it looks like a whole noun phrase, about -1 to 1.
    pub form: f32,
    /// The summed weight of its words.
    pub weight: f32,
    /// Whether it mostly follows a number, and so measures a subject and does not name it.
    pub is_unit: bool,
}

impl Candidate {
    /// Whether it is a verb with its object, which names a request well and an opinion badly.
    pub fn is_request(&self) -> bool {
        self.terms.get(1).is_some_and(|term| is_article(term))
    }
}

/// A phrase of a topic's texts, with all its uses.
struct Phrase<'a> {
    terms: Vec<&'a str>,
    occurrences: Vec<Occurrence<'a>>,
    /// The number of texts that have it.
    text_count: usize,
}

/// The best `count` phrases of a topic's texts. `weight` says, from 0 to 1, how much a term speaks for the topic.
pub fn candidates(texts: &[Text], weight: impl Fn(&str) -> f32, count: usize) -> Vec<Candidate> {
    let phrases = phrases_by_frequency(texts, &weight);
    // Where anything recurs, a phrase of a single text is no name. Nor is one that is far rarer than the commonest.
    let most_texts = phrases.first().map_or(0, |phrase| phrase.text_count);
    let least_texts = most_texts.div_ceil(25).max(most_texts.min(2));

    let mut rated: Vec<(f32, Candidate)> = Vec::new();
    for phrase in phrases.iter().take(LOOKED_AT).filter(|phrase| phrase.text_count >= least_texts) {
        let weights = phrase.terms.iter().map(|term| weight(term));
        let relevance = weights.clone().fold(0.0, f32::max);
        let candidate = Candidate {
            name: spelling(&phrase.occurrences),
            terms: phrase.terms.iter().map(|&term| term.into()).collect(),
            share: phrase.text_count as f32 / texts.len() as f32,
            form: form(&phrase.terms, &phrase.occurrences),
            weight: weights.sum(),
            is_unit: is_unit(&phrase.occurrences),
        };
        let rating = 0.3 * candidate.share.ln() + relevance.sqrt() + candidate.form;
        rated.push((rating, candidate));
    }
    rated.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    rated.into_iter().take(count).map(|(_, candidate)| candidate).collect()
}

/// The phrases that have a word with some `weight`, those in the most texts first.
fn phrases_by_frequency<'a>(texts: &'a [Text], weight: &impl Fn(&str) -> f32) -> Vec<Phrase<'a>> {
    let mut by_terms = HashMap::<Vec<&str>, Vec<Occurrence>>::default();
    for (text_number, text) in texts.iter().enumerate() {
        for words in (0..text.words.len()).flat_map(|first| phrases_from(text, first)) {
            let terms = text.words[words.clone()].iter().map(|word| word.term);
            if terms.clone().any(|term| weight(term) > 0.0) {
                by_terms.entry(terms.collect()).or_default().push(Occurrence { text_number, text, words });
            }
        }
    }
    let mut phrases = Vec::with_capacity(by_terms.len());
    for (terms, occurrences) in by_terms {
        let text_count = occurrences.chunk_by(|a, b| a.text_number == b.text_number).count();
        phrases.push(Phrase { terms, occurrences, text_count });
    }
    phrases
        .sort_unstable_by(|a, b| (Reverse(a.text_count), &a.terms).cmp(&(Reverse(b.text_count), &b.terms)));
    phrases
}

/// The runs of words from `first` on that could be a name.
fn phrases_from(text: &Text, first: usize) -> impl Iterator<Item = Range<usize>> {
    (first..text.words.len().min(first + MOST_WORDS))
        .take_while(
            move |&next| if next == first { can_start(text, first) } else { can_go_on(text, first, next) },
        )
        .filter(move |&last| can_end(text, first, last))
        .map(move |last| first..last + 1)
}

fn can_start(text: &Text, first: usize) -> bool {
    let word = &text.words[first];
    word.is_content() && text.gap(first) != "-" && !is_filler(word.term)
}

/// Whether a phrase that runs from `first` up to the word `next` can take that word too.
fn can_go_on(text: &Text, first: usize, next: usize) -> bool {
    if !text.is_joined(next) {
        return false;
    }
    let word = &text.words[next];
    if word.is_content() {
        return true;
    }
    // A small word must follow a content word.
    text.words[next - 1].is_content()
        && (is_link(word.term) || is_particle(word.term) || (next == first + 1 && is_article(word.term)))
}

fn can_end(text: &Text, first: usize, last: usize) -> bool {
    if text.gap(last + 1) == "-" {
        return false;
    }
    let word = &text.words[last];
    if word.is_content() && !is_filler(word.term) {
        return true;
    }
    last > first && is_particle(word.term) && text.words[last - 1].is_content()
}
