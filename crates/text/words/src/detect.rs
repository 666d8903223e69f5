//! Which languages a corpus is in.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use whatlang::Lang;

use crate::guess::{Tally, foreign, guess};
use crate::{Kind, Language, segment, term};

/// So many texts are read, and so many bytes of each.
const SAMPLE_TEXTS: usize = 400;
const SAMPLE_BYTES: usize = 600;
/// The least share of the texts that makes a language present.
const REAL_SHARE: f64 = 0.1;
/// A mostly English corpus is mixed if this share of so many texts is plainly not English. Some short ones never are.
const MIXED_SHARE: f64 = 0.045;
const MIXED_SAMPLE: usize = 4000;
/// Below this share of foreign texts, those without evidence are taken for English.
const FOREIGN_SHARE: f64 = 0.25;

/// The languages of a corpus.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Languages {
    /// More than half of the texts are English, or nothing shows that they are not.
    pub mostly_english: bool,
    /// About a twentieth of the texts or more are not in the main language.
    pub is_mixed: bool,
    /// The languages of a fair part of the texts, by falling share. Never empty.
    pub present: Vec<Language>,
}

/// Detects the languages of a corpus from the openings of up to 400 evenly spaced texts.
pub fn detect(texts: &[&str]) -> Languages {
    let _span = tracing::info_span!("detect_language").entered();
    let mut tally = count_languages(texts);
    let english_texts = *tally.count_mut(Lang::Eng);
    let foreign_texts: usize = tally.foreign().map(|(_, count)| count).sum();
    let total = english_texts + foreign_texts;
    let mostly_english = foreign_texts == 0 || english_texts > foreign_texts;

    let mut ranked: Vec<(Lang, usize)> = tally.iter().collect();
    ranked.sort_by_key(|&(_, count)| Reverse(count));
    let (_, in_main_language) = ranked[0];
    let in_others = total - in_main_language;
    // Guesses confuse kindred languages, but not English and others.
    let least_other_share = if mostly_english { MIXED_SHARE / 2.0 } else { REAL_SHARE };
    let may_be_mixed = in_others > 1 && in_others as f64 >= least_other_share * total as f64;
    let is_mixed = may_be_mixed && (!mostly_english || plainly_foreign(texts) >= MIXED_SHARE);

    let least_share = if is_mixed && mostly_english { MIXED_SHARE / 4.0 } else { REAL_SHARE };
    let present_count =
        ranked.iter().filter(|&&(_, count)| count as f64 >= least_share * total as f64).count();
    let present = ranked.iter().take(present_count.max(1)).map(|&(lang, _)| Language(lang)).collect();
    Languages { mostly_english, is_mixed, present }
}

/// The sampled texts for which one language was guessed.
struct Pool {
    guessed: Lang,
    texts: usize,
    /// Their terms, with a space after each.
    terms: String,
}

impl Pool {
    /// Reads the texts again together, which corrects a guess of a kindred language.
    fn language(&self) -> Lang {
        match whatlang::detect(&self.terms) {
            Some(statistics) if self.guessed != Lang::Eng && statistics.is_reliable() => statistics.lang(),
            _ => self.guessed,
        }
    }
}

/// The number of sampled texts in each language.
fn count_languages(texts: &[&str]) -> Tally {
    let mut pools: BTreeMap<&str, Pool> = BTreeMap::new();
    let mut undecided_terms = String::new();
    let mut texts_with_words = 0;
    for text in evenly_spaced(texts, SAMPLE_TEXTS) {
        let terms = opening_terms(text);
        texts_with_words += usize::from(!terms.is_empty());
        let spaced_terms = terms.iter().flat_map(|term| [term, " "]);
        if let Some(guessed) = guess(terms.iter().map(String::as_str)) {
            let pool =
                pools.entry(guessed.code()).or_insert(Pool { guessed, texts: 0, terms: String::new() });
            pool.texts += 1;
            pool.terms.extend(spaced_terms);
        } else {
            undecided_terms.extend(spaced_terms);
        }
    }

    let mut tally = Tally::default();
    for pool in pools.values() {
        *tally.count_mut(pool.language()) += pool.texts;
    }
    let foreign_texts: usize = tally.foreign().map(|(_, count)| count).sum();
    let undecided_are_english = (foreign_texts as f64) < FOREIGN_SHARE * texts_with_words as f64
        || whatlang::detect_lang(&undecided_terms) == Some(Lang::Eng);
    if undecided_are_english {
        *tally.count_mut(Lang::Eng) = texts_with_words - foreign_texts;
    }
    tally
}

/// The share of some evenly spaced texts that plainly show another language than English.
fn plainly_foreign(texts: &[&str]) -> f64 {
    let sample = evenly_spaced(texts, MIXED_SAMPLE);
    let sample_size = sample.len();
    let is_foreign = |text: &&str| foreign(opening_terms(text).iter().map(String::as_str)).is_some();
    let share = sample.filter(is_foreign).count() as f64 / sample_size as f64;
    tracing::info!(share, "plainly foreign");
    share
}

fn evenly_spaced<'a>(texts: &[&'a str], most: usize) -> impl ExactSizeIterator<Item = &'a str> {
    let size = texts.len().min(most);
    (0..size).map(move |i| texts[i * texts.len() / size])
}

fn opening_terms(text: &str) -> Vec<String> {
    let text = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let words = segment(text).into_iter().filter(|word| word.kind == Kind::Word);
    words.map(|word| term(&text[word.bytes])).collect()
}
