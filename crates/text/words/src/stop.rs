//! Words that say nothing about a subject.

use std::collections::HashSet;

use crate::{Language, term};

/// A set of terms to keep out of topic names and keywords.
#[derive(Debug, Clone, Default)]
pub struct StopList {
    terms: HashSet<String>,
    japanese: bool,
}

impl StopList {
    /// The function words of these languages: NLTK's lists, and the lists in this crate's `lists` folder.
    pub fn new(languages: &[Language]) -> Self {
        let mut list = Self::default();
        for &language in languages {
            list.extend(stop_words_of(language));
            list.japanese |= language.code() == "ja";
        }
        list
    }

    /// Adds words, in any letter case.
    pub fn extend(&mut self, words: impl IntoIterator<Item = impl AsRef<str>>) {
        self.terms.extend(words.into_iter().map(|word| term(word.as_ref().trim())));
    }

    /// Whether a term, as [`term`] gives it, is a stop word.
    pub fn contains(&self, term: &str) -> bool {
        self.terms.contains(term) || (self.japanese && is_japanese_ending(term))
    }
}

/// Particles and inflections are short runs of hiragana, in more forms than a list could hold.
fn is_japanese_ending(term: &str) -> bool {
    term.chars().all(|character| ('ぁ'..='ゟ').contains(&character)) && term.chars().count() <= 3
}

pub(crate) fn stop_words_of(language: Language) -> impl Iterator<Item = &'static str> {
    let bundled = match language.code() {
        "cs" => include_str!("../lists/cs.txt"),
        "en" => include_str!("../lists/en.txt"),
        "fa" => include_str!("../lists/fa.txt"),
        "fr" => include_str!("../lists/fr.txt"),
        "hi" => include_str!("../lists/hi.txt"),
        "ja" => include_str!("../lists/ja.txt"),
        "ko" => include_str!("../lists/ko.txt"),
        "pl" => include_str!("../lists/pl.txt"),
        "th" => include_str!("../lists/th.txt"),
        "uk" => include_str!("../lists/uk.txt"),
        "vi" => include_str!("../lists/vi.txt"),
        "zh" => include_str!("../lists/zh.txt"),
        _ => "",
    };
    let from_nltk = stop_words::lookup(language.code()).unwrap_or_default();
    from_nltk.iter().copied().chain(bundled.split_whitespace())
}
