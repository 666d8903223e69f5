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

/// The order of day, month and year.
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
    let Some(format) = format else { return parse_in_fitting_order(cells) };
    match format.to_lowercase().as_str() {
        "dmy" => parse_column(cells, " with the day first", |cell| parse(cell, Order::Dmy)),
        "mdy" => parse_column(cells, " with the month first", |cell| parse(cell, Order::Mdy)),
        "ymd" => parse_column(cells, " with the year first", |cell| parse(cell, Order::Ymd)),
        _ => parse_column(cells, &format!(" like {}", quoted(format)), |cell| by_pattern(cell, format)),
    }
}

/// The date of each row, in one order of day, month and year.
type Reading = Vec<Option<Date>>;

fn parse_in_fitting_order(cells: &[&str]) -> Result<Reading> {
    let in_order =
        |order| parse_column(cells, " that fits the rest of its column", |cell| parse(cell, order));
    let day_first = in_order(Order::Dmy);
    // With dots the month never comes first.
    let is_dotted = filled(cells).all(|cell| cell.contains('.') && !cell.contains(['/', '-']));
    let month_first = if is_dotted && day_first.is_ok() { None } else { Some(in_order(Order::Mdy)) };

    let mut readings = Vec::new();
    let mut errors = Vec::new();
    for attempt in std::iter::once(day_first).chain(month_first) {
        match attempt {
            Ok(dates) => readings.push(dates),
            Err(error) => errors.push(error),
        }
    }
    if let Ok(year_first) = in_order(Order::Ymd) {
        weigh_year_first(year_first, &mut readings, cells);
    }

    let Some((dates, others)) = readings.split_first() else {
        // The order that got furthest is the likeliest to be meant.
        let row = |error: &Error| if let Error::Date { row, .. } = error { *row } else { 0 };
        return errors.into_iter().max_by_key(row).map_or(Ok(Vec::new()), Err);
    };
    for other in others {
        check_agreement(cells, dates, other)?;
    }
    Ok(dates.clone())
}

/// 22-04-15 may also be year first. That reading replaces those with the year last, joins them, or is dropped.
fn weigh_year_first(year_first: Reading, readings: &mut Vec<Reading>, cells: &[&str]) {
    let Some(span_year_last) = readings.iter().map(|dates| days_spanned(dates)).min() else {
        readings.push(year_first);
        return;
    };
    // A month's name is followed by the year.
    if filled(cells).filter_map(Parts::of).any(|parts| parts.named_month.is_some()) {
        return;
    }
    // Days mistaken for years spread a column over decades.
    let is_far_longer = |span: i64, other: i64| span > 3 * other + 730;
    let span_year_first = days_spanned(&year_first);
    if is_far_longer(span_year_last, span_year_first) {
        *readings = vec![year_first];
    } else if !is_far_longer(span_year_first, span_year_last) && filled(cells).all(|cell| cell.contains('-'))
    {
        readings.push(year_first);
    }
}

/// Refuses the first cell that two readings disagree on.
fn check_agreement(cells: &[&str], one: &Reading, other: &Reading) -> Result<()> {
    for (row, cell) in cells.iter().enumerate() {
        if let (Some(first), Some(second)) = (one[row], other[row])
            && first != second
        {
            return Err(Error::AmbiguousDate { value: quoted(cell), first, second });
        }
    }
    Ok(())
}

fn filled<'a>(cells: &[&'a str]) -> impl Iterator<Item = &'a str> {
    cells.iter().copied().filter(|cell| NoText::of(cell).is_none())
}

/// Whether a cell is a date, and not prose that mentions one. A year, a serial number and a Unix time count.
pub fn is_date(cell: &str) -> bool {
    cell.len() <= 40
        && cell.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 3).count() <= 2
        && [Order::Dmy, Order::Mdy].iter().any(|&order| parse(cell.trim(), order).is_some())
}

/// `expected` follows "is not a date" in the message for a cell that `parse` refuses.
fn parse_column(cells: &[&str], expected: &str, parse: impl Fn(&str) -> Option<Date>) -> Result<Reading> {
    let mut dates = Vec::with_capacity(cells.len());
    for (row, cell) in cells.iter().enumerate() {
        if NoText::of(cell).is_some() {
            dates.push(None);
        } else if let Some(date) = parse(cell.trim()) {
            dates.push(Some(date));
        } else {
            return Err(Error::Date { row, value: quoted(cell), expected: expected.into() });
        }
    }
    Ok(dates)
}

fn days_spanned(dates: &[Option<Date>]) -> i64 {
    let known = || dates.iter().flatten();
    let (Some(&first), Some(&last)) = (known().min(), known().max()) else { return 0 };
    last.duration_since(first).as_hours() / 24
}

