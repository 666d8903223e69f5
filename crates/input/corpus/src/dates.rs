//! A column of cells to dates.

use jiff::{
    Span, Timestamp,
    civil::{Date, date},
    fmt::strtime,
    tz::TimeZone,
};

use crate::error::{Error, Result};
use crate::inert::quoted;
use crate::row::NoText;

/// Each month in English, French, German, Spanish, Italian, Portuguese and Dutch.
const MONTHS: [&str; 12] = [
    "january janvier januar enero gennaio janeiro januari",
    "february février februar febrero febbraio fevereiro februari",
    "march mars märz mrz marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juin juni junio giugno junho",
    "july juillet juli julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october octobre oktober octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december décembre dezember diciembre dicembre dezembro",
];

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Dmy,
    Mdy,
    Ymd,
}

/// Reads a column of dates. Blank cells and placeholders give `None`; times and zones are dropped.
///
/// `format` is a strftime pattern, or `dmy`, `mdy` or `ymd`. Without it, the order of day, month and year is
/// the one that fits the whole column, and it is an error if two fit.
pub fn parse_dates(cells: &[&str], format: Option<&str>) -> Result<Vec<Option<Date>>> {
    let in_order = |order, expected: &str| column(cells, expected, |cell| parse(cell, order));
    match format.map(|format| (format.to_lowercase(), format)) {
        Some((name, _)) if name == "dmy" => return in_order(Order::Dmy, " with the day first"),
        Some((name, _)) if name == "mdy" => return in_order(Order::Mdy, " with the month first"),
        Some((name, _)) if name == "ymd" => return in_order(Order::Ymd, " with the year first"),
        Some((_, pattern)) => {
            return column(cells, &format!(" like {}", quoted(pattern)), |cell| by_pattern(cell, pattern));
        }
        None => {}
    }
    let [day_first, month_first, year_first] = [Order::Dmy, Order::Mdy, Order::Ymd]
        .map(|order| in_order(order, " that fits the rest of its column"));
    // With dots the month never comes first, and a month's name is followed by the year.
    let filled = || cells.iter().filter(|cell| NoText::of(cell).is_none());
    let is_dotted =
        filled().all(|cell| cell.contains('.') && !cell.contains(['/', '-'])) && day_first.is_ok();
    let is_named = filled().any(|cell| parts(cell).is_some_and(|(month, _)| month.is_some()));

    let (mut readings, mut errors) = (Vec::new(), Vec::new());
    for reading in [Some(day_first), (!is_dotted).then_some(month_first)].into_iter().flatten() {
        reading.map_or_else(|error| errors.push(error), |dates| readings.push(dates));
    }
    // 22-04-15 may also be year first. Days mistaken for years spread a column over decades.
    if let Ok(dates) = year_first {
        let year_last = readings.iter().map(|dates| days_spanned(dates)).min();
        match year_last.map(|span| (span, days_spanned(&dates))) {
            Some(_) if is_named => {}
            Some((last, first)) if last > 3 * first + 730 => readings = vec![dates],
            Some((last, first)) if first > 3 * last + 730 || !filled().all(|cell| cell.contains('-')) => {}
            _ => readings.push(dates),
        }
    }
    let Some((dates, others)) = readings.split_first() else {
        let row = |error: &Error| if let Error::Date { row, .. } = error { *row } else { 0 };
        return errors.into_iter().max_by_key(row).map_or(Ok(Vec::new()), Err);
    };
    let mut pairs = others.iter().flat_map(|other| cells.iter().zip(dates.iter().zip(other)));
    match pairs.find(|(_, (a, b))| a != b) {
        Some((cell, (&Some(first), &Some(second)))) => {
            Err(Error::AmbiguousDate { value: quoted(cell), first, second })
        }
        _ => Ok(dates.clone()),
    }
}

/// Whether a cell is a date, and not prose that mentions one. A year, a serial number and a Unix time count.
pub fn is_date(cell: &str) -> bool {
    cell.len() <= 40
        && cell.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 3).count() <= 2
        && [Order::Dmy, Order::Mdy].iter().any(|&order| parse(cell.trim(), order).is_some())
}

fn column(cells: &[&str], expected: &str, parse: impl Fn(&str) -> Option<Date>) -> Result<Vec<Option<Date>>> {
    let read = |(row, cell): (usize, &&str)| match NoText::of(cell) {
        Some(_) => Ok(None),
        None => parse(cell.trim()).map(Some).ok_or_else(|| Error::Date {
            row,
            value: quoted(cell),
            expected: expected.into(),
        }),
    };
    cells.iter().enumerate().map(read).collect()
}

fn days_spanned(dates: &[Option<Date>]) -> i64 {
    let range = dates.iter().flatten().min().zip(dates.iter().flatten().max());
    range.map_or(0, |(&first, &last)| last.duration_since(first).as_hours() / 24)
}

