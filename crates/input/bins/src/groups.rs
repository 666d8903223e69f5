//! A bin for each value.

use std::cmp::Reverse;
use std::collections::HashMap;

use icu_normalizer::ComposingNormalizerBorrowed;

use crate::bins::{BLANK, Bins};
use crate::order;

/// The spellings of one value.
struct Group<'a> {
    /// The commonest comes first, and names the group.
    spellings: Vec<&'a str>,
    lower_case_name: String,
}

/// A bin for each value, in their natural order, and a last one for blanks if there are any.
///
/// Values that differ only in letter case, spaces, a last full stop, or the encoding of accents and wide letters are
/// one, named by their commonest spelling.
pub fn by_value(cells: &[&str]) -> Bins {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for cell in cells {
        *counts.entry(cell.trim()).or_default() += 1;
    }
    let mut spellings_by_key: HashMap<String, Vec<&str>> = HashMap::new();
    for &spelling in counts.keys() {
        spellings_by_key.entry(group_key(spelling)).or_default().push(spelling);
    }
    let mut blanks = spellings_by_key.remove("").unwrap_or_default();
    blanks.extend(spellings_by_key.remove(BLANK).unwrap_or_default());

    let mut groups = Vec::new();
    for mut spellings in spellings_by_key.into_values() {
        spellings.sort_by_key(|&spelling| (Reverse(counts[spelling]), spelling.len(), spelling));
        groups.push(Group { lower_case_name: spellings[0].to_lowercase(), spellings });
    }
    order::sort(&mut groups, |group| &group.lower_case_name);

    let mut names = Vec::new();
    let mut bin_of_spelling: HashMap<&str, usize> = HashMap::new();
    for (bin, group) in groups.iter().enumerate() {
        names.push(group.spellings[0].to_owned());
        bin_of_spelling.extend(group.spellings.iter().map(|&spelling| (spelling, bin)));
    }
    let regular = names.len();
    if !blanks.is_empty() {
        names.push(BLANK.into());
        bin_of_spelling.extend(blanks.iter().map(|&spelling| (spelling, regular)));
    }
    let of_row = cells.iter().map(|cell| bin_of_spelling[cell.trim()]).collect();
    Bins { period: None, names, regular, of_row, strays: None }
}

/// What the spellings of a value share: lower case without spaces, except between digits: "1 1/2" is not "11/2".
pub fn group_key(spelling: &str) -> String {
    let mut key = String::new();
    let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
    for word in ComposingNormalizerBorrowed::new_nfkc().normalize(spelling).split(is_space) {
        if key.ends_with(|c: char| c.is_ascii_digit()) && word.starts_with(|c: char| c.is_ascii_digit()) {
            key.push(' ');
        }
        key.push_str(&word.to_lowercase());
    }
    if key.strip_suffix('.').is_some_and(|rest| rest.ends_with(char::is_alphabetic)) {
        key.pop();
    }
    key
}

/// The same, with "1.0" and "1,00" as "1": what a typed value shares with the cells that it stands for.
pub fn value_key(spelling: &str) -> String {
    let key = group_key(spelling);
    match key.split_once(['.', ',']) {
        // Three zeros may be thousands.
        Some((units, "0" | "00")) if units.parse::<i64>().is_ok() => units.into(),
        _ => key,
    }
}
