//! Which columns could be the date, the group, the rating or the id, judged on a table's first rows.

use std::collections::HashSet;

use crate::ratings::ratings;
use crate::reading::{Reading, read};
use crate::words::{among, is_no_answer, plain};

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
    // Each entry holds its column's place after a key by which the likeliest sorts first.
    let mut found: [Vec<(u8, usize)>; 5] = Default::default();
    for (at, column) in columns.iter().enumerate() {
        let name = words(column.name);
        let is_named = |list| name.split(' ').any(|word| among(word, list));
        let filled: Vec<&str> =
            column.cells.iter().map(|cell| cell.trim()).filter(|c| !is_no_answer(c)).collect();
        let distinct = filled.iter().collect::<HashSet<_>>().len();
        if filled.is_empty() {
            continue;
        }
        let all = |test: &dyn Fn(&str) -> bool| filled.iter().all(|cell| test(cell));
        let is_numeric = all(&|cell| cell.replace(',', ".").parse::<f64>().is_ok());
        let is_dates = all(&is_date) && (!is_numeric || is_named(DATE_NAMES));
        let has_times = all(&|cell| cell.contains(':') || (is_numeric && cell.len() >= 10));
        let is_rating = distinct > 1
            && ratings(column.cells).is_ok_and(|read| read.high > 2.0 || is_named(RATING_NAMES))
            && (is_named(RATING_NAMES) || filled.iter().any(|cell| is_worded(cell)));
        let recurs = (2..=MOST_GROUPS).contains(&distinct) && 2 * distinct <= filled.len();
        let is_id = distinct == column.cells.len()
            && all(&|cell| !cell.contains(' ') && cell.contains(|c: char| c.is_ascii_digit()))
            && (is_named(ID_NAMES) || (!is_numeric && all(&|cell| cell.len() >= 8)))
            && !counts_rows(&filled);
        let keys = [
            is_dates
                .then(|| u8::from(!is_named(DATE_NAMES)) + 2 * u8::from(distinct == 1 || is_named("birth"))),
            (recurs && !is_dates)
                .then(|| u8::from(!is_named(GROUP_NAMES)) + u8::from(is_numeric) + 3 * u8::from(is_rating)),
            is_rating.then(|| u8::from(!is_named(RATING_NAMES)) + u8::from(!is_named("overall"))),
            (is_id && !is_dates).then(|| u8::from(!is_named("id"))),
            (is_dates && has_times && 2 * distinct > filled.len()).then_some(0),
        ];
        for (list, key) in found.iter_mut().zip(keys) {
            list.extend(key.map(|key| (key, at)));
        }
    }
    let [dates, groups, ratings, ids, times] = found.map(|mut list| {
        list.sort_unstable();
        list.into_iter().map(|(_, at)| at).collect()
    });
    Guesses { dates, groups, ratings, ids, times }
}

/// The words of a name such as `ResponseId` or `created_at`.
fn words(name: &str) -> String {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    plain(&spaced)
}

fn is_worded(cell: &str) -> bool {
    !matches!(read(cell), Some(Reading::Number { out_of: None, level: None, .. })) && !cell.ends_with('%')
}

/// Each export numbers its rows anew, so such a column says nothing about a row.
fn counts_rows(cells: &[&str]) -> bool {
    (0..2).any(|first| cells.iter().zip(first..).all(|(cell, number)| cell.parse() == Ok(number)))
}
