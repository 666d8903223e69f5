//! The days of a wave's dates, where their spelling leaves the order of day and month open.

use std::collections::BTreeSet;

use whyclust::Date;
use whyclust_corpus::{Error as InputError, parse_dates};

use crate::cells::Pair;
use crate::error::{Error, Result};

/// The order of a run's dates is judged on so many of its last rows.
const JUDGED_ROWS: usize = 2000;
/// The latest of every so many dates may be a stray.
const ROWS_A_STRAY: usize = 100;
/// Dates in so many months are suspect if they all have the same one or two days of the month.
const SUSPECT_MONTHS: usize = 3;

/// The day of each row.
type Days = Vec<Option<Date>>;

/// A run's column of dates.
pub(crate) struct OldDates<'a> {
    pub cells: Vec<&'a str>,
    pub days: &'a [Option<Date>],
    /// The format that the fit was given.
    pub format: Option<&'a str>,
}

impl OldDates<'_> {
    /// Reads a wave's cells. `pairs` are rows that the run may have already.
    pub fn read_wave(&self, cells: &[&str], pairs: &[Pair]) -> Result<Days> {
        let usual = self.usual_format().and_then(|format| parse_dates(cells, Some(format)).ok());
        let detected = parse_dates(cells, None);
        let mut readings: Vec<Days> = usual.iter().cloned().collect();
        match &detected {
            Ok(days) => readings.push(days.clone()),
            Err(InputError::AmbiguousDate { .. }) => readings.extend(readings_in_each_order(cells)),
            Err(_) => {}
        }
        if let Some(days) = self.best_on_overlap(&readings, pairs) {
            return Ok(days.clone());
        }
        let Some(usual) = usual else { return Ok(detected?) };
        for other in &readings {
            let Some(row) = (0..cells.len()).find(|&row| usual[row] != other[row]) else { continue };
            if let Some((first, second)) = usual[row].zip(other[row])
                && self.fits_better(other, &usual, pairs)
            {
                return Err(Error::UnlikelyDate { cell: cells[row].into(), usual: first, other: second });
            }
        }
        Ok(usual)
    }

    /// The order of the last date that was written with numbers only, or else the format of the fit.
    fn usual_format(&self) -> Option<&str> {
        for (&cell, &day) in self.cells.iter().zip(self.days).rev().take(JUDGED_ROWS) {
            let gives_it = |order: &&str| parse_dates(&[cell], Some(order)).is_ok_and(|days| days == [day]);
            if let [order] = ["dmy", "mdy", "ymd"].into_iter().filter(gives_it).collect::<Vec<_>>()[..] {
                return self.format.filter(|format| format.contains('%') && gives_it(format)).or(Some(order));
            }
        }
        self.format
    }

    /// The reading that gives most of the rows which the run has their days there, if only one does.
    fn best_on_overlap<'r>(&self, readings: &'r [Days], pairs: &[Pair]) -> Option<&'r Days> {
        let agreeing = |days: &Days| {
            pairs
                .iter()
                .filter(|pair| days[pair.new].is_some() && days[pair.new] == self.days[pair.old])
                .count()
        };
        let best = readings.iter().max_by_key(|days| agreeing(days))?;
        let most = agreeing(best);
        let is_alone = readings.iter().all(|days| days == best || agreeing(days) < most);
        (most > 0 && is_alone).then_some(best)
    }

    /// Whether another reading of a wave's new rows is likelier than the usual one: it comes after the run's dates, and
    /// the usual one does not or only later; or
    /// the usual one has the same day in every month, which the run's dates do not.
    fn fits_better(&self, other: &Days, usual: &Days, pairs: &[Pair]) -> bool {
        let of_new_rows = |days: &Days| -> Vec<Date> {
            let is_new = |row: &usize| pairs.binary_search_by_key(row, |pair| pair.new).is_err();
            (0..days.len()).filter(is_new).filter_map(|row| days[row]).collect()
        };
        let other = of_new_rows(other);
        let usual = of_new_rows(usual);
        let mut old: Vec<Date> = self.days.iter().flatten().copied().collect();
        old.sort_unstable();
        let Some(last_old) = old.iter().nth_back(old.len() / ROWS_A_STRAY) else { return false };
        let comes_after = |days: &[Date]| days.iter().all(|day| day >= last_old);
        let is_monthly = |days: &[Date]| {
            let months: BTreeSet<i8> = days.iter().map(|day| day.month()).collect();
            let days_of_month: BTreeSet<i8> = days.iter().map(|day| day.day()).collect();
            months.len() >= SUSPECT_MONTHS && days_of_month.len() < SUSPECT_MONTHS
        };
        let comes_sooner = other.iter().max() < usual.iter().min();
        (comes_after(&other) && (comes_sooner || !comes_after(&usual)))
            || (is_monthly(&usual) && !is_monthly(&old))
    }
}

/// The year comes first only between hyphens.
fn readings_in_each_order(cells: &[&str]) -> impl Iterator<Item = Days> {
    let has_hyphens = cells.iter().any(|cell| cell.contains('-'));
    let orders = ["dmy", "mdy"].into_iter().chain(has_hyphens.then_some("ymd"));
    orders.filter_map(|order| parse_dates(cells, Some(order)).ok())
}
