//! A lasting change in the number of texts.

use std::ops::Range;

use statrs::distribution::{ContinuousCDF, StudentsT};
use whyclust_differences::{Panel, Person};
use whyclust_tally::{Filter, Role};

use crate::account::{Source, ToldParts, Units};
use crate::finding::{Figure, Finding, Kind};
use crate::study::Study;
use crate::thresholds::OVERALL_LEVEL;
use crate::wording::{place, rose_or_fell};

/// A change has at least so many whole periods on each side, and is by at least this factor.
const LEAST_PERIODS: usize = 3;
const LEAST_RATIO: f64 = 1.5;
/// Each side has at least this part of the texts. A few early or late ones are only where the collection began or ended.
const LEAST_SIDE: f64 = 0.1;
/// The subjects behind a change are named if one has this part of it. Otherwise all simply grew or shrank alike.
const TELLING_PART: f64 = 0.25;
/// The variance of the square root of a Poisson count. Real counts vary no less.
const POISSON_VARIANCE: f64 = 0.25;

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The sum of the squared distances of some values from their mean.
fn squares(values: &[f64]) -> f64 {
    let centre = mean(values);
    values.iter().map(|value| (value - centre).powi(2)).sum()
}

/// Where some counts step up or down most plainly, and its p-value: Student's test on their square roots, allowing for all
/// the places that were tried.
fn step(counts: &[f64]) -> Option<(usize, f64)> {
    let roots: Vec<f64> = counts.iter().map(|count| count.sqrt()).collect();
    let cuts = LEAST_PERIODS..=counts.len().checked_sub(LEAST_PERIODS)?;
    let freedom = counts.len() as f64 - 2.0;
    let t_of = |cut: usize| {
        let (before, after) = roots.split_at(cut);
        let variance = ((squares(before) + squares(after)) / freedom).max(POISSON_VARIANCE);
        let error = (variance * roots.len() as f64 / (before.len() * after.len()) as f64).sqrt();
        (cut, (mean(after) - mean(before)).abs() / error)
    };
    let total: f64 = counts.iter().sum();
    let is_inner =
        |&cut: &usize| (LEAST_SIDE..=1.0 - LEAST_SIDE).contains(&(counts[..cut].iter().sum::<f64>() / total));
    let (cut, t) = cuts.clone().filter(is_inner).map(t_of).max_by(|a, b| a.1.total_cmp(&b.1))?;
    Some((cut, 2.0 * StudentsT::new(0.0, 1.0, freedom).ok()?.sf(t) * cuts.count() as f64))
}

impl Study<'_> {
    /// The change of volume, if there is one apart from the copies of a text and the `spikes`.
    pub(crate) fn volume(&self, panel: &Panel, spikes: &[Finding]) -> Option<Finding> {
        let (index, column) =
            self.columns().iter().enumerate().find(|(_, column)| column.role == Role::Date)?;
        let is_in_spike = |person: &Person| spikes.iter().any(|spike| spike.has_day_of(person));
        let mut all = vec![0.0; column.bins.len()];
        let mut tested = all.clone();
        for person in panel.people.iter().filter(|person| person.has_text()) {
            all[column.bin(person.row)] += 1.0;
            tested[column.bin(person.row)] += f64::from(person.is_tested && !is_in_spike(person));
        }
        // The first and the last period may be cut short.
        let has_texts = |&bin: &usize| all[bin] > 0.0;
        let whole = (0..column.regular).find(has_texts)? + 1..(0..column.regular).rfind(has_texts)?;
        let (cut, chance) = step(tested.get(whole.clone())?)?;
        let sides: [Range<usize>; 2] = [whole.start + cut..whole.end, whole.start..whole.start + cut];
        let [rates, tested_rates] =
            [&all, &tested].map(|counts| sides.clone().map(|bins| mean(&counts[bins])));
        let is_higher = rates[0] > rates[1];
        let is_large = |[after, before]: [f64; 2]| {
            if is_higher { after >= LEAST_RATIO * before } else { before >= LEAST_RATIO * after }
        };
        if chance >= OVERALL_LEVEL || !is_large(rates) || !is_large(tested_rates) {
            return None;
        }

        let factor = |person: &Person| {
            let side = sides.iter().position(|bins| bins.contains(&column.bin(person.row)));
            side.map_or(0.0, |side| [1.0, -1.0][side] / sides[side].len() as f64)
        };
        let account = self.account(panel, Source::Volume, rates[0] - rates[1], factor);
        let noun = if self.tally.rows().is_stacked() { "respondents" } else { "texts" };
        let units = Units { factor: 1.0, decimals: usize::from(account.change.abs() < 20.0), name: noun };
        let is_telling = |&(_, points): &(_, f64)| points / account.change >= TELLING_PART;
        let told_parts = if self.main_parts(&account).iter().any(is_telling) {
            self.told_parts(&account, rates, units)
        } else {
            ToldParts::default()
        };
        let text = format!(
            "The number of {noun} {} to {} a {} {}, from {} before, leaving out the first and the last {2}.{}",
            rose_or_fell(is_higher),
            units.write(rates[0]),
            column.unit,
            place(column, &sides[0]),
            units.write(rates[1]),
            told_parts.text,
        );
        let [later, dated] =
            [sides[0].clone(), whole].map(|bins| Filter { among: vec![(column, bins)], ..Filter::default() });
        let finding = Finding::new(Kind::Overall, text, self.share(&later, &dated));
        let finding = Finding { figure: Some(Figure::Volume), account: Some(account), told_parts, ..finding };
        Some(finding.within(index, column, sides[0].clone(), chance))
    }
}
