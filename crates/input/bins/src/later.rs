//! The ratings of a later wave, on the scale of the earlier ones.

use std::collections::BTreeMap;

use crate::error::{Error, Result};
use crate::ratings::{Ratings, ReadColumn, Scale, ratings_on, spread};
use crate::reading::Reading;
use crate::scales::{FIVE_STEPS, Level, steps};
use crate::stated::StatedScale;

/// A wave that keeps below the top of the scale is taken to have a shorter one, if chance would do that more rarely than this.
const BY_CHANCE: f64 = 1e-4;
/// A wave with fewer different numbers is a selection, such as the one-star reviews, and says nothing of its scale.
const LEAST_NUMBERS: usize = 3;
const MANY_ANSWERS: usize = 10;

impl Ratings {
    /// Reads a wave's cells, however they are spelt, as ratings on this scale. If they are on another, that must be
    /// `stated`, and they are then carried over in proportion. The result's scale says how the wave was written.
    pub fn of_wave(&self, cells: &[&str], stated: Option<StatedScale>) -> Result<Self> {
        let column = ReadColumn::new(cells)?;
        let mut scale = self.scale.clone();
        let ends = scale.ends();
        scale.codes.extend(column.numbers.iter().filter(|&&number| ends.leave_as_code(number)));
        let numbers: Vec<f64> =
            column.numbers.iter().copied().filter(|number| !scale.codes.contains(number)).collect();
        if stated.is_none() || (numbers.is_empty() && column.levels.is_empty()) {
            if numbers.is_empty() {
                scale.words = self.words_for(&column)?;
                scale.is_reversed = false;
            } else {
                // Numbers run the way that their labels or stars say, or else as they did before.
                scale.is_reversed = column.runs_backwards(ends).unwrap_or(scale.is_reversed);
                self.check_numbers(&numbers, &column, &scale)?;
            }
            return Ok(column.on(scale, false));
        }
        let mut wave = ratings_on(cells, stated)?;
        for value in wave.values.iter_mut().flatten() {
            *value = wave.scale.ends().carry(*value, self.scale.ends());
        }
        Ok(wave)
    }

    /// Appends some rows of a wave that [`Self::of_wave`] has read, or as many missing ratings if it has none. Only its
    /// rows are then [`Self::undirected`].
    pub fn append(&mut self, wave: Option<&Self>, rows: &[usize]) {
        self.undirected.clear();
        for &row in rows {
            if wave.is_some_and(|wave| wave.undirected.binary_search(&row).is_ok()) {
                self.undirected.push(self.values.len());
            }
            self.values.push(wave.and_then(|wave| wave.values[row]));
        }
    }

    fn other_scale(&self, found: String) -> Error {
        Error::OtherScale { found, low: self.scale.low, high: self.scale.high }
    }

    /// Words have the ratings that they had before, or else their places on a scale with as many steps.
    fn words_for(&self, column: &ReadColumn) -> Result<BTreeMap<Level, f64>> {
        let ends = self.scale.ends();
        let wave_steps = steps(&column.levels);
        let mut candidates = vec![self.scale.words.clone()];
        for steps in [&wave_steps[..], &FIVE_STEPS] {
            if steps.len() as f64 == ends.high - ends.low + 1.0 {
                candidates.push(spread(steps, ends));
            }
        }
        let has_all =
            |words: &BTreeMap<Level, f64>| column.levels.iter().all(|level| words.contains_key(level));
        // So many answers in two opposite words, such as yes and no, are not from a longer scale.
        let answers = column.readings.iter().filter_map(Reading::worded).count();
        let is_two_way = wave_steps.len() == 2 && answers >= MANY_ANSWERS && ends.high - ends.low > 1.0;
        let words = candidates.into_iter().find(has_all).filter(|_| !is_two_way);
        words.ok_or_else(|| self.other_scale(format!("words on a scale of {} steps", wave_steps.len())))
    }

    /// Refuses a wave whose different `numbers`, which rise, are not on the scale.
    fn check_numbers(&self, numbers: &[f64], column: &ReadColumn, scale: &Scale) -> Result<()> {
        let ends = scale.ends();
        let lowest = numbers[0];
        let highest = numbers[numbers.len() - 1];
        if let Some(top) = column.readings.iter().filter_map(Reading::out_of).find(|&top| top != ends.high) {
            return Err(self.other_scale(format!("out of {top}")));
        }
        // A scale up to 10 may start at a 0 that nobody had chosen yet.
        let is_first_zero = lowest == 0.0 && ends.high == 10.0 && !scale.is_reversed;
        let fits = (ends.hold(lowest) || is_first_zero) && ends.hold(highest);
        // Opposite words stand equally far from the middle.
        let has_other_middle = column.labelled_ends().is_some_and(|[first, last]| {
            first.level != 0 && first.level == -last.level && scale.turned(first.value) != last.value
        });
        let is_shorter =
            numbers.len() >= LEAST_NUMBERS && self.chance_of_none_above(highest, column, scale) < BY_CHANCE;
        if !fits || has_other_middle || is_shorter {
            return Err(self.other_scale(format!("numbers from {lowest} to {highest}")));
        }
        Ok(())
    }

    /// How likely it is that none of a wave's numbers is above `highest`, if they are like the earlier ones.
    fn chance_of_none_above(&self, highest: f64, column: &ReadColumn, scale: &Scale) -> f64 {
        // Words among the numbers stand for the ends.
        if !column.levels.is_empty() {
            return 1.0;
        }
        let as_written = |rating: f64| if scale.is_reversed { scale.turned(rating) } else { rating };
        let earlier = self.values.iter().flatten();
        let not_above = earlier.clone().filter(|&&rating| as_written(rating) <= highest).count();
        let share = (not_above + 1) as f64 / (earlier.count() + 1) as f64;
        share.powf(column.readings.iter().filter_map(Reading::number).count() as f64)
    }
}
