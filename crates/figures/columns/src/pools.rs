//! The values of a group or of the ratings, in the user's pools and else in their bands.

use std::collections::HashMap;

use whyclust_bins::{BLANK, Bands, Bins, Interval, Notation, Ratings, by_value, group_key, value_key};
use whyclust_context::{Note, NoteKind};
use whyclust_glossary::{Pool, same_name, with_commas};

use crate::cells::{Cells, Columns};
use crate::error::{Error, Result};
use crate::values::{find_all, first_few, quoted_list};

/// So many bins are counted in the note on a pool.
const MOST_SIZES: usize = 12;

/// The name of the further group that pooled ratings make.
pub(crate) fn pooled_name(ratings: &Cells) -> String {
    format!("{} (pooled)", ratings.name)
}

/// The different values of a column, and the pool of each.
pub(crate) struct Values {
    /// A bin for each.
    single: Bins,
    numbers: Vec<Option<f64>>,
    bands: Option<Bands>,
    pools: Vec<Option<String>>,
}

impl Values {
    fn new(single: Bins, notation: Notation, bands: Option<Bands>) -> Self {
        let numbers = single.names.iter().map(|name| notation.number(name)).collect();
        Self { pools: vec![None; single.names.len()], single, numbers, bands }
    }

    pub fn of_group(cells: &Cells, bands: Option<&Bands>) -> Self {
        let single = by_value(&cells.trimmed());
        let names: Vec<&str> = single.names.iter().map(String::as_str).collect();
        let notation = bands.map_or_else(|| Notation::of(&names), |bands| bands.notation);
        Self::new(single, notation, bands.cloned())
    }

    /// If the ratings of the first so many rows are whole, one that was mapped from another scale is the nearest whole one.
    pub fn of_ratings(ratings: &Ratings, first_wave: usize) -> Self {
        let of_fit: Vec<f64> = ratings.values.iter().take(first_wave).flatten().copied().collect();
        let is_whole = of_fit.iter().all(|rating| rating.fract() == 0.0);
        let spelt = |rating: f64| if is_whole { rating.round() } else { rating }.to_string();
        let cells: Vec<String> =
            ratings.values.iter().map(|rating| rating.map(spelt).unwrap_or_default()).collect();
        let single = by_value(&cells.iter().map(String::as_str).collect::<Vec<_>>());
        Self::new(single, Notation::Plain, Bands::of_numbers(of_fit))
    }

    /// The values that a typed one stands for: all in a pool of that name, or else itself, or else those in its range.
    fn members(&self, typed: &str) -> Vec<usize> {
        let key = value_key(typed);
        let all = || 0..self.pools.len();
        let is_pool = self.pools.iter().flatten().any(|pool| value_key(pool) == key);
        let is_called_so = |&value: &usize| {
            let pool = self.pools[value].as_ref().filter(|_| is_pool);
            value_key(pool.unwrap_or(&self.single.names[value])) == key
        };
        let called_so: Vec<usize> = all().filter(is_called_so).collect();
        match Interval::parse(typed) {
            Some(range) if called_so.is_empty() => {
                all().filter(|&value| self.numbers[value].is_some_and(|number| range.holds(number))).collect()
            }
            _ => called_so,
        }
    }

    /// Makes those of some pools that are of a column, in order. A value that no row has is passed over.
    pub fn pooled(mut self, column: &str, pools: &[Pool]) -> Self {
        for pool in pools.iter().filter(|pool| pool.column == column) {
            let members: Vec<usize> = pool.values.iter().flat_map(|typed| self.members(typed)).collect();
            let key = group_key(&pool.name);
            let spelling =
                self.pools.iter().flatten().find(|name| group_key(name) == key).unwrap_or(&pool.name).clone();
            for value in members {
                self.pools[value] = Some(spelling.clone());
            }
        }
        self
    }

    /// Each value in order, with the name of its bin. A band is cut where a pool has taken a part of it.
    fn named(&self) -> Vec<(usize, String)> {
        let mut order: Vec<usize> = (0..self.pools.len()).collect();
        let mut bands = self.bands.clone();
        if let Some(bands) = &mut bands {
            let in_band = |value: usize| self.numbers[value].filter(|&number| bands.band(number).is_some());
            let places: Vec<f64> =
                order.iter().map(|&value| in_band(value).unwrap_or(f64::INFINITY)).collect();
            order.sort_by(|&a, &b| places[a].total_cmp(&places[b]));
            for (&lower, &upper) in order.iter().zip(order.iter().skip(1)) {
                if self.pools[lower] != self.pools[upper] && places[upper].is_finite() {
                    bands.cut(places[lower], places[upper]);
                }
            }
        }
        let name_of_band = |value: usize| {
            let bands = bands.as_ref()?;
            Some(bands.name(bands.band(self.numbers[value]?)?))
        };
        let name_of = |value: usize| {
            let joint_name = self.pools[value].clone().or_else(|| name_of_band(value));
            joint_name.unwrap_or_else(|| self.single.names[value].clone())
        };
        order.into_iter().map(|value| (value, name_of(value))).collect()
    }

    /// Whether the values are words in no order but the alphabet's.
    fn is_alphabetical(&self) -> bool {
        let names = &self.single.names[..self.single.regular];
        names.iter().all(|name| name.starts_with(char::is_alphabetic))
            && names.is_sorted_by_key(|name| name.to_lowercase())
    }

