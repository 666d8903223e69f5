//! A bin for each period.

use jiff::Span;
use jiff::civil::{Date, date};

use crate::bins::{Bins, NO_DATE, OTHER_DATES, Period, Strays};
use crate::error::{Error, Result};

/// The most bins that a period chosen by the caller may make.
pub const MOST_PERIODS: usize = 2_000;
/// Otherwise the period is the shortest that gives about this many bins at most.
const SUITABLE: i64 = 48;
/// A stray lies at least this many days from the other dates.
const SHORTEST_GAP: i64 = 60;
/// The same where the column gives only years: a decade.
const SHORTEST_YEARLY_GAP: i64 = 3_660;
/// What databases and spreadsheets write for a missing date.
#[rustfmt::skip]
const DEFAULTS: [Date; 9] = [
    date(1, 1, 1), date(1753, 1, 1), date(1899, 12, 30), date(1899, 12, 31), date(1900, 1, 1), date(1904, 1, 1),
    date(1969, 12, 31), date(1970, 1, 1), date(9999, 12, 31),
];

/// A bin for each period from the first date to the last, empty ones included.
///
/// After them come a bin for rows without a date and one for strays, if there are any. Without a `period`, it
/// is the one that suits the dates, and there is no error.
pub fn by_period(dates: &[Option<Date>], period: Option<Period>) -> Result<Bins> {
    let mut sorted: Vec<Date> = dates.iter().flatten().copied().collect();
    sorted.sort_unstable();
    let bulk = bulk(&sorted);
    let chosen = period.unwrap_or_else(|| suitable(bulk));
    let mut starts = Vec::new();
    if let (Some(&first), Some(&last)) = (bulk.first(), bulk.last()) {
        starts.extend(start(first, chosen).series(step(chosen)).take_while(|&day| day <= last));
        let has_limit = period.is_some_and(|period| period != Period::Year);
        let count = starts.len();
        if has_limit && count > MOST_PERIODS {
            return Err(Error::TooManyPeriods { period: chosen, count, limit: MOST_PERIODS, first, last });
        }
    }
    let strays = strays(dates, bulk);

    let mut names: Vec<String> = starts.iter().map(|&day| name(day, chosen)).collect();
    if dates.contains(&None) {
        names.push(NO_DATE.into());
    }
    if strays.is_some() {
        names.push(OTHER_DATES.into());
    }
    let bin = |date: &Option<Date>| match date {
        None => starts.len(),
        Some(date) if is_stray(date, bulk) => names.len() - 1,
        Some(date) => starts.partition_point(|day| day <= date) - 1,
    };
    let of_row = dates.iter().map(bin).collect();
    Ok(Bins { period: Some(chosen), names, regular: starts.len(), of_row, strays })
}

fn is_stray(date: &Date, bulk: &[Date]) -> bool {
    Some(date) < bulk.first() || Some(date) > bulk.last()
}

/// Sums up the dates that lie outside the bulk, if there are any.
fn strays(dates: &[Option<Date>], bulk: &[Date]) -> Option<Strays> {
    let mut strays = None;
    for (row, date) in dates.iter().enumerate() {
        if let Some(date) = *date
            && is_stray(&date, bulk)
        {
            let summary =
                strays.get_or_insert(Strays { count: 0, first_row: row, earliest: date, latest: date });
            summary.count += 1;
            summary.earliest = summary.earliest.min(date);
            summary.latest = summary.latest.max(date);
        }
    }
    strays
}

fn days(first: Date, last: Date) -> i64 {
    last.duration_since(first).as_hours() / 24
}

/// The sorted dates without the strays: those at either end that a gap longer than the core sets apart.
/// The core is the middle nine tenths of the dates, not counting the defaults.
fn bulk(sorted: &[Date]) -> &[Date] {
    let real: Vec<Date> = sorted.iter().copied().filter(|date| !DEFAULTS.contains(date)).collect();
    let tail = if real.len() >= 10 { (real.len() / 20).max(1) } else { 0 };
    let (Some(&first), Some(&last)) = (real.get(tail), real.iter().rev().nth(tail)) else { return sorted };
    let shortest_gap = if is_yearly(&real) { SHORTEST_YEARLY_GAP } else { SHORTEST_GAP };
    let allowed_gap = days(first, last).max(shortest_gap);
    let mut runs = sorted.chunk_by(|&earlier, &later| days(earlier, later) <= allowed_gap);
    runs.find(|run| run.last() >= Some(&first)).unwrap_or(sorted)
}

/// Whether the column gave only years.
fn is_yearly(dates: &[Date]) -> bool {
    dates.iter().all(|date| date.day_of_year() == 1)
}

/// The shortest period that gives few enough bins, and is no finer than these sorted dates are.
fn suitable(dates: &[Date]) -> Period {
    let &[first, .., last] = dates else { return Period::Day };
    let span = days(first, last);
    if span == 0 {
        return Period::Day;
    }
    let shortest = if is_yearly(dates) {
        Period::Year
    } else if dates.iter().all(|date| date.day() == 1) {
        Period::Month
    } else {
        Period::Day
    };
    let fitting = if span < SUITABLE {
        Period::Day
    } else if span < 7 * (SUITABLE - 1) {
        Period::Week
    } else if span < 30 * (SUITABLE - 1) {
        Period::Month
    } else if span < 91 * (SUITABLE - 1) {
        Period::Quarter
    } else {
        Period::Year
    };
    fitting.max(shortest)
}

fn start(day: Date, period: Period) -> Date {
    match period {
        Period::Day => day,
        Period::Week => day.saturating_sub(Span::new().days(day.weekday().to_monday_zero_offset())),
        Period::Month => day.first_of_month(),
        Period::Quarter => date(day.year(), (day.month() - 1) / 3 * 3 + 1, 1),
        Period::Year => day.first_of_year(),
    }
}

fn step(period: Period) -> Span {
    match period {
        Period::Day => Span::new().days(1),
        Period::Week => Span::new().weeks(1),
        Period::Month => Span::new().months(1),
        Period::Quarter => Span::new().months(3),
        Period::Year => Span::new().years(1),
    }
}

fn name(start: Date, period: Period) -> String {
    match period {
        Period::Day | Period::Week => start.to_string(),
        Period::Month => format!("{:04}-{:02}", start.year(), start.month()),
        Period::Quarter => format!("{:04}-Q{}", start.year(), (start.month() + 2) / 3),
        Period::Year => format!("{:04}", start.year()),
    }
}
