//! Which columns could be the date, the group, the rating or the id, judged on a table's first rows.

use std::collections::HashSet;

use crate::ratings::ratings;
use crate::reading::read;
use crate::words::{any_among, is_no_answer, plain};

const DATE_NAMES: &str = "date time timestamp created submitted recorded posted published sent day month year \
    py pubyear datum fecha data";
const ID_NAMES: &str = "id uuid guid key number no nr ref reference ticket doi pmid eid url link";
const RATING_NAMES: &str = "rating ratings stars star score nps csat satisfaction satisfied recommend rate \
    overall grade bewertung note";
const GROUP_NAMES: &str = "group segment site region country channel department team category type product plan \
    gender age ward branch store brand source location sender";
/// A column with more values than this is not proposed as the group.
const MOST_GROUPS: usize = 30;

/// A column of a table's first rows.
#[derive(Debug, Clone, Copy)]
pub struct Column<'a> {
    /// Its name, followed by its question if it has one.
    pub name: &'a str,
    /// Its cells.
    pub cells: &'a [&'a str],
}

/// For each part, the columns that could play it, the likeliest first.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Guesses {
    /// Columns of dates.
    pub dates: Vec<usize>,
    /// Columns with a few values that recur. Ratings come last.
    pub groups: Vec<usize>,
    /// Columns of ratings: worded, starred, or numbers under a name like a rating's.
    pub ratings: Vec<usize>,
    /// Columns that name each row: all filled and all different, and more than a count of the rows.
    pub ids: Vec<usize>,
    /// Columns of dates with a time of day, which two rows seldom share.
    pub times: Vec<usize>,
}

/// Proposes columns for each part. `is_date` says whether a cell can be read as a date.
pub fn guess(columns: &[Column], is_date: impl Fn(&str) -> bool) -> Guesses {
    let profiles: Vec<Option<Profile>> = columns.iter().map(|column| Profile::of(column, &is_date)).collect();
    Guesses {
        dates: ranked(&profiles, Profile::date_rank),
        groups: ranked(&profiles, Profile::group_rank),
        ratings: ranked(&profiles, Profile::rating_rank),
        ids: ranked(&profiles, Profile::id_rank),
        times: ranked(&profiles, Profile::time_rank),
    }
}

/// Whether a column is named like one of ratings.
pub fn is_rating_name(name: &str) -> bool {
    any_among(&words(name), RATING_NAMES)
}

/// How unlikely a column is to play a part that it could play: 0 is the likeliest.
type Rank = u8;

/// The positions of the columns that have a rank, by rank and then from left to right.
fn ranked<'a>(profiles: &[Option<Profile<'a>>], rank_of: fn(&Profile<'a>) -> Option<Rank>) -> Vec<usize> {
    let mut candidates = Vec::new();
    for (position, profile) in profiles.iter().enumerate() {
        if let Some(rank) = profile.as_ref().and_then(rank_of) {
            candidates.push((rank, position));
        }
    }
    candidates.sort_unstable();
    candidates.into_iter().map(|(_, position)| position).collect()
}

/// What is known of a column's name and cells.
struct Profile<'a> {
    /// The words of its name, in lower case.
    name: String,
    rows: usize,
    /// The trimmed cells that hold an answer.
    filled: Vec<&'a str>,
    /// How many of those are different.
    distinct: usize,
    is_numeric: bool,
    is_dates: bool,
    is_rating: bool,
}

impl<'a> Profile<'a> {
    /// Gives `None` for a column without any answer.
    fn of(column: &Column<'a>, is_date: impl Fn(&str) -> bool) -> Option<Self> {
        let filled: Vec<&str> =
            column.cells.iter().map(|cell| cell.trim()).filter(|cell| !is_no_answer(cell)).collect();
        if filled.is_empty() {
            return None;
        }
        let name = words(column.name);
        let distinct = filled.iter().collect::<HashSet<_>>().len();
        let is_numeric = filled.iter().all(|cell| cell.replace(',', ".").parse::<f64>().is_ok());
        let is_dates =
            filled.iter().all(|cell| is_date(cell)) && (!is_numeric || any_among(&name, DATE_NAMES));
        let has_rating_name = is_rating_name(column.name);
        let is_rating = distinct > 1
            && ratings(column.cells).is_ok_and(|read| read.scale.high > 2.0 || has_rating_name)
            && (has_rating_name || filled.iter().any(|cell| is_worded(cell)));
        Some(Self { name, rows: column.cells.len(), filled, distinct, is_numeric, is_dates, is_rating })
    }

    fn is_named(&self, list: &str) -> bool {
        any_among(&self.name, list)
    }

    fn date_rank(&self) -> Option<Rank> {
        let is_unsuitable = self.distinct == 1 || self.is_named("birth");
        self.is_dates.then(|| Rank::from(!self.is_named(DATE_NAMES)) + 2 * Rank::from(is_unsuitable))
    }

    fn group_rank(&self) -> Option<Rank> {
        let values_recur =
            (2..=MOST_GROUPS).contains(&self.distinct) && 2 * self.distinct <= self.filled.len();
        if !values_recur || self.is_dates {
            return None;
        }
        Some(
            Rank::from(!self.is_named(GROUP_NAMES))
                + Rank::from(self.is_numeric)
                + 3 * Rank::from(self.is_rating),
        )
    }

    fn rating_rank(&self) -> Option<Rank> {
        self.is_rating
            .then(|| Rank::from(!self.is_named(RATING_NAMES)) + Rank::from(!self.is_named("overall")))
    }

    fn id_rank(&self) -> Option<Rank> {
        // The times of a transcript are all different too.
        let is_clock =
            |cell: &str| cell.contains(':') && cell.chars().all(|c| c.is_ascii_digit() || ":.,".contains(c));
        let is_code = |cell: &&str| {
            !cell.contains(' ') && cell.contains(|c: char| c.is_ascii_digit()) && !is_clock(cell)
        };
        let has_long_codes = !self.is_numeric && self.filled.iter().all(|cell| cell.len() >= 8);
        let is_id = self.distinct == self.rows
            && self.filled.iter().all(is_code)
            && (self.is_named(ID_NAMES) || has_long_codes)
            && !counts_rows(&self.filled);
        (is_id && !self.is_dates).then(|| Rank::from(!self.is_named("id")))
    }

    fn time_rank(&self) -> Option<Rank> {
        // A number of ten digits or more is a Unix time.
        let has_time = |cell: &&str| cell.contains(':') || (self.is_numeric && cell.len() >= 10);
        let mostly_differ = 2 * self.distinct > self.filled.len();
        (self.is_dates && mostly_differ && self.filled.iter().all(has_time)).then_some(0)
    }
}

/// The words of a name such as `ResponseId` or `created_at`.
pub(crate) fn words(name: &str) -> String {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    plain(&spaced)
}

/// Whether a cell is more than a bare number or a percentage.
fn is_worded(cell: &str) -> bool {
    !read(cell).is_some_and(|reading| reading.is_bare()) && !cell.ends_with('%')
}

/// Whether the cells count up from 0 or 1. Each export numbers its rows anew, so this says nothing about a row.
fn counts_rows(cells: &[&str]) -> bool {
    let counts_from = |first: i32| cells.iter().zip(first..).all(|(cell, number)| cell.parse() == Ok(number));
    counts_from(0) || counts_from(1)
}
