//! A column of cells to ratings.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use crate::ends::{Ends, usual_ends, without_codes};
use crate::error::{Error, Result};
use crate::reading::{Reading, read};
use crate::scales::{Level, steps};
use crate::words::{among, plain};

/// The most steps of a worded scale.
const MOST_STEPS: usize = 7;

/// The ratings of a column. Higher is better.
#[derive(Debug, Clone, PartialEq)]
pub struct Ratings {
    /// The rating of each row, or `None` where it is missing.
    pub values: Vec<Option<f64>>,
    /// The low end of the scale. A worded scale counts from 1.
    pub low: f64,
    /// The high end of the scale.
    pub high: f64,
    /// The column's numbers ran from best to worst, as in "1 = Very satisfied", and were turned round.
    pub is_reversed: bool,
}

impl Ratings {
    /// Whether these answer a 0 to 10 question on recommending, given the column's name or its question.
    pub fn is_recommendation(&self, name: &str) -> bool {
        let name = plain(name);
        let stems = ["recommend", "promoter", "empfehl", "recommand", "recomend", "raccomand", "aanbevel"];
        let is_named = stems.iter().any(|stem| name.contains(stem))
            || name.split(' ').any(|word| among(word, "nps enps ltr") || word.starts_with("nps"));
        // A scale that starts at 0 is nearly always this question.
        let is_likely = self.values.contains(&Some(0.0))
            && !["satisf", "rating", "star", "pain"].iter().any(|stem| name.contains(stem));
        (is_named || is_likely)
            && self.high == 10.0
            && self.low >= 0.0
            && self.values.iter().flatten().all(|value| value.fract() == 0.0)
    }
}

/// Reads a column of numbers, stars, or the steps of a worded scale.
pub fn ratings(cells: &[&str]) -> Result<Ratings> {
    let column = ReadColumn::new(cells)?;
    let numbers: Vec<f64> = column.readings.iter().filter_map(Reading::number).collect();
    if numbers.is_empty() { column.worded_ratings() } else { column.numeric_ratings(numbers) }
}

/// A column in which every cell could be read.
struct ReadColumn<'a> {
    cells: &'a [&'a str],
    readings: Vec<Reading>,
    /// The levels of the cells that have only words.
    levels: BTreeSet<Level>,
}

impl<'a> ReadColumn<'a> {
    fn new(cells: &'a [&'a str]) -> Result<Self> {
        let mut known: HashMap<&str, Option<Reading>> = HashMap::new();
        let mut readings = Vec::with_capacity(cells.len());
        for (row, &cell) in cells.iter().enumerate() {
            let reading = known.entry(cell).or_insert_with(|| read(cell));
            readings.push(reading.ok_or_else(|| Error::not_rating(cells, row))?);
        }
        let levels = readings.iter().filter_map(Reading::worded).collect();
        Ok(Self { cells, readings, levels })
    }

    /// An error that quotes the first cell which is at fault.
    fn refuse(&self, is_at_fault: impl Fn(&Reading) -> bool) -> Error {
        Error::not_rating(self.cells, self.readings.iter().position(is_at_fault).unwrap_or(0))
    }

    /// The ratings of a column without numbers: the steps of its scale, counted from 1.
    fn worded_ratings(&self) -> Result<Ratings> {
        let Some(&best) = self.levels.last() else { return Err(Error::NoRatings) };
        let steps = steps(&self.levels);
        if steps.len() > MOST_STEPS {
            return Err(self.refuse(|reading| reading.worded() == Some(best)));
        }
        let step_number = |level| steps.partition_point(|&step| step <= level) as f64;
        let values = self.readings.iter().map(|reading| reading.worded().map(step_number)).collect();
        Ok(Ratings { values, low: 1.0, high: steps.len() as f64, is_reversed: false })
    }

    fn numeric_ratings(&self, mut numbers: Vec<f64>) -> Result<Ratings> {
        let count = numbers.len();
        numbers.sort_by(f64::total_cmp);
        numbers.dedup();
        let kept = without_codes(&numbers, count);
        let usual = match usual_ends(kept, count) {
            Ok(ends) => ends,
            Err(outlier) => return Err(self.refuse(|reading| reading.number() == Some(outlier))),
        };
        // Numbers outside this range are codes for missing answers.
        let used = kept[0]..=kept[kept.len() - 1];
        let ends = self.stated_ends(&used)?.unwrap_or(usual);
        let Ends { low, high } = self.with_worded_ends(ends, &used)?;

        let is_reversed = is_reversed(&self.readings);
        let rating = |reading: &Reading| match *reading {
            Reading::Number { value, .. } if used.contains(&value) => {
                Some(if is_reversed { low + high - value } else { value })
            }
            Reading::Worded(level) => Some(match level.cmp(&0) {
                Ordering::Less => low,
                Ordering::Equal => (low + high) / 2.0,
                Ordering::Greater => high,
            }),
            _ => None,
        };
        Ok(Ratings { values: self.readings.iter().map(rating).collect(), low, high, is_reversed })
    }

    /// The ends of the scale, if cells such as "4 out of 5" state its top. All cells must then fit that scale.
    fn stated_ends(&self, used: &RangeInclusive<f64>) -> Result<Option<Ends>> {
        let Some(top) = self.readings.iter().filter_map(Reading::out_of).reduce(f64::max) else {
            return Ok(None);
        };
        let is_outside = |value: f64| used.contains(&value) && !(0.0..=top).contains(&value);
        let is_other_top = |other: f64| other != top;
        let disagrees = |reading: &Reading| {
            reading.out_of().is_some_and(is_other_top) || reading.number().is_some_and(is_outside)
        };
        if self.readings.iter().any(disagrees) {
            return Err(self.refuse(disagrees));
        }
        let low = if *used.start() < 1.0 || top > 10.0 { 0.0 } else { 1.0 };
        Ok(Some(Ends { low, high: top }))
    }

    /// Makes room for words among the numbers, which are the labels of the ends, and perhaps of the middle.
    fn with_worded_ends(&self, mut ends: Ends, used: &RangeInclusive<f64>) -> Result<Ends> {
        let bad_labels = self.levels.range(..0).count();
        let good_labels = self.levels.range(1..).count();
        if bad_labels > 1 || good_labels > 1 {
            return Err(self.refuse(|reading| reading.worded().is_some()));
        }
        if good_labels == 1 && ends.high <= *used.end() {
            ends.high = [5.0, 7.0, 10.0].into_iter().find(|top| top > used.end()).unwrap_or(ends.high);
        }
        if bad_labels == 1 && ends.low == *used.start() {
            ends.low -= 1.0;
        }
        Ok(ends)
    }
}

/// A cell such as "1 = Very satisfied".
struct LabelledNumber {
    value: f64,
    level: Level,
}

/// Whether the lowest labelled number has a better wording than the highest.
fn is_reversed(readings: &[Reading]) -> bool {
    let labelled = readings.iter().filter_map(|reading| match *reading {
        Reading::Number { value, level: Some(level), .. } => Some(LabelledNumber { value, level }),
        _ => None,
    });
    let by_value =
        |a: &LabelledNumber, b: &LabelledNumber| a.value.total_cmp(&b.value).then(a.level.cmp(&b.level));
    let Some(lowest) = labelled.clone().min_by(by_value) else { return false };
    labelled.max_by(by_value).is_some_and(|highest| lowest.level > highest.level)
}
