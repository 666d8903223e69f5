//! What the cells of a column are like.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::dates::is_date;
use crate::filler_words::wording;
use crate::lookup::Heading;
use crate::names::suggests_text;
use crate::row::{NoText, answers};

/// The mean number of words from which cells count as prose.
pub(crate) const PROSE_WORDS: f64 = 3.0;
/// A closed question has at most this many options, of at most this many words on average.
const MOST_OPTIONS: usize = 30;
const OPTION_WORDS: f64 = 25.0;

pub(crate) struct Profile<'a> {
    pub column: usize,
    pub name: &'a str,
    /// The words of the distinct cells, so that a column of long but repeated labels counts for little.
    pub words: f64,
    pub is_prose: bool,
    /// A few values recur in it.
    pub is_category: bool,
    /// Its cells were chosen from a list.
    pub is_closed: bool,
    /// The input itself says so.
    pub is_marked_closed: bool,
    /// Its first cell that holds a text.
    pub sample: Cow<'a, str>,
    /// Its distinct texts, in no order.
    pub texts: Vec<Cow<'a, str>>,
    /// How many texts it has, with their copies.
    pub filled: usize,
}

impl<'a> Profile<'a> {
    pub fn new(
        column: usize,
        name: &'a str,
        heading: &Heading,
        cells: impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut cells: Vec<Cow<str>> =
            cells.flat_map(answers).filter(|cell| NoText::of(cell).is_none()).collect();
        let mut counts: HashMap<Cow<str>, usize> = HashMap::new();
        for cell in &cells {
            *counts.entry(cell.clone()).or_default() += 1;
        }
        // A filler in most cells would make the few answers among them look like a closed question.
        counts.retain(|cell, count| 2 * *count <= cells.len() || !wording(cell).says_missing());
        cells.retain(|cell| counts.contains_key(cell));
        let distinct: Vec<Cow<str>> = counts.into_keys().collect();
        let words = distinct.iter().map(|cell| count_words(cell)).sum::<usize>() as f64;
        let is_category = cells.len() >= 20 && 10 * distinct.len() <= cells.len();
        let mean_words = words / distinct.len().max(1) as f64;
        let is_prose = mean_words >= PROSE_WORDS
            && (!is_category || mean_words >= 2.0 * PROSE_WORDS || suggests_text(name));
        // A column called "comment" is text even if it repeats itself.
        let is_named = suggests_text(name) && name.split_whitespace().count() <= 3;
        let is_closed = heading.is_closed || (!is_named && mean_words <= OPTION_WORDS && are_options(&cells));
        let sample = cells.first().cloned().unwrap_or_default();
        Self {
            column,
            name,
            words,
            is_prose,
            is_category,
            is_closed,
            is_marked_closed: heading.is_closed,
            sample,
            texts: distinct,
            filled: cells.len(),
        }
    }

    pub fn mean_words(&self) -> f64 {
        self.words / self.texts.len().max(1) as f64
    }

    pub fn has_words(&self) -> bool {
        self.words > 0.0
    }
}

/// Whether a few wordings, alone or in lists, make up nearly all the cells.
fn are_options(cells: &[Cow<str>]) -> bool {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for option in cells.iter().flat_map(|cell| cell.split([';', ',', '|'])) {
        *counts.entry(option.trim()).or_default() += 1;
        if counts.len() > MOST_OPTIONS {
            return false;
        }
    }
    let choices: usize = counts.values().sum();
    let chosen_once = counts.values().filter(|&&count| count == 1).count();
    cells.len() >= 12 && choices >= 3 * counts.len() && 10 * chosen_once <= cells.len()
}

/// Counts words roughly, leaving out dates, codes, addresses and JSON.
fn count_words(cell: &str) -> usize {
    let is_json = (cell.starts_with("{\"") || cell.starts_with("[\"") || cell.starts_with("[{"))
        && cell.ends_with([']', '}']);
    if is_json || is_date(cell) {
        return 0;
    }
    cell.split_whitespace().map(words_in_token).sum()
}

/// Counts the words in what stands between two spaces.
fn words_in_token(token: &str) -> usize {
    // Thai, Chinese and Japanese have no spaces, and about two characters a word.
    let is_unspaced = |c: &char| ('\u{e00}'..'\u{f00}').contains(c) || ('\u{3040}'..'\u{a000}').contains(c);
    let unspaced_words = token.chars().filter(is_unspaced).count().div_ceil(2);
    let is_word = token.contains(char::is_alphabetic)
        && !token.contains(|c: char| c.is_ascii_digit() || c == '@')
        && !token.contains("://");
    unspaced_words.max(is_word.into())
}
