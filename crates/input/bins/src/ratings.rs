//! A column of cells to ratings.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::RangeInclusive;

use crate::ends::{Ends, usual_ends, without_codes};
use crate::error::{Error, Result};
use crate::reading::{Reading, read};
use crate::scales::{Level, steps};
use crate::stated::StatedScale;
use crate::words::{among, plain};

/// The most steps of a worded scale.
const MOST_STEPS: usize = 7;

/// How a column of ratings is read.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scale {
    /// Its low end. A worded scale counts from 1.
    pub low: f64,
    /// Its high end.
    pub high: f64,
    /// The column's numbers run from best to worst, as in "1 = Very satisfied", and are turned round.
    pub is_reversed: bool,
    /// The rating of each wording, by its strength: negative for a bad one, and 0 for the middle.
    pub words: BTreeMap<i8, f64>,
    /// The numbers that stand for a missing answer.
    pub codes: Vec<f64>,
}

impl Scale {
    pub(crate) fn ends(&self) -> Ends {
        Ends { low: self.low, high: self.high }
    }

    /// The rating of a cell.
    pub(crate) fn rating(&self, reading: &Reading) -> Option<f64> {
        match *reading {
            Reading::Missing => None,
            Reading::Number { value, .. } if self.codes.contains(&value) => None,
            Reading::Number { value, .. } => Some(if self.is_reversed { self.turned(value) } else { value }),
            // Among numbers, words are the labels of the ends and of the middle.
            Reading::Worded(level) => Some(self.words.get(&level).copied().unwrap_or(match level.cmp(&0) {
                Ordering::Less => self.low,
                Ordering::Equal => (self.low + self.high) / 2.0,
                Ordering::Greater => self.high,
            })),
        }
    }

    /// The value as far from the one end as this one is from the other.
    pub(crate) fn turned(&self, value: f64) -> f64 {
        self.low + self.high - value
    }
}

/// The ratings of a column. Higher is better.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Ratings {
    /// The rating of each row, or `None` where it is missing.
    pub values: Vec<Option<f64>>,
    /// How they were read.
    pub scale: Scale,
    /// The rows with a number of which nothing in the column says whether it counts up or down.
    pub undirected: Vec<usize>,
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
            && self.scale.high == 10.0
            && self.scale.low >= 0.0
            && self.values.iter().flatten().all(|value| value.fract() == 0.0)
    }
}

/// Reads a column of numbers, stars, or the steps of a worded scale.
pub fn ratings(cells: &[&str]) -> Result<Ratings> {
    ratings_on(cells, None)
}

/// The same on a scale that the user has stated, if there is one.
pub fn ratings_on(cells: &[&str], stated: Option<StatedScale>) -> Result<Ratings> {
    let column = ReadColumn::new(cells)?;
    let mut scale = match stated {
        _ if column.numbers.is_empty() => column.worded_scale(stated)?,
        Some(stated) => column.stated_scale(stated)?,
        None => column.numeric_scale()?,
    };
    for reading in &column.readings {
        if let Some((level, rating)) = reading.level().zip(scale.rating(reading)) {
            scale.words.entry(level).or_insert(rating);
        }
    }
    Ok(column.on(scale, stated.is_some()))
}

/// The cells of a column whose labels stand for numbers, as in an SPSS file, each as "1 = Very satisfied". A column that its
/// words alone put in order stays as it is, since its codes may be in any order.
pub fn with_codes<'a>(cells: &[&'a str], codes: &[(String, f64)]) -> Vec<Cow<'a, str>> {
    let worded_labels = codes.iter().filter(|(label, _)| matches!(read(label), Some(Reading::Worded(_))));
    let labels_more_than_ends = worded_labels.count() > 2;
    let needs_codes =
        !labels_more_than_ends || !ReadColumn::new(cells).is_ok_and(|column| column.numbers.is_empty());
    let mut coded = HashMap::new();
    for (label, code) in codes {
        // A label such as "10 - Very likely" has a number already.
        if needs_codes && matches!(read(label), None | Some(Reading::Worded(_))) {
            coded.insert(label.trim(), format!("{code} = {label}"));
        }
    }
    cells.iter().map(|&cell| coded.get(cell).map_or(cell.into(), |coded| coded.clone().into())).collect()
}

/// A column in which every cell could be read.
pub(crate) struct ReadColumn<'a> {
    cells: &'a [&'a str],
    pub readings: Vec<Reading>,
    /// The different numbers, rising.
    pub numbers: Vec<f64>,
    /// The levels of the cells that have only words.
    pub levels: BTreeSet<Level>,
}