/// A pattern may leave out a time that follows the date, or the day.
fn by_pattern(cell: &str, pattern: &str) -> Option<Date> {
    let (time, length) = strtime::BrokenDownTime::parse_prefix(pattern, cell).ok()?;
    if cell.as_bytes().get(length).is_some_and(|next| !b" T,".contains(next)) {
        return None;
    }
    if let Ok(date) = time.to_date() {
        return Some(date);
    }
    if time.day().is_none()
        && let Some(year) = time.year()
        && let Ok(first_of_month) = Date::new(year, time.month().unwrap_or(1), 1)
    {
        return Some(first_of_month);
    }
    time.timestamp().map(utc_date)
}

fn utc_date(moment: Timestamp) -> Date {
    TimeZone::UTC.to_datetime(moment).date()
}

/// `order` settles only what the spelling leaves open.
fn parse(cell: &str, order: Order) -> Option<Date> {
    if let Ok(number) = cell.parse::<f64>() {
        return from_number(number);
    }
    let Parts { named_month, numbers } = Parts::of(cell)?;
    let named_month = named_month.map(|month| month.to_string());
    let (year, month, day) = match (named_month.as_deref(), numbers.as_slice(), order) {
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
    let written_year: i16 = year.parse().ok()?;
    let year = match year.len() {
        2 if written_year < 69 => 2000 + written_year,
        2 => 1900 + written_year,
        4 => written_year,
        _ => return None,
    };
    Date::new(year, month.parse().ok()?, day.parse().ok()?).ok()
}

/// A year, a spreadsheet's serial number, yyyymmdd, or a Unix time in any unit from seconds to nanoseconds.
fn from_number(number: f64) -> Option<Date> {
    let whole = number as i64;
    match whole {
        1900..2200 if number.fract() == 0.0 => Date::new(whole as i16, 1, 1).ok(),
        10_000..80_000 => date(1899, 12, 30).checked_add(Span::new().days(whole)).ok(),
        19_000_101..22_000_101 => from_yyyymmdd(whole),
        // The same, followed by hhmmss.
        19_000_101_000_000..22_000_101_000_000 => from_yyyymmdd(whole / 1_000_000),
        _ => from_unix_time(whole),
    }
}

fn from_yyyymmdd(digits: i64) -> Option<Date> {
    Date::new((digits / 10_000) as i16, (digits / 100 % 100) as i8, (digits % 100) as i8).ok()
}

/// The time is taken to be in the unit that puts it between 1979 and 2128.
fn from_unix_time(time: i64) -> Option<Date> {
    let in_seconds = [time, time / 1_000, time / 1_000_000, time / 1_000_000_000];
    let seconds = in_seconds.into_iter().find(|seconds| (300_000_000..5_000_000_000).contains(seconds))?;
    Timestamp::from_second(seconds).ok().map(utc_date)
}

/// What a cell says of a date.
struct Parts<'a> {
    /// The month, from 1, if the cell has its name.
    named_month: Option<usize>,
    /// The runs of digits outside the time of day.
    numbers: Vec<&'a str>,
}

impl<'a> Parts<'a> {
    /// Gives `None` if there is no number.
    fn of(cell: &'a str) -> Option<Self> {
        let (mut date, mut after_time) = around_time(cell);
        if date.trim().is_empty() {
            date = std::mem::take(&mut after_time);
        }
        let mut numbers: Vec<&str> =
            date.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
        if numbers.len() == 1 {
            // As in: Wed Oct 10 20:19:24 +0000 2018.
            let is_year = |word: &&str| word.len() == 4 && word.bytes().all(|byte| byte.is_ascii_digit());
            numbers.extend(after_time.split(' ').rfind(is_year));
        }
        if numbers.is_empty() {
            return None;
        }
        let named_month = date.rsplit(|c: char| !c.is_alphabetic()).find_map(month_called);
        Some(Self { named_month, numbers })
    }
}

/// What stands before and after the time of day. Without a time, the whole cell is before it.
fn around_time(cell: &str) -> (&str, &str) {
    let Some((up_to_hour, from_minutes)) = cell.split_once(':') else { return (cell, "") };
    let hour_digits = up_to_hour.bytes().rev().take(2).take_while(u8::is_ascii_digit).count();
    let before = &up_to_hour[..up_to_hour.len() - hour_digits];
    let after = from_minutes.split_once(' ').map_or("", |(_, rest)| rest);
    (before, after)
}

/// The month, from 1, whose name starts with this word of three letters or more.
fn month_called(word: &str) -> Option<usize> {
    if word.len() < 3 {
        return None;
    }
    let word = word.to_lowercase();
    let has_word = |translations: &&str| translations.split(' ').any(|name| name.starts_with(&word));
    MONTHS.iter().position(has_word).map(|index| index + 1)
}
