//! One cell of a rating column.

use crate::scales::{Level, level};
use crate::words::{among, is_no_answer, leading_number, plain};

const STARS: &str = "star stars stern sterne sternen étoile étoiles estrella estrellas stella stelle estrela \
    estrelas ster sterren point points bubbles";
const OUT_OF: [&str; 9] = ["/", "out of", "of", "von", "sur", "de", "su", "van", "in"];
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

pub(crate) fn read(cell: &str) -> Option<Reading> {
    if cell.len() > LONGEST {
        return None;
    }
    let cell = cell.trim().to_lowercase();
    let cell = cell.strip_prefix("rated ").unwrap_or(&cell);
    if is_no_answer(cell) {
        return Some(Reading::Missing);
    }
    let thumb = match cell {
        "👍" => "yes",
        "👎" => "no",
        _ => cell,
    };
    numbered(cell).or_else(|| drawn(cell)).or_else(|| level(thumb).map(Reading::Worded))
}

/// "4", "4,5", "4 stars", "4.0 out of 5", "80%", "10 - Extremely likely" or "Agree (4)".
fn numbered(cell: &str) -> Option<Reading> {
    let Some((value, rest)) = leading_number(cell.trim_start_matches(['(', '['])) else {
        let at = cell.find(|c: char| c.is_ascii_digit())?;
        let (value, _) = leading_number(&cell[at..]).filter(|(_, rest)| plain(rest).is_empty())?;
        let level = level(&cell[..at])?;
        return Some(Reading::Number { value, out_of: None, level: Some(level) });
    };
    let rest = rest.trim_start();
    let top = |rest: &str| {
        let after = OUT_OF.iter().find_map(|word| leading_number(rest.strip_prefix(word)?.trim_start()));
        after.map(|(top, rest)| (top, plain(rest)))
    };
    let words = plain(rest);
    let (first, others) = words.split_once(' ').unwrap_or((&words, ""));
    let is_stars = among(first, STARS) || rest.starts_with(['★', '⭐', '*']);
    let (out_of, level) = match top(if among(first, STARS) { others } else { rest }) {
        Some((top, rest)) if rest.is_empty() || among(&rest, STARS) => (Some(top), None),
        Some(_) => return None,
        None if rest == "%" => (Some(100.0), None),
        None if is_stars => ((value <= 5.0).then_some(5.0), None),
        None if words.is_empty() => (None, None),
        None if let Some(level) = level(&words) => (None, Some(level)),
        // Any label may follow a sign that sets it apart, but "3 bedrooms" and "18-24" are no ratings.
        None if rest.starts_with(['-', '–', '=', ':', '(', '.', ')'])
            && !words.contains(char::is_numeric) =>
        {
            (None, None)
        }
        None => return None,
    };
    out_of.is_none_or(|top| (0.0..=top).contains(&value)).then_some(Reading::Number { value, out_of, level })
}

/// "★★★★☆", "⭐⭐⭐" or "****".
fn drawn(cell: &str) -> Option<Reading> {
    let (mut value, mut places) = (0.0, 0.0);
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
