//! One cell of a rating column.

use crate::scales::{Level, level};
use crate::words::{among, is_no_answer, leading_number, plain};

const STARS: &str = "star stars stern sterne sternen étoile étoiles estrella estrellas stella stelle estrela \
    estrelas ster sterren point points bubbles";
const OUT_OF: [&str; 9] = ["/", "out of", "of", "von", "sur", "de", "su", "van", "in"];
/// The numbers from one up in English, German, French and Spanish.
const NUMBER_WORDS: [&str; 4] = [
    "one two three four five six seven eight nine ten",
    "eins zwei drei vier fünf",
    "un deux trois quatre cinq",
    "uno dos tres cuatro cinco",
];
/// No rating is longer.
const LONGEST: usize = 80;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    Missing,
    /// A number, with the top of its scale and the level of its wording if the cell gives them.
    Number {
        value: f64,
        out_of: Option<f64>,
        level: Option<Level>,
    },
    Worded(Level),
}

impl Reading {
    pub fn number(&self) -> Option<f64> {
        if let Self::Number { value, .. } = *self { Some(value) } else { None }
    }

    /// The top of the scale, if the cell states it.
    pub fn out_of(&self) -> Option<f64> {
        if let Self::Number { out_of, .. } = *self { out_of } else { None }
    }

    /// The level of its wording, with a number or without.
    pub fn level(&self) -> Option<Level> {
        if let Self::Number { level, .. } = *self { level } else { self.worded() }
    }

    /// Whether it is a number with nothing to say which end of its scale is the best.
    pub fn is_bare(&self) -> bool {
        matches!(self, Self::Number { out_of: None, level: None, .. })
    }

    /// The level of a cell that has only words.
    pub fn worded(&self) -> Option<Level> {
        if let Self::Worded(level) = *self { Some(level) } else { None }
    }
}

/// What a cell says, or `None` if it is no rating.
pub(crate) fn read(cell: &str) -> Option<Reading> {
    if cell.len() > LONGEST {
        return None;
    }
    let cell = cell.trim().to_lowercase();
    let cell = cell.strip_prefix("rated ").unwrap_or(&cell);
    if is_no_answer(cell) {
        return Some(Reading::Missing);
    }
    let wording = match cell {
        "👍" => "yes",
        "👎" => "no",
        _ => cell,
    };
    numbered(cell)
        .or_else(|| drawn(cell))
        .or_else(|| level(wording).map(Reading::Worded))
        .or_else(|| spelt(cell))
}

/// "FIVE", "four stars" or "TWO_STARS".
fn spelt(cell: &str) -> Option<Reading> {
    let words = plain(cell);
    let (first, rest) = words.split_once(' ').unwrap_or((&words, ""));
    let below =
        NUMBER_WORDS.iter().find_map(|numbers| numbers.split(' ').position(|number| number == first))?;
    numbered(&format!("{} {rest}", below + 1))
}

/// "4", "4,5", "4 stars", "4.0 out of 5", "80%", "10 - Extremely likely" or "Agree (4)".
fn numbered(cell: &str) -> Option<Reading> {
    let Some((value, rest)) = leading_number(cell.trim_start_matches(['(', '['])) else {
        return number_after_label(cell);
    };
    let rest = rest.trim_start();
    let words = plain(rest);
    let (first_word, other_words) = words.split_once(' ').unwrap_or((&words, ""));
    let says_stars = among(first_word, STARS);

    let mut out_of = None;
    let mut label = None;
    if let Some((top, after_top)) = stated_top(if says_stars { other_words } else { rest }) {
        let after_top = plain(after_top);
        if !after_top.is_empty() && !among(&after_top, STARS) {
            return None;
        }
        out_of = Some(top);
    } else if rest == "%" {
        out_of = Some(100.0);
    } else if says_stars || rest.starts_with(['★', '⭐', '*']) {
        out_of = (value <= 5.0).then_some(5.0);
    } else if !words.is_empty() && is_no_answer(&words) && !among(&words, "none nil") {
        // As in "9 = Refused". "0 = None" is the end of a scale.
        return Some(Reading::Missing);
    } else if !words.is_empty() {
        label = level(&words);
        // Any label may follow a sign that sets it apart, but "3 bedrooms" and "18-24" are no ratings.
        let is_set_apart =
            rest.starts_with(['-', '–', '=', ':', '(', '.', ')']) && !words.contains(char::is_numeric);
        if label.is_none() && !is_set_apart {
            return None;
        }
    }
    let is_on_scale = out_of.is_none_or(|top| (0.0..=top).contains(&value));
    is_on_scale.then_some(Reading::Number { value, out_of, level: label })
}

/// "Agree (4)".
fn number_after_label(cell: &str) -> Option<Reading> {
    let (label, number) = cell.split_at(cell.find(|c: char| c.is_ascii_digit())?);
    let (value, rest) = leading_number(number)?;
    if !plain(rest).is_empty() {
        return None;
    }
    Some(Reading::Number { value, out_of: None, level: Some(level(label)?) })
}

/// The number in a text that starts like "out of 5" or "/10", and what follows it.
fn stated_top(text: &str) -> Option<(f64, &str)> {
    OUT_OF.iter().find_map(|word| leading_number(text.strip_prefix(word)?.trim_start()))
}

/// "★★★★☆", "⭐⭐⭐" or "****".
fn drawn(cell: &str) -> Option<Reading> {
    let mut value = 0.0;
    let mut places = 0.0;
    for c in cell.chars().filter(|&c| !c.is_whitespace() && c != '\u{fe0f}') {
        value += match c {
            '★' | '⭐' | '🌟' | '*' => 1.0,
            '½' => 0.5,
            '☆' => 0.0,
            _ => return None,
        };
        places += 1.0;
    }
    let out_of = if cell.contains('☆') { Some(places) } else { (places <= 5.0).then_some(5.0) };
    Some(Reading::Number { value, out_of, level: None })
}
