//! A column of cells to ratings.

use std::collections::{BTreeSet, HashMap};

use crate::ends::{ends, without_codes};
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
            && self.values.iter().flatten().all(|v| v.fract() == 0.0)
    }
}

/// Reads a column of numbers, stars, or the steps of a worded scale.
pub fn ratings(cells: &[&str]) -> Result<Ratings> {
    let mut known: HashMap<&str, Option<Reading>> = HashMap::new();
    let mut reading = |row: usize| {
        known
            .entry(cells[row])
            .or_insert_with(|| read(cells[row]))
            .ok_or_else(|| Error::not_rating(cells, row))
    };
    let readings: Vec<Reading> = (0..cells.len()).map(&mut reading).collect::<Result<_>>()?;
    let worded = |reading: &Reading| if let Reading::Worded(level) = *reading { Some(level) } else { None };
    let levels: BTreeSet<Level> = readings.iter().filter_map(worded).collect();
    let refuse = |test: &dyn Fn(&Reading) -> bool| {
        Error::not_rating(cells, readings.iter().position(test).unwrap_or(0))
    };

    let mut numbers: Vec<f64> = readings.iter().filter_map(number).collect();
    let count = numbers.len();
    numbers.sort_by(f64::total_cmp);
    numbers.dedup();
    if numbers.is_empty() {
        let steps = steps(&levels);
        return match levels.last() {
            None => Err(Error::NoRatings),
            Some(&last) if steps.len() > MOST_STEPS => Err(refuse(&|r| worded(r) == Some(last))),
            Some(_) => {
                let point = |level| steps.partition_point(|&step| step <= level) as f64;
                let values = readings.iter().map(|reading| worded(reading).map(point)).collect();
                Ok(Ratings { values, low: 1.0, high: steps.len() as f64, is_reversed: false })
            }
        };
    }

    let kept = without_codes(&numbers, count);
    let (mut low, mut high) = ends(kept, count).map_err(|value| refuse(&|r| number(r) == Some(value)))?;
    let top = |reading: &Reading| if let Reading::Number { out_of, .. } = *reading { out_of } else { None };
    let (least, most) = (kept[0], kept[kept.len() - 1]);
    if let Some(stated) = readings.iter().filter_map(top).reduce(f64::max) {
        let is_outside = |value: f64| (least..=most).contains(&value) && !(0.0..=stated).contains(&value);
        let differs =
            |r: &Reading| top(r).is_some_and(|other| other != stated) || number(r).is_some_and(is_outside);
        if readings.iter().any(differs) {
            return Err(refuse(&differs));
        }
        (low, high) = (if least < 1.0 || stated > 10.0 { 0.0 } else { 1.0 }, stated);
    }
    // Words among numbers are the labels of the ends, and perhaps of the middle.
    if levels.iter().filter(|&&level| level < 0).count() > 1
        || levels.iter().filter(|&&level| level > 0).count() > 1
    {
        return Err(refuse(&|r| worded(r).is_some()));
    }
    let is_end_labelled = |sign: Level| levels.iter().any(|level| level.signum() == sign);
    if is_end_labelled(1) && high <= most {
        high = [5.0, 7.0, 10.0].into_iter().find(|&top| top > most).unwrap_or(high);
    }
    if is_end_labelled(-1) && least == low {
        low -= 1.0;
    }

    let is_reversed = is_reversed(&readings);
    let value = |reading: &Reading| match *reading {
        Reading::Number { value, .. } if (least..=most).contains(&value) => {
            Some(if is_reversed { low + high - value } else { value })
        }
        Reading::Worded(level) => Some([low, (low + high) / 2.0, high][(level.signum() + 1) as usize]),
        _ => None,
    };
    Ok(Ratings { values: readings.iter().map(value).collect(), low, high, is_reversed })
}

fn number(reading: &Reading) -> Option<f64> {
    if let Reading::Number { value, .. } = *reading { Some(value) } else { None }
}

/// Whether the lowest labelled number has a better wording than the highest.
fn is_reversed(readings: &[Reading]) -> bool {
    let labelled = readings.iter().filter_map(|reading| match *reading {
        Reading::Number { value, level: Some(level), .. } => Some((value, level)),
        _ => None,
    });
    let by_value = |a: &(f64, Level), b: &(f64, Level)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
    let ends = labelled.clone().min_by(by_value).zip(labelled.max_by(by_value));
    ends.is_some_and(|(lowest, highest)| lowest.1 > highest.1)
}
