//! A bin for each value.

use std::cmp::Reverse;
use std::collections::HashMap;

use icu_normalizer::ComposingNormalizerBorrowed;

use crate::bins::{BLANK, Bins};
use crate::order;

/// A bin for each value, in their natural order, and a last one for blanks if there are any.
///
/// Values that differ only in letter case, spaces or the encoding of accents are one, named by their commonest spelling.
pub fn by_value(cells: &[&str]) -> Bins {
    let mut spellings: HashMap<&str, usize> = HashMap::new();
    for cell in cells {
        *spellings.entry(cell.trim()).or_default() += 1;
    }
    let mut groups: HashMap<String, Vec<&str>> = HashMap::new();
    for &spelling in spellings.keys() {
        groups.entry(key(spelling)).or_default().push(spelling);
    }
    let blanks: Vec<&str> = ["", BLANK].into_iter().filter_map(|key| groups.remove(key)).flatten().collect();
    let named = |mut all: Vec<_>| {
        all.sort_by_key(|&spelling: &&str| (Reverse(spellings[spelling]), spelling.len(), spelling));
        (all[0].to_lowercase(), all)
    };
    let mut groups: Vec<(String, Vec<&str>)> = groups.into_values().map(named).collect();
    order::sort(&mut groups, |(lower, _)| lower);

    let mut names: Vec<String> = groups.iter().map(|(_, all)| all[0].into()).collect();
    let regular = names.len();
    names.extend((!blanks.is_empty()).then(|| BLANK.into()));
    let all = groups.iter().map(|(_, all)| all).chain([&blanks]).enumerate();
    let bins: HashMap<&str, usize> =
        all.flat_map(|(bin, all)| all.iter().map(move |&one| (one, bin))).collect();
    let of_row = cells.iter().map(|cell| bins[cell.trim()]).collect();
    Bins { period: None, names, regular, of_row, strays: None }
}

/// Lower case without spaces, except between digits: "1 1/2" is not "11/2".
fn key(spelling: &str) -> String {
    let mut key = String::new();
    let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
    for word in ComposingNormalizerBorrowed::new_nfc().normalize(spelling).split(is_space) {
        if key.ends_with(|c: char| c.is_ascii_digit()) && word.starts_with(|c: char| c.is_ascii_digit()) {
            key.push(' ');
        }
        key.push_str(&word.to_lowercase());
    }
    key
}
