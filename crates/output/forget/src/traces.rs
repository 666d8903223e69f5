//! What some rows have, and no other row has.

use std::collections::{BTreeSet, HashMap, HashSet};

use whyclust::columns::value_key;
use whyclust::{Row, Text};
use whyclust_rows::{Held, Input};
use whyclust_texts::Key;
use whyclust_words::{segment, term};

/// What a record shows in place of a word that is gone.
const STRUCK: &str = "[erased]";

/// The rows that are to be erased, beside those that stay. Both include what they held before waves updated them.
pub struct Traces<'a> {
    pub(crate) rows: &'a BTreeSet<Row>,
    pub(crate) erased: Vec<Text<'a>>,
    pub(crate) kept: Vec<Text<'a>>,
    /// The hashes of the texts that no other row has.
    pub(crate) keys: BTreeSet<Key>,
    /// The terms, of texts and other cells, that no other row has.
    terms: HashSet<String>,
    /// For each column by its name, the values that no other row has there.
    values: HashMap<&'a str, HashSet<String>>,
}

fn terms_of(text: &str) -> impl Iterator<Item = String> {
    segment(text).into_iter().map(|word| term(&text[word.bytes]))
}

/// The different cells and texts of some rows.
fn strings<'a>(rows: &[Held<'a>]) -> HashSet<&'a str> {
    let cells = rows.iter().flat_map(|held| held.cells).map(String::as_str);
    cells.chain(rows.iter().filter_map(|held| Some(held.text?.text))).collect()
}

/// The different values that some rows have in a column.
fn values_in(rows: &[Held], column: usize) -> HashSet<String> {
    let cells: HashSet<&String> = rows.iter().filter_map(|held| held.cells.get(column)).collect();
    cells.into_iter().map(|cell| value_key(cell)).collect()
}

impl<'a> Traces<'a> {
    /// The traces of some of an input's rows.
    pub fn of(rows: &'a BTreeSet<Row>, input: &'a Input) -> Self {
        let (erased, kept): (Vec<Held>, Vec<Held>) = input.held().partition(|held| rows.contains(&held.row));
        let mut terms: HashSet<String> = strings(&erased).into_iter().flat_map(terms_of).collect();
        let headers = input.table.columns.iter().map(String::as_str);
        for shared in strings(&kept).into_iter().chain(headers).flat_map(terms_of) {
            terms.remove(&shared);
        }
        let mut values = HashMap::new();
        for (column, name) in input.table.columns.iter().enumerate() {
            values.insert(name.as_str(), &values_in(&erased, column) - &values_in(&kept, column));
        }
        let erased: Vec<Text> = erased.iter().filter_map(|held| held.text).collect();
        let kept: Vec<Text> = kept.iter().filter_map(|held| held.text).collect();
        let mut keys: BTreeSet<Key> = erased.iter().map(Text::key).collect();
        for text in &kept {
            keys.remove(&text.key());
        }
        Self { rows, erased, kept, keys, terms, values }
    }

    /// Drops from a pool of a column the values that only the erased rows have there.
    pub(crate) fn take_out_of_pool(&self, column: &str, values: &mut Vec<String>) {
        if let Some(erased) = self.values.get(column) {
            values.retain(|value| !erased.contains(&value_key(value)));
        }
    }

    /// Leaves the pools of the column of ratings alone. A step of a scale tells of nobody, and later waves will have it.
    pub fn spare_ratings(&mut self, column: &str) {
        self.values.remove(column);
    }

    /// Whether some words have one that only the erased rows have.
    pub(crate) fn have_word_of(&self, words: &str) -> bool {
        terms_of(words).any(|term| self.terms.contains(&term))
    }

    /// Whether some words have such a word, or quote an erased text and no other.
    pub fn are_in(&self, words: &str) -> bool {
        let quote = words.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        let has_quote = |text: &Text| text.text.to_lowercase().contains(&quote);
        self.have_word_of(words) || (self.erased.iter().any(has_quote) && !self.kept.iter().any(has_quote))
    }

    /// Replaces each word that only the erased rows have by a mark.
    pub(crate) fn strike(&self, words: &mut String) {
        for word in segment(words).into_iter().rev() {
            if self.terms.contains(&term(&words[word.bytes.clone()])) {
                words.replace_range(word.bytes, STRUCK);
            }
        }
    }
}