    /// The bins. A pool stands where its first value did, or by its name among other words, and blanks come last.
    pub fn bins(&self) -> Bins {
        let mut named = self.named();
        if self.is_alphabetical() {
            named.sort_by_cached_key(|(_, name)| name.to_lowercase());
        }
        named.sort_by_key(|(_, name)| name == BLANK);
        let mut names: Vec<String> = Vec::new();
        let mut bin_of_key = HashMap::new();
        let mut bin_of_value = vec![0; named.len()];
        for (value, name) in named {
            bin_of_value[value] = *bin_of_key.entry(group_key(&name)).or_insert_with(|| {
                names.push(name);
                names.len() - 1
            });
        }
        let regular = names.iter().filter(|name| *name != BLANK).count();
        let of_row = self.single.of_row.iter().map(|&value| bin_of_value[value]).collect();
        Bins { period: None, names, regular, of_row, strays: None }
    }
}

/// A column that can be pooled.
#[derive(Clone, Copy)]
struct Poolable<'a> {
    cells: &'a Cells,
    /// How they were read, if they are ratings.
    ratings: Option<&'a Ratings>,
}

impl Poolable<'_> {
    /// The rating that some words, or a range on the scale, stand for. Nobody need have given a number yet.
    fn find_rating(&self, typed: &str, values: &Values) -> Option<String> {
        let ratings = self.ratings?;
        let Some(range) = Interval::parse(typed) else {
            let key = value_key(typed);
            // The labels of an SPSS file come with their codes before them.
            let is_typed = |cell: &String| {
                value_key(cell) == key
                    || cell.split_once(" = ").is_some_and(|(_, label)| value_key(label) == key)
            };
            let row = self.cells.values.iter().position(is_typed)?;
            return Some(values.single.names[values.single.filled(row)?].clone());
        };
        let is_whole_point = range.low == range.high && range.low.fract() == 0.0;
        let lowest = if ratings.scale.high == 10.0 { 0.0 } else { ratings.scale.low };
        let is_on_scale = range.high >= lowest && range.low <= ratings.scale.high;
        (is_on_scale && (is_whole_point || range.low < range.high)).then(|| typed.into())
    }

    /// Says how many rows each of the column's bins has, the pool's first.
    fn note_on_pool(&self, pool: &str, bins: &Bins) -> Note {
        let mut sizes: Vec<(&String, usize)> = bins.names.iter().map(|name| (name, 0)).collect();
        for &bin in &bins.of_row {
            sizes[bin].1 += 1;
        }
        sizes.sort_by_key(|(name, _)| group_key(name) != group_key(pool));
        let counted = sizes.into_iter().map(|(name, size)| format!("{name:?} ({})", with_commas(size)));
        let name = if self.ratings.is_some() { pooled_name(self.cells) } else { self.cells.name.clone() };
        let mut text =
            format!("With this pool, the rows of {name:?} are {}.", first_few(counted, MOST_SIZES));
        if self.ratings.is_some_and(|ratings| ratings.scale.is_reversed) {
            text += " The numbers are those of the ratings as they were turned round: higher is better.";
        }
        Note::new(NoteKind::Choice, text)
    }
}

impl Columns {
    fn poolable(&self, name: &str) -> Result<Poolable<'_>> {
        let groups = self.groups.iter().map(|cells| Poolable { cells, ratings: None });
        let ratings = self.rating.iter().map(|cells| Poolable { cells, ratings: self.rated.as_ref() });
        let columns: Vec<Poolable> = groups.chain(ratings).collect();
        let is_called_so = |Poolable { cells, ratings }: &&Poolable| {
            same_name(&cells.name, name)
                || (!cells.question.is_empty() && same_name(&cells.question, name))
                || (ratings.is_some() && same_name(&pooled_name(cells), name))
        };
        let exact = columns.iter().find(|column| column.cells.name == name);
        exact.or_else(|| columns.iter().find(is_called_so)).copied().ok_or_else(|| {
            let names: Vec<&String> = columns.iter().map(|column| &column.cells.name).collect();
            Error::NotPoolable { column: name.into(), columns: quoted_list(&names) }
        })
    }

    /// Checks a pool that is to follow some `earlier` ones, and spells its column and values as the rows do. The note says
    /// what the column then holds.
    pub fn check_pool(&self, pool: &Pool, earlier: &[Pool]) -> Result<(Pool, Note)> {
        let column = self.poolable(&pool.column)?;
        let cells = column.cells;
        if pool.name.trim().is_empty() || pool.values.is_empty() {
            return Err(Error::EmptyPool);
        }
        let values = match column.ratings {
            Some(ratings) => Values::of_ratings(ratings, self.first_wave()),
            None => Values::of_group(cells, self.bands.get(&cells.name)),
        };
        let values = values.pooled(&cells.name, earlier);
        let before = values.bins();
        let names = [&before.names[..], &values.single.names[..]].concat();
        let find = |typed: &str| {
            let in_range = || (!values.members(typed).is_empty()).then(|| typed.to_owned());
            match column.ratings {
                Some(_) => in_range().or_else(|| column.find_rating(typed, &values)),
                None => cells.find(&names, typed).or_else(in_range),
            }
        };
        let pool = Pool {
            column: cells.name.clone(),
            name: pool.name.trim().into(),
            values: find_all(&pool.values, find).map_err(|typed| cells.no_value(&typed, &before))?,
        };
        let after = values.pooled(&cells.name, std::slice::from_ref(&pool)).bins();
        if after.regular == 0 {
            return Err(Error::EmptyPool);
        }
        let note = column.note_on_pool(&pool.name, &after);
        Ok((pool, note))
    }
}