/// A pattern may leave out a time that follows the date, or the day.
fn by_pattern(cell: &str, pattern: &str) -> Option<Date> {
    let (time, length) = strtime::BrokenDownTime::parse_prefix(pattern, cell).ok()?;
    if cell.as_bytes().get(length).is_some_and(|next| !b" T,".contains(next)) {
        return None;
    }
    let first_of_month =
        || Date::new(time.year()?, time.month().unwrap_or(1), 1).ok().filter(|_| time.day().is_none());
    time.to_date().ok().or_else(first_of_month).or_else(|| Some(utc_date(time.timestamp()?)))
}

fn utc_date(moment: Timestamp) -> Date {
    TimeZone::UTC.to_datetime(moment).date()
}

/// `order` settles only what the spelling leaves open.
fn parse(cell: &str, order: Order) -> Option<Date> {
    if let Ok(number) = cell.parse::<f64>() {
        return from_number(number);
    }
    let (month, numbers) = parts(cell)?;
    let named = month.map(|month| month.to_string());
    let (year, month, day) = match (named.as_deref(), numbers.as_slice(), order) {
        (None, &[whole, ..], _) if whole.len() == 8 => (&whole[..4], &whole[4..6], &whole[6..]),
        (None, &[year, month], _) | (None, &[month, year], _) if year.len() == 4 => (year, month, "1"),
        (Some(month), &[year], _) if year.len() == 4 => (year, month, "1"),
        (Some(month), &[year, day], _) if year.len() == 4 => (year, month, day),
        (Some(month), &[year, day], Order::Ymd) if day.len() <= 2 => (year, month, day),
        (Some(month), &[day, year, ..], _) if year.len() == 4 => (year, month, day),
        (Some(month), &[day, year], _) => (year, month, day),
        (None, &[year, month, day, ..], _) if year.len() == 4 => (year, month, day),
        (None, &[day, month, year], Order::Dmy)
        | (None, &[month, day, year], Order::Mdy)
        | (None, &[year, month, day], Order::Ymd) => (year, month, day),
        _ => return None,
    };
    let year = match (year.len(), year.parse::<i16>().ok()?) {
        (2, year) => year + if year < 69 { 2000 } else { 1900 },
        (4, year) => year,
        _ => return None,
    };
    Date::new(year, month.parse().ok()?, day.parse().ok()?).ok()
}

/// A year, a spreadsheet's serial number, yyyymmdd, or a Unix time in any unit from seconds to nanoseconds.
fn from_number(number: f64) -> Option<Date> {
    let whole = number as i64;
    let from_epoch = |per_second: i64| Timestamp::from_second(whole / per_second).ok().map(utc_date);
    let from_digits = |n: i64| Date::new((n / 10_000) as i16, (n / 100 % 100) as i8, (n % 100) as i8).ok();
    match whole {
        1900..2200 if number.fract() == 0.0 => Date::new(whole as i16, 1, 1).ok(),
        10_000..80_000 => date(1899, 12, 30).checked_add(Span::new().days(whole)).ok(),
        19_000_101..22_000_101 => from_digits(whole),
        19_000_101_000_000..22_000_101_000_000 => from_digits(whole / 1_000_000),
        _ => [1, 1_000, 1_000_000, 1_000_000_000]
            .into_iter()
            .find(|per_second| (300_000_000..5_000_000_000).contains(&(whole / per_second)))
            .and_then(from_epoch),
    }
}

/// The month's name, if there is one, and the runs of digits outside the time of day.
fn parts(cell: &str) -> Option<(Option<usize>, Vec<&str>)> {
    let (before, after) = match cell.split_once(':') {
        Some((before, after)) => {
            let hour = before.bytes().rev().take(2).take_while(u8::is_ascii_digit).count();
            (&before[..before.len() - hour], after.split_once(' ').map_or("", |(_, rest)| rest))
        }
        None => (cell, ""),
    };
    let (date, after) = if before.trim().is_empty() { (after, "") } else { (before, after) };
    let mut numbers: Vec<&str> =
        date.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
    if numbers.len() == 1 {
        // As in: Wed Oct 10 20:19:24 +0000 2018.
        numbers.extend(
            after.split(' ').rfind(|word| word.len() == 4 && word.bytes().all(|b| b.is_ascii_digit())),
        );
    }
    let month = date.rsplit(|c: char| !c.is_alphabetic()).filter(|word| word.len() >= 3).find_map(|word| {
        let word = word.to_lowercase();
        MONTHS.iter().position(|names| names.split(' ').any(|name| name.starts_with(&word)))
    });
    (!numbers.is_empty()).then_some((month.map(|index| index + 1), numbers))
}
