//! Days with far more texts than usual.

use std::ops::RangeInclusive;

use statrs::distribution::{Binomial, DiscreteCDF};
use whyclust_differences::Panel;
use whyclust_tally::Day;

use crate::timeline::{Timeline, Window};
use crate::{LEAST_RATIO, LEAST_TEXTS, LEVEL, overlap};

const WEEK: i32 = 7;
/// What is usual is judged on so many days before and after.
const REACH: i32 = 8 * WEEK;
/// There must be so many runs before a spike, since the start of a survey is none.
const LEAST_BEFORE: usize = 3;
/// A spike is so many times as high as all but a tenth of the runs around it.
const OVER_HIGH: f64 = 1.5;
/// With more spikes than this, they are the usual batches. One must then be so many times as surprising as those.
const MOST_RARE: usize = 3;
const OVER_BATCH: f64 = 10.0;

/// Days with far more texts than usual.
#[derive(Debug, Clone, PartialEq)]
pub struct VolumeSpike {
    /// The days.
    pub days: RangeInclusive<Day>,
    /// The usual number of texts a day around then.
    pub usual: f64,
    /// Its p-value, allowing for all the runs of days that were tried.
    pub chance: f64,
    /// Whether it is one of many, so that texts usually come in batches.
    pub is_batch: bool,
    /// The logarithm of its likelihood ratio.
    surprise: f64,
}

impl Timeline<'_> {
    /// The texts in each run of so many days before a window, and in each after it. The runs next to it are left out.
    fn around(&self, window: &Window, length: i32) -> [Vec<usize>; 2] {
        let is_within =
            |&first: &i32| self.days[0].0 <= first && first + length - 1 <= self.days[self.days.len() - 1].0;
        let distances = || (window.length..=REACH).step_by(length as usize);
        let before: Vec<i32> = distances().map(|distance| window.first.0 - distance - length).collect();
        let after: Vec<i32> = distances().map(|distance| window.first.0 + window.length + distance).collect();
        [before, after].map(|firsts| {
            firsts.into_iter().filter(is_within).map(|first| self.between(first, length).len()).collect()
        })
    }

    /// The mean number of texts on a window's days of the week, in the weeks around it that have any text.
    fn on_same_weekdays(&self, window: &Window) -> f64 {
        let firsts = (-REACH..=REACH)
            .step_by(WEEK as usize)
            .filter(|&shift| shift != 0)
            .map(|shift| window.first.0 + shift);
        let of_weeks = firsts.filter(|&first| !self.between(first, WEEK).is_empty());
        let counts: Vec<usize> = of_weeks.map(|first| self.between(first, window.length).len()).collect();
        counts.iter().sum::<usize>() as f64 / counts.len().max(1) as f64
    }

    /// The mean number of texts a day around some days, leaving out all days of the `rare` spikes.
    fn usual_around(&self, days: &RangeInclusive<Day>, rare: &[RangeInclusive<Day>]) -> f64 {
        let first = (days.start().0 - REACH).max(self.days[0].0);
        let last = (days.end().0 + REACH).min(self.days[self.days.len() - 1].0);
        let is_usual = |&day: &i32| !rare.iter().any(|spike| spike.contains(&Day(day)));
        let counts: Vec<usize> =
            (first..=last).filter(is_usual).map(|day| self.between(day, 1).len()).collect();
        counts.iter().sum::<usize>() as f64 / counts.len().max(1) as f64
    }

    fn volume_spike(&self, window: &Window, trials: f64) -> Option<VolumeSpike> {
        let count = window.people.len();
        let [before, after] = self.around(window, window.length);
        let mut others = [&before[..], &after].concat();
        others.sort_unstable();
        let high = *others.get(others.len() * 9 / 10).filter(|_| before.len() >= LEAST_BEFORE)?;
        let total: usize = others.iter().sum();
        let usual = total as f64 / others.len() as f64;
        let on_same_weekdays = self.on_same_weekdays(window);
        // Where most weeks have no text, the texts come in batches, or are dated by the month.
        let weeks = self.around(window, WEEK).concat();
        let is_steady = 2 * weeks.iter().filter(|&&texts| texts == 0).count() <= weeks.len() && total > 0;
        if !is_steady
            || (count as f64) < (LEAST_RATIO * usual.max(on_same_weekdays)).max(OVER_HIGH * high as f64)
        {
            return None;
        }
        let part = ((others.len() + 1) as f64).recip();
        let chance = trials * Binomial::new(part, (total + count) as u64).ok()?.sf(count as u64 - 1);
        let surprise = count as f64 * (count as f64 / usual).ln() - (count as f64 - usual);
        let usual = usual / f64::from(window.length);
        (chance < LEVEL).then(|| VolumeSpike {
            days: self.days_of(window),
            usual,
            chance,
            is_batch: false,
            surprise,
        })
    }
}

/// The spikes of volume, the plainest first. No two have a day in common.
pub fn of_volume(panel: &Panel) -> Vec<VolumeSpike> {
    let timeline = Timeline::new(panel);
    let windows = timeline.windows();
    let trials = Timeline::trials(&windows);
    let large = windows.iter().filter(|window| window.people.len() >= LEAST_TEXTS);
    let mut candidates: Vec<VolumeSpike> =
        large.filter_map(|window| timeline.volume_spike(window, trials)).collect();
    candidates.sort_by(|a, b| b.surprise.total_cmp(&a.surprise));
    let mut spikes = Vec::<VolumeSpike>::new();
    for candidate in candidates {
        if !spikes.iter().any(|spike| overlap(&spike.days, &candidate.days)) {
            spikes.push(candidate);
        }
    }
    let of_batch = spikes.get(MOST_RARE).map_or(0.0, |spike| spike.surprise);
    for spike in &mut spikes {
        spike.is_batch = spike.surprise <= OVER_BATCH * of_batch;
    }
    let rare: Vec<_> =
        spikes.iter().filter(|spike| !spike.is_batch).map(|spike| spike.days.clone()).collect();
    for spike in spikes.iter_mut().filter(|spike| !spike.is_batch) {
        spike.usual = timeline.usual_around(&spike.days, &rare);
    }
    spikes
}
