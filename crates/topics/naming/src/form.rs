//! How much a phrase looks like a whole noun phrase.

use foldhash::HashMap;

use crate::grammar::{is_article, is_participle_or_adverb, is_particle, is_unspaced};
use crate::occurrence::Occurrence;
use crate::text::Word;

/// A score from about -1 to 1 for the phrase that has these `terms` and `occurrences`.
pub(crate) fn form(terms: &[&str], occurrences: &[Occurrence]) -> f32 {
    let fragment = fragment(occurrences);
    let as_predicate = share(occurrences, Occurrence::stands_as_predicate);
    let is_request = terms.get(1).is_some_and(|term| is_article(term));
    if is_request {
        // A request starts with a plain verb, and only such a one follows "to" or "I".
        let is_past = terms[0].ends_with("ed");
        return 0.8 * as_predicate - 0.5 - 1.5 * fragment - 0.4 * f32::from(is_past);
    }

    let last = terms[terms.len() - 1];
    let as_noun = share(occurrences, Occurrence::stands_as_noun).sqrt();
    let flaw = if terms.len() == 1 {
        // A word that seldom stands as a noun is a verdict or a verb.
        0.5 * f32::from(as_noun < 0.35 && last.is_ascii())
    } else {
        // "Hour delay" lacks its number.
        2.0 * (share(occurrences, Occurrence::follows_number) - 0.2).max(0.0)
    };
    0.8 * as_noun + shape_bonus(terms, occurrences)
        - flaw
        - 1.5 * fragment
        - share(occurrences, Occurrence::has_object)
        - 0.7 * as_predicate
        - 0.4 * f32::from(is_participle_or_adverb(last))
}

/// Whether a phrase mostly follows a number, as "euros" and "minutes" do.
pub(crate) fn is_unit(occurrences: &[Occurrence]) -> bool {
    share(occurrences, Occurrence::follows_number) > 0.5
}

/// What a phrase gains or loses by its length and its small words. Two plain words are best.
fn shape_bonus(terms: &[&str], occurrences: &[Occurrence]) -> f32 {
    let last = terms[terms.len() - 1];
    match terms.len() {
        1 if last.chars().count() == 1 => -1.0,
        1 => 0.0,
        // The particle is a preposition that belongs to what follows.
        _ if is_particle(last) && share(occurrences, Occurrence::is_closed) < 0.7 => -0.5,
        _ if terms.contains(&"and") || terms.contains(&"to") => -0.1,
        2 => 0.3,
        _ if is_unspaced(last) => 0.0,
        _ => 0.2,
    }
}

/// The share of the occurrences that pass a `test`. One more is counted that does not, so that a few prove little.
fn share<'a>(occurrences: &[Occurrence<'a>], test: impl Fn(&Occurrence<'a>) -> bool) -> f32 {
    let passed = occurrences.iter().filter(|occurrence| test(occurrence)).count();
    passed as f32 / (occurrences.len() + 1) as f32
}

/// How much a phrase looks like a part of a longer one: 0 unless one word often stands beside it.
fn fragment(occurrences: &[Occurrence]) -> f32 {
    let before = share_of_commonest(occurrences.iter().map(Occurrence::word_before));
    let after = share_of_commonest(occurrences.iter().map(Occurrence::word_after));
    (before.max(after) - 0.35).max(0.0)
}

/// The share of the commonest of some `neighbors` that could be part of a name. As in [`share`], one more is counted.
fn share_of_commonest<'a>(neighbors: impl Iterator<Item = Option<&'a Word<'a>>>) -> f32 {
    let mut counts = HashMap::<&str, f32>::default();
    let mut total = 1.0;
    for neighbor in neighbors {
        total += 1.0;
        if let Some(word) = neighbor.filter(|word| !word.is_stop || is_particle(word.term)) {
            *counts.entry(word.term).or_default() += 1.0;
        }
    }
    counts.into_values().fold(0.0, f32::max) / total
}
