//! The phrases of a topic that could be its name.

use std::ops::Range;

use foldhash::HashMap;

use crate::grammar::{is_article, is_filler, is_number, is_particle, is_unspaced, links, opens};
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
}

impl Candidate {
    /// Whether it is a verb with its object, which names a request well and an opinion badly.
    pub fn is_request(&self) -> bool {
        self.terms.get(1).is_some_and(|term| is_article(term))
    }
}

/// A text, and some of its words.
type Use = (usize, Range<usize>);

/// The best `count` phrases of a topic's texts. `weight` says, from 0 to 1, how much a term speaks for the topic.
pub fn candidates(texts: &[Text], weight: impl Fn(&str) -> f32, count: usize) -> Vec<Candidate> {
    let mut uses = HashMap::<Vec<&str>, Vec<Use>>::default();
    for (at, text) in texts.iter().enumerate() {
        for words in (0..text.words.len())
            .flat_map(|first| phrases_from(text, first))
            .filter(|words| text.words[words.clone()].iter().any(|word| weight(word.term) > 0.0))
        {
            uses.entry(text.words[words.clone()].iter().map(|word| word.term).collect())
                .or_default()
                .push((at, words));
        }
    }
    let holders = |uses: &[Use]| uses.chunk_by(|a, b| a.0 == b.0).count();
    let mut common: Vec<(&Vec<&str>, &Vec<Use>)> = uses.iter().collect();
    common.sort_by_cached_key(|&(terms, uses)| (std::cmp::Reverse(holders(uses)), terms));
    // Where anything recurs, a phrase of a single text is no name.
    let least = common.first().map_or(0, |(_, uses)| holders(uses).div_ceil(25).max(holders(uses).min(2)));
    let rate = |(terms, own): (&Vec<&str>, &Vec<Use>)| {
        let (share, form) = (holders(own) as f32 / texts.len() as f32, form(texts, terms, own));
        let relevance = terms.iter().map(|term| weight(term)).fold(0.0, f32::max);
        let candidate = Candidate {
            name: spelling(texts, own),
            terms: terms.iter().map(|&term| term.into()).collect(),
            share,
            form,
            weight: terms.iter().map(|term| weight(term)).sum(),
        };
        (0.3 * share.ln() + relevance.sqrt() + form, candidate)
    };
    let mut rated: Vec<(f32, Candidate)> =
        common.into_iter().take(LOOKED_AT).filter(|(_, uses)| holders(uses) >= least).map(rate).collect();
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    rated.into_iter().take(count).map(|(_, candidate)| candidate).collect()
}

fn phrases_from<'a>(text: &'a Text, first: usize) -> impl Iterator<Item = Range<usize>> + 'a {
    let is_content = move |at: usize| text.words[at].can_name && !text.words[at].is_stop;
    let is_hyphen = move |at: usize| text.gap(at) == "-";
    let ends_in_particle =
        move |at: usize| at > first && is_particle(text.words[at].term) && is_content(at - 1);
    let goes_on = move |&at: &usize| match at == first {
        true => is_content(at) && !is_hyphen(at) && !is_filler(text.words[at].term),
        false => {
            text.is_joined(at)
                && (is_content(at)
                    || (is_content(at - 1)
                        && (links(text.words[at].term)
                            || ends_in_particle(at)
                            || (at == first + 1 && is_article(text.words[at].term)))))
        }
    };
    let can_end = move |&at: &usize| {
        !is_hyphen(at + 1) && ((is_content(at) && !is_filler(text.words[at].term)) || ends_in_particle(at))
    };
    (first..text.words.len().min(first + MOST_WORDS))
        .take_while(goes_on)
        .filter(can_end)
        .map(move |last| first..last + 1)
}

/// The share of the commonest of some words, where `None` is no word.
fn commonest<'a>(words: impl Iterator<Item = Option<&'a str>>) -> f32 {
    let (mut counts, mut all) = (HashMap::<&str, f32>::default(), 1.0);
    for word in words {
        all += 1.0;
        word.into_iter().for_each(|word| *counts.entry(word).or_default() += 1.0);
    }
    counts.into_values().fold(0.0, f32::max) / all
}

