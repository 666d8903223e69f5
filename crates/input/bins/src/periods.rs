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
        if period.is_some_and(|period| period != Period::Year) && starts.len() > MOST_PERIODS {
            let (count, limit) = (starts.len(), MOST_PERIODS);
            return Err(Error::TooManyPeriods { period: chosen, count, limit, first, last });
        }
    }
    let is_stray = |date: &Date| Some(date) < bulk.first() || Some(date) > bulk.last();
    let stray_dates = || sorted.iter().copied().filter(is_stray);
    let strays = dates.iter().position(|date| date.as_ref().is_some_and(is_stray)).and_then(|first_row| {
        let (earliest, latest) = (stray_dates().next()?, stray_dates().next_back()?);
        Some(Strays { count: sorted.len() - bulk.len(), first_row, earliest, latest })
    });

    let mut names: Vec<String> = starts.iter().map(|&day| name(day, chosen)).collect();
    names.extend(dates.contains(&None).then(|| NO_DATE.into()));
    names.extend(strays.map(|_| OTHER_DATES.into()));
    let bin = |date: &Option<Date>| match date {
        None => starts.len(),
        Some(date) if is_stray(date) => names.len() - 1,
        Some(date) => starts.partition_point(|day| day <= date) - 1,
    };
    let of_row = dates.iter().map(bin).collect();
    Ok(Bins { period: Some(chosen), names, regular: starts.len(), of_row, strays })
}

fn days(first: Date, last: Date) -> i64 {
    last.duration_since(first).as_hours() / 24
}

/// The sorted dates without the strays: those at either end that a gap longer than the core sets apart.
/// The core is the middle nine tenths of the dates, not counting the defaults.
fn bulk(sorted: &[Date]) -> &[Date] {
    let real: Vec<Date> = sorted.iter().copied().filter(|date| !DEFAULTS.contains(date)).collect();
    let tail = if real.len() >= 10 { (real.len() / 20).max(1) } else { 0 };
    let Some((&first, &last)) = real.get(tail).zip(real.iter().rev().nth(tail)) else { return sorted };
    let longest = days(first, last).max(if is_yearly(&real) { 3_660 } else { SHORTEST_GAP });
    let mut runs = sorted.chunk_by(|&a, &b| days(a, b) <= longest);
    runs.find(|run| run.last() >= Some(&first)).unwrap_or(sorted)
}

/// Whether the column gave only years.
fn is_yearly(dates: &[Date]) -> bool {
    dates.iter().all(|date| date.day_of_year() == 1)
}

fn suitable(dates: &[Date]) -> Period {
    let span = dates.first().zip(dates.last()).map_or(0, |(&first, &last)| days(first, last));
    let shortest = match span {
        0 => Period::Day,
        _ if is_yearly(dates) => Period::Year,
        _ if dates.iter().all(|date| date.day() == 1) => Period::Month,
        _ => Period::Day,
    };
    let fitting = match span {
        _ if span < SUITABLE => Period::Day,
        _ if span < 7 * (SUITABLE - 1) => Period::Week,
        _ if span < 30 * (SUITABLE - 1) => Period::Month,
        _ if span < 91 * (SUITABLE - 1) => Period::Quarter,
        _ => Period::Year,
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
