//! A column of numbers, with decimal commas or with marks between the thousands.

use serde::{Deserialize, Serialize};

/// What may stand before or after an amount.
const UNITS: [char; 7] = ['$', '€', '£', '¥', '₹', '%', ' '];

/// What a lone comma or point before three digits means in a column.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Notation {
    /// Either starts the decimals.
    #[default]
    Plain,
    /// "1,250" is over a thousand.
    CommaThousands,
    /// "1.250" is.
    PointThousands,
}

/// A cell without its unit, and without the spaces or apostrophes between its thousands.
fn bare(cell: &str) -> String {
    let cell = cell.replace(['\u{a0}', '\u{202f}'], " ").replace('−', "-");
    let (sign, amount) = cell.trim().strip_prefix('-').map_or(("", cell.trim()), |amount| ("-", amount));
    let amount = amount.trim_matches(UNITS);
    let marks = [' ', '\'', '’'];
    let is_grouped = amount.split(marks).skip(1).all(|group| leading_digits(group) == 3);
    format!("{sign}{}", if is_grouped { amount.replace(marks, "") } else { amount.into() })
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Whether a mark could stand between the thousands of a number.
fn may_group(number: &str, mark: char) -> bool {
    let Some((first, others)) = number.trim_start_matches('-').split_once(mark) else { return false };
    let is_first_group = (1..=3).contains(&first.len()) && leading_digits(first) == first.len();
    is_first_group && !first.starts_with('0') && others.split(mark).all(|group| leading_digits(group) == 3)
}

/// Whether it must, as in "1,250.5" and "1,250,000".
fn must_group(number: &str, mark: char) -> bool {
    may_group(number, mark) && number.matches([',', '.']).count() > 1
}

impl Notation {
    /// That of a column. A comma is a decimal one, unless it could group the thousands in every cell and the other
    /// numbers bear that out.
    pub fn of(cells: &[&str]) -> Self {
        let numbers: Vec<String> = cells.iter().map(|cell| bare(cell)).collect();
        if numbers.iter().any(|number| must_group(number, '.')) {
            return Self::PointThousands;
        }
        let mut is_borne_out = false;
        for number in &numbers {
            let digits = leading_digits(number.trim_start_matches('-'));
            if !number.contains(',') {
                is_borne_out |= digits >= 3 || (digits > 0 && number.contains('.'));
            } else if may_group(number, ',') {
                is_borne_out |= digits >= 2 || must_group(number, ',');
            } else if digits > 0 {
                return Self::Plain;
            }
        }
        let has_commas = numbers.iter().any(|number| may_group(number, ','));
        if is_borne_out && has_commas { Self::CommaThousands } else { Self::Plain }
    }

    /// The number in a cell that holds nothing else but a currency or a per cent sign. It is finite.
    pub fn number(self, cell: &str) -> Option<f64> {
        let mut number = bare(cell);
        for (mark, notation) in [(',', Self::CommaThousands), ('.', Self::PointThousands)] {
            if must_group(&number, mark) || (self == notation && may_group(&number, mark)) {
                number = number.replace(mark, "");
                break;
            }
        }
        // Adding zero turns -0 into 0.
        number
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .map(|number| number + 0.0)
    }
}

/// A range of numbers, as a person types it or a band is named.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Interval {
    /// The lowest number in it.
    pub low: f64,
    /// The highest.
    pub high: f64,
}

impl Interval {
    /// Reads "7", "0..6", "0-6", "0 to 6", "5 to under 10", "..17", "under 18", "<18", "65..", "65+" or "65 or more".
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        let number = |text: &str| Notation::CommaThousands.number(text);
        let up_to = |high: f64| Self { low: f64::NEG_INFINITY, high };
        let from = |low: f64| Self { low, high: f64::INFINITY };
        let after = |marks: &[&str]| marks.iter().find_map(|mark| number(text.strip_prefix(mark)?));
        let before = |marks: &[&str]| marks.iter().find_map(|mark| number(text.strip_suffix(mark)?));
        let between = |mark: &str| {
            let (first, second) = text
                .match_indices(mark)
                .find_map(|(start, _)| number(&text[..start]).zip(number(&text[start + mark.len()..])))?;
            let high = first.max(second);
            Some(Self {
                low: first.min(second),
                high: if mark.contains("under") { high.next_down() } else { high },
            })
        };
        (number(&text).map(|only| Self { low: only, high: only }))
            .or_else(|| after(&["..", "<=", "up to"]).or(before(&["or less"])).map(up_to))
            .or_else(|| after(&["<", "under"]).map(f64::next_down).map(up_to))
            .or_else(|| after(&[">="]).or(before(&["..", "+", "or more"])).map(from))
            .or_else(|| after(&[">", "over"]).map(f64::next_up).map(from))
            .or_else(|| ["..", "to under", "to", "–", "-"].into_iter().find_map(between))
    }

    /// Whether a number lies in it.
    pub fn holds(self, number: f64) -> bool {
        (self.low..=self.high).contains(&number)
    }
}