fn form(texts: &[Text], terms: &[&str], uses: &[Use]) -> f32 {
    let share = |test: &dyn Fn(&Text, &Range<usize>) -> bool| {
        uses.iter().filter(|(at, words)| test(&texts[*at], words)).count() as f32 / (uses.len() + 1) as f32
    };
    let before = |text: &Text<'_>, words: &Range<usize>| text.is_joined(words.start).then(|| words.start - 1);
    let after = |text: &Text<'_>, words: &Range<usize>| text.is_joined(words.end).then_some(words.end);
    let is_opened = |text: &Text, words: &Range<usize>| {
        // One adjective may stand between.
        let opener = |at: usize| opens(text.words[at].term);
        before(text, words)
            .is_some_and(|at| opener(at) || (!text.words[at].is_stop && text.is_joined(at) && opener(at - 1)))
    };
    let is_closed =
        |text: &Text, words: &Range<usize>| after(text, words).is_none_or(|at| text.words[at].is_stop);
    // A verb is followed by its object.
    let has_object = |text: &Text, words: &Range<usize>| {
        after(text, words).is_some_and(|at| {
            ["the", "a", "an", "my", "me", "us", "it", "your", "them", "this"].contains(&text.words[at].term)
        })
    };
    let follows_subject = |text: &Text, words: &Range<usize>| {
        before(text, words).is_some_and(|at| {
            [
                "i", "we", "they", "to", "you", "was", "were", "is", "are", "very", "so", "be", "been",
                "not", "can", "will", "too", "really",
            ]
            .contains(&text.words[at].term)
        })
    };
    let neighbor = |place: &dyn Fn(&Text, &Range<usize>) -> Option<usize>| {
        let word = |(at, words): &Use| place(&texts[*at], words).map(|place| &texts[*at].words[place]);
        commonest(uses.iter().map(|own| {
            word(own).filter(|word| !word.is_stop || is_particle(word.term)).map(|word| word.term)
        }))
    };
    let fragment = (neighbor(&before).max(neighbor(&after)) - 0.35).max(0.0);
    let last = terms[terms.len() - 1];
    let length = match terms.len() {
        1 if last.chars().count() == 1 => -1.0,
        1 => 0.0,
        _ if is_particle(last) && share(&is_closed) < 0.7 => -0.5,
        _ if terms.contains(&"and") || terms.contains(&"to") => -0.1,
        2 => 0.3,
        _ if is_unspaced(last) => 0.0,
        _ => 0.2,
    };
    let is_participle = last.len() > 4
        && (last.ends_with("ed") && !last.ends_with("eed") || last.ends_with("ly") && last != "family");
    if terms.get(1).is_some_and(|term| is_article(term)) {
        // Only a plain verb follows "to" or "I".
        return 0.8 * share(&follows_subject)
            - 0.5
            - 1.5 * fragment
            - 0.4 * f32::from(terms[0].ends_with("ed"));
    }
    let noun = share(&|text, words| is_opened(text, words) && is_closed(text, words)).sqrt();
    // "Hour delay" lacks its number, and a word that never stands as a noun is a verdict or a verb.
    let is_counted = |text: &Text, words: &Range<usize>| {
        before(text, words).is_some_and(|at| !text.words[at].can_name || is_number(text.words[at].term))
    };
    let flaw = match terms.len() {
        1 => 0.5 * f32::from(noun < 0.35 && last.is_ascii()),
        _ => 2.0 * (share(&is_counted) - 0.2).max(0.0),
    };
    0.8 * noun + length
        - flaw
        - 1.5 * fragment
        - share(&has_object)
        - 0.7 * share(&follows_subject)
        - 0.4 * f32::from(is_participle)
}

/// Each word as it is most often written inside a sentence, so that names and acronyms keep their capitals.
fn spelling(texts: &[Text], uses: &[Use]) -> String {
    let mut name = String::new();
    for place in 0..uses[0].1.len() {
        let (mut gaps, mut forms) = (HashMap::<&str, usize>::default(), HashMap::<&str, usize>::default());
        for (text, at) in uses.iter().map(|(text, words)| (&texts[*text], words.start + place)) {
            // A text in capitals or in title case says nothing of how one word is written.
            let capitals = text
                .words
                .iter()
                .take(30)
                .filter(|word| text.text[word.bytes.clone()].starts_with(char::is_uppercase))
                .count();
            let is_telling = text.is_joined(at) && 2 * capitals <= text.words.len().min(30) + 1;
            let written = &text.text[text.words[at].bytes.clone()];
            *forms.entry(written).or_default() +=
                if is_telling { 100 } else { 1 + usize::from(written == text.words[at].term) };
            *gaps.entry(text.gap(at)).or_default() += 1;
        }
        let usual = |counts: HashMap<&str, usize>| {
            counts
                .into_iter()
                .max_by_key(|&(form, count)| (count, form))
                .map_or(String::new(), |(form, _)| form.into())
        };
        name += &(if place > 0 { usual(gaps) } else { String::new() } + &usual(forms));
    }
    // "iPhone" stays as it is.
    let keeps_case = name.split(' ').next().is_some_and(|word| word.chars().any(char::is_uppercase));
    let mut chars = name.chars();
    if keeps_case {
        name
    } else {
        chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
    }
}
