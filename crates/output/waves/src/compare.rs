//! The cells that a run and a wave share, without what a spreadsheet or another export changes on the way.

use std::borrow::Cow;

use whyclust::Date;
use whyclust_bins::group_key;
use whyclust_corpus::{Table, is_date, parse_dates};
use whyclust_words::composed;

use crate::cells::{cells_of, without_zero_decimal};

/// What the cells of a column have been read as.
#[derive(Clone, Copy)]
pub(crate) enum Values<'a> {
    /// The run's, and the wave's.
    Days([&'a [Option<Date>]; 2]),
    Ratings([&'a [Option<f64>]; 2]),
    /// Groups, in any of their spellings.
    Groups,
}

/// A column that both tables have.
pub(crate) struct SharedColumn<'a> {
    /// Its place in the run's table, and in the wave's.
    pub old: usize,
    pub new: usize,
    pub old_cells: Vec<Cow<'a, str>>,
    pub new_cells: Vec<Cow<'a, str>>,
}

impl<'a> SharedColumn<'a> {
    pub fn new(tables: [&'a Table; 2], [old, new]: [usize; 2], values: Option<Values>) -> Self {
        let cells = [cells_of(tables[0], old), cells_of(tables[1], new)];
        let [old_cells, new_cells] = match values {
            Some(Values::Days(days)) => by_day(&cells, days),
            Some(Values::Ratings(ratings)) => {
                ratings.map(|ratings| ratings.iter().map(|&rating| spelt(rating).into()).collect())
            }
            Some(Values::Groups) => cells.map(|cells| {
                cells.into_iter().map(|cell| group_key(without_zero_decimal(cell)).into()).collect()
            }),
            None => respelt_dates(&cells)
                .unwrap_or_else(|| cells.map(|cells| cells.into_iter().map(evenly_spaced).collect())),
        };
        Self { old, new, old_cells, new_cells }
    }

    /// Whether a row of the run and one of the wave have the same cell.
    pub fn agrees(&self, old_row: usize, new_row: usize) -> bool {
        self.old_cells[old_row] == self.new_cells[new_row]
    }

    /// Whether both rows have a cell, and whether those are the same.
    pub fn verdict(&self, old_row: usize, new_row: usize) -> Option<bool> {
        let are_filled = !self.old_cells[old_row].is_empty() && !self.new_cells[new_row].is_empty();
        are_filled.then(|| self.agrees(old_row, new_row))
    }
}

fn spelt(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Each row's day and, if every date has a time, its minutes. The hours depend on the clock and the zone.
fn by_day<'a>(cells: &[Vec<&str>; 2], days: [&[Option<Date>]; 2]) -> [Vec<Cow<'a, str>>; 2] {
    let have_times = cells.iter().flatten().all(|cell| cell.is_empty() || cell.contains(':'));
    [0, 1].map(|side| {
        let key = |(cell, &day): (&&str, &Option<Date>)| {
            let minutes = cell.split_once(':').and_then(|(_, rest)| rest.get(..2)).filter(|_| have_times);
            (spelt(day) + minutes.unwrap_or_default()).into()
        };
        cells[side].iter().zip(days[side]).map(key).collect()
    })
}

/// How a column of dates is spelt: its first separator, and how exact its times are. `None` for any other column.
fn date_spelling(cells: &[&str]) -> Option<(Option<char>, usize)> {
    let last = cells.iter().rfind(|cell| !cell.is_empty()).filter(|cell| is_date(cell))?;
    Some((last.chars().find(|c| !c.is_alphanumeric()), last.matches(':').count().min(2)))
}

/// A column of dates that the two tables spell differently, by its days.
fn respelt_dates<'a>(cells: &[Vec<&str>; 2]) -> Option<[Vec<Cow<'a, str>>; 2]> {
    if date_spelling(&cells[0])? == date_spelling(&cells[1])? {
        return None;
    }
    let old_days = parse_dates(&cells[0], None).ok()?;
    let new_days = parse_dates(&cells[1], None).ok()?;
    Some(by_day(cells, [&old_days, &new_days]))
}

fn evenly_spaced(cell: &str) -> Cow<'_, str> {
    let cell = without_zero_decimal(cell);
    let is_even = cell.is_ascii() && !cell.contains(['\r', '\n', '\t']) && !cell.contains("  ");
    if is_even { cell.into() } else { composed(cell).split_whitespace().collect::<Vec<_>>().join(" ").into() }
}
