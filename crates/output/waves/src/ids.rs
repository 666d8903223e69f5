//! Which row of the run each row of a wave is, by a column of ids.
//!
//! A column may have the name of an id and yet count each export's rows afresh, or name a customer who writes again. To
//! take such a row for an earlier one would lose an answer, so ids are believed only where the rows bear them out.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use crate::cells::without_leading_zeros;
use crate::compare::SharedColumn;

/// A column tells a wave's rows apart if this share of its ids is different.
const DISTINCT: f64 = 0.9;

/// From so many known ids on, only the texts bear them out: another site may have the same ids on the same days.
const MANY_KNOWN: usize = 10;

/// An id, and the answer box of a stacked row.
type Key<'a> = (&'a str, &'a str);

/// The columns by which two rows are known to be one.
#[derive(Clone, Copy)]
pub(crate) struct Signs<'a> {
    pub texts: &'a [&'a SharedColumn<'a>],
    pub date: Option<&'a SharedColumn<'a>>,
    pub answer_box: Option<&'a SharedColumn<'a>>,
}

impl Signs<'_> {
    /// Whether two rows have the same text, if both have one.
    fn same_text(&self, old_row: usize, new_row: usize) -> Option<bool> {
        let verdicts = self.texts.iter().filter_map(|column| column.verdict(old_row, new_row));
        verdicts.reduce(|first, second| first && second)
    }

    pub fn same_date(&self, old_row: usize, new_row: usize) -> Option<bool> {
        self.date?.verdict(old_row, new_row)
    }
}

/// The rows of both tables by one column of ids.
pub(crate) struct Ids<'a> {
    pub column: &'a SharedColumn<'a>,
    signs: Signs<'a>,
    old_rows: HashMap<Key<'a>, Vec<usize>>,
    new_rows: HashMap<Key<'a>, Vec<usize>>,
}

fn rows_by_key<'a>(ids: &'a [Cow<str>], boxes: Option<&'a Vec<Cow<str>>>) -> HashMap<Key<'a>, Vec<usize>> {
    let mut rows = HashMap::<Key, Vec<usize>>::new();
    for (row, id) in ids.iter().enumerate().filter(|(_, id)| !id.is_empty()) {
        rows.entry((without_leading_zeros(id), boxes.map_or("", |boxes| &boxes[row]))).or_default().push(row);
    }
    rows
}

impl<'a> Ids<'a> {
    pub fn new(column: &'a SharedColumn<'a>, signs: Signs<'a>) -> Self {
        Self {
            column,
            signs,
            old_rows: rows_by_key(&column.old_cells, signs.answer_box.map(|boxes| &boxes.old_cells)),
            new_rows: rows_by_key(&column.new_cells, signs.answer_box.map(|boxes| &boxes.new_cells)),
        }
    }

    /// How many different ids the two tables have.
    pub fn distinct(&self) -> usize {
        self.old_rows.len() + self.new_rows.len()
    }

    /// The commonest id of the wave and its rows, unless the ids tell those rows apart.
    pub fn most_repeated(&self) -> Option<(&'a str, usize)> {
        let filled: usize = self.new_rows.values().map(Vec::len).sum();
        let (rows, id) = self.new_rows.iter().map(|(&(id, _), rows)| (rows.len(), id)).max()?;
        ((self.new_rows.len() as f64) < DISTINCT * filled as f64).then_some((id, rows))
    }

    /// Each id that both tables have: its rows in the run, and in the wave.
    fn shared(&self) -> impl Iterator<Item = (&[usize], &[usize])> {
        self.new_rows.iter().filter_map(|(key, new)| Some((&self.old_rows.get(key)?[..], &new[..])))
    }

    /// The rows of the wave that have an id which the run has.
    pub fn known_rows(&self) -> impl Iterator<Item = usize> {
        self.shared().flat_map(|(_, new_rows)| new_rows).copied()
    }

    /// Whether the wave's ids count from 0 or 1, as those of every export may.
    fn start_afresh(&self) -> bool {
        self.new_rows
            .keys()
            .any(|(id, _)| matches!(id.trim_start_matches(|c: char| !c.is_ascii_digit()).parse(), Ok(0 | 1)))
    }

    /// Whether most rows with a known id have that row's text. Where they are few, and the ids do not start afresh, its date will do.
    pub fn are_borne_out(&self) -> bool {
        let start_afresh = self.start_afresh();
        let dates_count = !start_afresh && self.shared().count() < MANY_KNOWN;
        let mut votes = 0;
        let mut voters = 0;
        for (old_rows, new_rows) in self.shared() {
            let verdict = |&old_row: &usize| {
                let same_text = self.signs.same_text(old_row, new_rows[0]);
                let same_date = self.signs.same_date(old_row, new_rows[0]);
                let may_vote = dates_count || (same_text.is_none() && !start_afresh);
                same_text.max(same_date.filter(|&is_same| !is_same || may_vote))
            };
            if let Some(is_same) = old_rows.iter().filter_map(verdict).max() {
                voters += 1;
                votes += usize::from(is_same);
            }
        }
        if voters == 0 { !start_afresh } else { 2 * votes > voters }
    }

    /// The run's row for each of so many rows of the wave that has one. `is_stated` says that the user chose the column.
    pub fn matches(&self, rows: usize, is_stated: bool) -> Vec<Option<usize>> {
        let mut matches = vec![None; rows];
        let names_customers = self.old_rows.values().any(|rows| rows.len() > 1);
        for (old_rows, new_rows) in self.shared() {
            let is_repeated = old_rows.len() > 1 || new_rows.len() > 1;
            let mut taken = HashSet::new();
            for &new_row in new_rows {
                let is_same = |&&old_row: &&usize| {
                    self.signs.same_text(old_row, new_row) != Some(false)
                        && !(is_repeated && self.signs.same_date(old_row, new_row) == Some(false))
                };
                matches[new_row] = old_rows.iter().rfind(is_same).copied();
                taken.extend(matches[new_row]);
            }
            // A row with another text is the same row only if nothing speaks for a second answer.
            let old_row = old_rows[old_rows.len() - 1];
            let new_row = new_rows[new_rows.len() - 1];
            let may_be_edited =
                !is_repeated && self.signs.same_date(old_row, new_row).unwrap_or(!names_customers);
            if matches[new_row].is_none() && !taken.contains(&old_row) && (is_stated || may_be_edited) {
                matches[new_row] = Some(old_row);
            }
        }
        matches
    }
}