impl<'a> ReadColumn<'a> {
    pub fn new(cells: &'a [&'a str]) -> Result<Self> {
        let mut known: HashMap<&str, Option<Reading>> = HashMap::new();
        let mut readings = Vec::with_capacity(cells.len());
        for (row, &cell) in cells.iter().enumerate() {
            let reading = known.entry(cell).or_insert_with(|| read(cell));
            readings.push(reading.ok_or_else(|| Error::not_rating(cells, row))?);
        }
        let levels = readings.iter().filter_map(Reading::worded).collect();
        let mut numbers: Vec<f64> = known.values().flatten().filter_map(Reading::number).collect();
        numbers.sort_by(f64::total_cmp);
        numbers.dedup();
        Ok(Self { cells, readings, numbers, levels })
    }

    /// Its ratings on a scale.
    pub fn on(&self, scale: Scale, is_stated: bool) -> Ratings {
        let values: Vec<Option<f64>> = self.readings.iter().map(|reading| scale.rating(reading)).collect();
        let mut undirected = Vec::new();
        if !is_stated && self.runs_backwards(scale.ends()).is_none() {
            undirected.extend(
                (0..values.len()).filter(|&row| values[row].is_some() && self.readings[row].is_bare()),
            );
        }
        Ratings { values, scale, undirected }
    }

    /// An error that quotes the first cell which is at fault.
    fn refuse(&self, is_at_fault: impl Fn(&Reading) -> bool) -> Error {
        Error::not_rating(self.cells, self.readings.iter().position(is_at_fault).unwrap_or(0))
    }

    /// The scale of a column without numbers: its steps, counted from 1 or spread over a stated scale.
    fn worded_scale(&self, stated: Option<StatedScale>) -> Result<Scale> {
        let Some(&best) = self.levels.last() else { return Err(Error::NoRatings) };
        let steps = steps(&self.levels);
        if steps.len() > MOST_STEPS {
            return Err(self.refuse(|reading| reading.worded() == Some(best)));
        }
        let ends = stated.map_or(Ends { low: 1.0, high: steps.len() as f64 }, StatedScale::ends);
        Ok(Scale { low: ends.low, high: ends.high, words: spread(&steps, ends), ..Scale::default() })
    }

    fn stated_scale(&self, stated: StatedScale) -> Result<Scale> {
        let ends = stated.ends();
        let codes: Vec<f64> = self.numbers.iter().copied().filter(|&number| !ends.hold(number)).collect();
        let is_code =
            |number: f64| ends.leave_as_code(number) || (ends.high <= 5.0 && [8.0, 9.0].contains(&number));
        for (row, reading) in self.readings.iter().enumerate() {
            if let Some(value) = reading.number().filter(|&number| !ends.hold(number) && !is_code(number)) {
                return Err(Error::OffScale { row, value, scale: stated });
            }
        }
        Ok(Scale {
            low: ends.low,
            high: ends.high,
            is_reversed: stated.is_reversed(),
            codes,
            ..Scale::default()
        })
    }

    fn numeric_scale(&self) -> Result<Scale> {
        let count = self.readings.iter().filter_map(Reading::number).count();
        let kept = without_codes(&self.numbers, count);
        let usual = match usual_ends(kept, count) {
            Ok(ends) => ends,
            Err(outlier) => return Err(self.refuse(|reading| reading.number() == Some(outlier))),
        };
        let used = kept[0]..=kept[kept.len() - 1];
        let ends = self.stated_ends(&used)?.unwrap_or(usual);
        let ends = self.with_worded_ends(ends, &used)?;
        Ok(Scale {
            low: ends.low,
            high: ends.high,
            is_reversed: self.runs_backwards(ends).unwrap_or(false),
            words: BTreeMap::new(),
            codes: self.numbers.iter().copied().filter(|number| !used.contains(number)).collect(),
        })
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

    /// The lowest and the highest number that has a wording.
    pub fn labelled_ends(&self) -> Option<[LabelledNumber; 2]> {
        let labelled = self
            .readings
            .iter()
            .filter_map(|reading| Some(LabelledNumber { value: reading.number()?, level: reading.level()? }));
        let by_value =
            |a: &LabelledNumber, b: &LabelledNumber| a.value.total_cmp(&b.value).then(a.level.cmp(&b.level));
        Some([labelled.clone().min_by(by_value)?, labelled.max_by(by_value)?])
    }

    /// Whether its numbers run from best to worst, if labels or stars tell.
    pub fn runs_backwards(&self, ends: Ends) -> Option<bool> {
        match self.labelled_ends() {
            Some([lowest, highest]) if lowest.level != highest.level => Some(lowest.level > highest.level),
            Some([only, _]) if only.level != 0 => {
                Some((only.level > 0) == (2.0 * only.value < ends.low + ends.high))
            }
            _ => self.readings.iter().any(|reading| reading.out_of().is_some()).then_some(false),
        }
    }
}

/// A cell such as "1 = Very satisfied".
#[derive(Clone, Copy)]
pub(crate) struct LabelledNumber {
    pub value: f64,
    pub level: Level,
}

/// The rating of each of some steps, from the worst to the best, when they lie evenly between two ends.
pub(crate) fn spread(steps: &[Level], ends: Ends) -> BTreeMap<Level, f64> {
    let counted = Ends { low: 1.0, high: steps.len().max(2) as f64 };
    steps.iter().zip(1..).map(|(&step, number)| (step, counted.carry(f64::from(number), ends))).collect()
}
