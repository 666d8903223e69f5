//! A few bands with round ends for a column of amounts.

use serde::{Deserialize, Serialize};

use crate::guess::words;
use crate::numbers::Notation;
use crate::words::{any_among, is_no_answer};

/// So many different amounts can be shown one by one.
const MOST_AMOUNTS: usize = 12;
/// So many whole numbers are taken for codes, unless the column is named like an amount.
const MOST_CODES: usize = 30;
/// The share of the answers that must be numbers.
const NUMERIC: f64 = 0.9;
const MOST_EDGES: usize = 6;
/// If a band of equal width would hold more of the rows than this, the bands are fifths.
const CROWDED: f64 = 0.4;

const ID_NAMES: &str =
    "id uuid key code codes ref reference zip zipcode postcode postal plz sku phone version build";
const AMOUNT_NAMES: &str = "age old alter âge edad idade età spend spent spending tenure income salary pay wage \
    price cost amount revenue sales value total balance fee fees charges mrr arr ltv years months weeks days hours \
    minutes seconds duration length wait distance size count many much visits orders purchases seats employees \
    score percent height weight";
const BIRTH_NAMES: &str = "birth born yob birthyear geburtsjahr";
const THING_NAMES: &str = "number no nr num store shop branch site ward room region district area department dept \
    team unit agent product item model route line flight school class course country state week wave year";

/// Bands that hold any number, so that they suit later rows too.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Bands {
    /// Where each band but the first starts, rising. There is at least one.
    edges: Vec<f64>,
    /// Whether all the numbers were whole.
    is_whole: bool,
    /// Numbers that stand for no answer, such as 999 among ages. They are in no band.
    codes: Vec<f64>,
    /// How the cells are written.
    pub notation: Notation,
}

impl Bands {
    /// Bands for a column that holds many different amounts. Ids, codes and years get none. `name` is the column's name,
    /// followed by its question if it has one.
    pub fn of_column(name: &str, cells: &[&str]) -> Option<Self> {
        let answers: Vec<&str> = cells.iter().copied().filter(|cell| !is_no_answer(cell)).collect();
        let notation = Notation::of(&answers);
        let numbers: Vec<f64> = answers.iter().filter_map(|cell| notation.number(cell)).collect();
        let has_leading_zero = |cell: &&str| {
            cell.len() > 1 && cell.starts_with('0') && cell.bytes().all(|byte| byte.is_ascii_digit())
        };
        let is_numeric = numbers.len() as f64 >= NUMERIC * answers.len() as f64;
        if !is_numeric || answers.iter().any(has_leading_zero) || !are_amounts(&words(name), &numbers) {
            return None;
        }
        Some(Self { notation, ..Self::of_numbers(numbers)? })
    }

    /// Bands for some numbers, unless those are few or nearly all the same.
    pub fn of_numbers(mut numbers: Vec<f64>) -> Option<Self> {
        numbers.sort_by(f64::total_cmp);
        let different = distinct(&numbers);
        if different.len() <= MOST_AMOUNTS {
            return None;
        }
        let codes = missing_codes(&different);
        numbers.retain(|number| !codes.contains(number));
        let is_whole = are_whole(&numbers);
        let edges = even_edges(&numbers, is_whole).unwrap_or_else(|| edges_of_fifths(&numbers, is_whole));
        (!edges.is_empty()).then_some(Self { edges, is_whole, codes, notation: Notation::Plain })
    }

    /// The band of a number, counted from the lowest.
    pub fn band(&self, number: f64) -> Option<usize> {
        (!self.codes.contains(&number)).then(|| self.edges.partition_point(|&edge| edge <= number))
    }

    /// A band's name, such as "Under 30", "30 to 39" or "70 or more".
    pub fn name(&self, band: usize) -> String {
        let start = band.checked_sub(1).and_then(|below| self.edges.get(below));
        match (start, self.edges.get(band)) {
            (Some(start), Some(next)) if self.is_whole && next - start == 1.0 => start.to_string(),
            (Some(start), Some(next)) if self.is_whole => format!("{start} to {}", next - 1.0),
            (Some(start), Some(next)) => format!("{start} to under {next}"),
            (Some(start), None) => format!("{start} or more"),
            (None, Some(next)) => format!("Under {next}"),
            (None, None) => "All".into(),
        }
    }

    /// Cuts a band in two at the roundest number above one number and up to the next, unless they are in two bands already.
    pub fn cut(&mut self, above: f64, up_to: f64) {
        if let Some(band) = self.band(above).filter(|&band| self.band(up_to) == Some(band) && above < up_to) {
            self.is_whole &= are_whole(&[above, up_to]);
            self.edges.insert(band, roundest(above, up_to, self.is_whole).unwrap_or(up_to));
        }
    }
}

fn distinct(numbers: &[f64]) -> Vec<f64> {
    let mut different = numbers.to_vec();
    different.sort_by(f64::total_cmp);
    different.dedup();
    different
}

fn are_whole(numbers: &[f64]) -> bool {
    numbers.iter().all(|number| number.fract() == 0.0)
}

/// Whether numbers measure something, by the words of their column's name, or else by how they lie.
fn are_amounts(name: &str, numbers: &[f64]) -> bool {
    let different = distinct(numbers);
    let [low, .., high] = different[..] else { return false };
    let is_whole = are_whole(&different);
    if any_among(name, ID_NAMES) {
        return false;
    }
    if is_whole && low >= 1900.0 && high <= 2100.0 {
        return any_among(name, BIRTH_NAMES);
    }
    if !is_whole || any_among(name, AMOUNT_NAMES) || name.contains("number of") {
        return true;
    }
    let is_numbering = (0.0..=1.0).contains(&low) && high - low + 1.0 == different.len() as f64;
    let has_one_length = low >= 100.0 && low.log10().floor() == high.log10().floor();
    different.len() > MOST_CODES && !any_among(name, THING_NAMES) && !is_numbering && !has_one_length
}

/// Of some different numbers, which rise: a lone -1 or -99 below the rest, and a 999 far above them.
fn missing_codes(different: &[f64]) -> Vec<f64> {
    let [lowest, second, .., next_highest, highest] = *different else { return Vec::new() };
    let is_nines = |number: f64| number.abs().to_string().bytes().all(|digit| digit == b'9');
    let mut codes = Vec::new();
    if lowest < 0.0 && second >= 0.0 && (lowest == -1.0 || is_nines(lowest)) {
        codes.push(lowest);
    }
    if highest >= 999.0 && is_nines(highest) && highest > 5.0 * next_highest {
        codes.push(highest);
    }
    codes
}

fn quantile(sorted: &[f64], share: f64) -> f64 {
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

/// A round step: a digit times a power of ten.
#[derive(Clone, Copy)]
struct Step {
    digit: f64,
    power: i32,
}

impl Step {
    /// All of them, rising.
    fn all(is_whole: bool) -> impl DoubleEndedIterator<Item = Self> {
        let powers = if is_whole { 0..=15 } else { -9..=15 };
        powers.flat_map(|power| [1.0, 2.0, 5.0].map(|digit| Self { digit, power }))
    }

    /// Dividing by a whole power keeps 0.3 from becoming 0.30000000000000004.
    fn times(self, count: f64) -> f64 {
        let scale = 10f64.powi(self.power.abs());
        0.0 + if self.power < 0 { count * self.digit / scale } else { count * self.digit * scale }
    }

    /// Its multiples above one number and up to another.
    fn multiples(self, above: f64, up_to: f64) -> impl Iterator<Item = f64> {
        let first = (above / self.times(1.0)).floor() as i64;
        let multiples = (first..i64::MAX).map(move |count| self.times(count as f64));
        multiples.take_while(move |&edge| edge <= up_to).filter(move |&edge| edge > above)
    }
}

/// The roundest number above one number and up to another.
fn roundest(above: f64, up_to: f64, is_whole: bool) -> Option<f64> {
    let mut steps = Step::all(is_whole).rev().filter(|_| above < up_to);
    steps.find_map(|step| step.multiples(above, up_to).next())
}

/// Equal steps over all but the far ends of some sorted numbers, unless that crowds them into one band.
fn even_edges(sorted: &[f64], is_whole: bool) -> Option<Vec<f64>> {
    let low = quantile(sorted, 0.05);
    let high = quantile(sorted, 0.95);
    let is_wide_enough = |step: &Step| (high - low) / step.times(1.0) <= MOST_EDGES as f64;
    let edges: Vec<f64> =
        Step::all(is_whole).find(is_wide_enough)?.multiples(low, high).take(MOST_EDGES).collect();
    let band_of = |number: f64| edges.partition_point(|&edge| edge <= number);
    let largest = sorted.chunk_by(|&a, &b| band_of(a) == band_of(b)).map(<[f64]>::len).max()?;
    (largest as f64 <= CROWDED * sorted.len() as f64).then_some(edges)
}

/// The roundest number near each end of a fifth of some sorted numbers.
fn edges_of_fifths(sorted: &[f64], is_whole: bool) -> Vec<f64> {
    let mut edges = Vec::new();
    for share in [0.2, 0.4, 0.6, 0.8] {
        let above = quantile(sorted, share - 0.1);
        let up_to = quantile(sorted, share + 0.1);
        edges.extend(roundest(above, up_to, is_whole));
    }
    // Nearly all are the same, as where few have spent anything.
    if edges.is_empty() {
        let usual = quantile(sorted, 0.5);
        if let Some(&next) = sorted.iter().find(|&&number| number > usual) {
            edges.extend(roundest(usual, next, is_whole));
        }
    }
    edges
}
