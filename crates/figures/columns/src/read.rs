//! Sorting cells into bins.

use std::collections::HashMap;

use whyclust_bins::{Bins, Ratings, Strays, by_period, by_value};
use whyclust_context::{Note, NoteKind, Setting};
use whyclust_glossary::{Pool, Row, TextId, short};
use whyclust_tally::{Column, Day, Role, RowFacts, Rows, Scale};

use crate::cells::{Cells, Columns};
use crate::error::{Error, Result};
use crate::outcomes::outcome_column;
use crate::pools::{Values, pooled_name};

/// A column with more values than this is an id or a text, not a grouping.
const MOST_GROUPS: usize = 1000;
/// Ratings with more values than this are counted in so many bands.
const MOST_RATINGS: usize = 11;
const BANDS: f64 = 5.0;

impl Columns {
    /// The rows for a tally, and what the user should know of them. `texts` has each row's text.
    pub fn read(&self, texts: &[Option<TextId>]) -> Result<(Rows, Vec<Note>)> {
        self.read_pooled(texts, &[])
    }

    /// The same with some values counted as one. Pooled ratings are a further group, and stay ratings too.
    pub fn read_pooled(&self, texts: &[Option<TextId>], pools: &[Pool]) -> Result<(Rows, Vec<Note>)> {
        self.check_lengths(texts.len())?;
        let mut facts = Vec::with_capacity(texts.len());
        for (row, &text) in Row::first(texts.len()).zip(texts) {
            facts.push(RowFacts { respondent: self.respondent(row), ..RowFacts::new(row, text) });
        }
        let mut columns = Vec::new();
        let mut notes = Vec::new();
        if let Some(dates) = &self.dates {
            let bins = by_period(&dates.days, dates.period)?;
            notes.extend(bins.strays.as_ref().map(note_on_strays));
            let periods = column(&dates.name, Role::Date, bins, Setting::Date)?;
            for (row, day) in Row::first(texts.len()).zip(&dates.days) {
                facts[row.0].day = periods.regular_bin(row).and(*day).map(Day::from);
            }
            columns.push(periods);
        }
        for (nth, group) in self.groups.iter().enumerate() {
            if self.groups[..nth].iter().all(|earlier| earlier.name != group.name) {
                columns.push(self.group_column(group, pools)?);
            }
        }
        let mut scale = None;
        if let Some((cells, ratings)) = self.rating.as_ref().zip(self.ratings_now()?) {
            let is_group = self.groups.iter().any(|group| group.name == cells.name);
            if !is_group && pools.iter().any(|pool| pool.column == cells.name) {
                let bins = Values::of_ratings(&ratings, self.first_wave()).pooled(&cells.name, pools).bins();
                columns.push(column(&pooled_name(cells), Role::Group, bins, Setting::Rating)?);
            }
            columns.push(column(&cells.name, Role::Rating, bands(&ratings), Setting::Rating)?);
            for (row, &rating) in facts.iter_mut().zip(&ratings.values) {
                row.rating = rating;
            }
            // A later wave's ratings may have been mapped from another scale, and so not be whole.
            let first_wave = &ratings.values[..self.first_wave().min(texts.len())];
            let of_fit =
                Ratings { values: first_wave.to_vec(), scale: ratings.scale.clone(), ..Ratings::default() };
            let is_recommendation = of_fit.is_recommendation(&format!("{} {}", cells.name, cells.question));
            // A wave can bring the first 0 of a scale.
            let low = ratings.values.iter().flatten().copied().fold(ratings.scale.low, f64::min);
            scale = Some(Scale { low, high: ratings.scale.high, is_recommendation });
        }
        if let Some((outcome, outcomes)) = self.outcome.as_ref().zip(self.outcomes_now()?) {
            columns.push(outcome_column(&outcome.cells.name, &outcomes));
            for (row, outcome) in facts.iter_mut().zip(outcomes) {
                row.outcome = outcome;
            }
        }
        if !self.later_waves.is_empty() {
            columns.push(wave_column(texts.len(), &self.later_waves));
        }
        if let Some(cells) = &self.label {
            columns.push(column(&cells.name, Role::Label, by_value(&cells.trimmed()), Setting::Label)?);
        }
        self.weigh(&mut facts)?;
        let mut rows = Rows::new(facts, columns, scale);
        rows.weighted_by = self.weight.as_ref().map(|cells| cells.name.clone());
        rows.outcome = self.outcome.as_ref().map(|outcome| outcome.meaning());
        Ok((rows, notes))
    }

    /// Gives each row the first weight among those of its respondent. One that counts in no figure need not have any.
    fn weigh(&self, facts: &mut [RowFacts]) -> Result<()> {
        let Some(weights) = self.weights_now() else { return Ok(()) };
        let mut of_respondent = HashMap::new();
        for (row, weight) in facts.iter().zip(weights) {
            if let Some(weight) = weight {
                of_respondent.entry(row.respondent).or_insert(weight);
            }
        }
        for (number, row) in facts.iter_mut().enumerate() {
            let is_counted = row.text.is_some() || row.rating.is_some() || row.outcome.is_some();
            row.weight = match of_respondent.get(&row.respondent) {
                Some(&weight) => weight,
                None if is_counted => return Err(self.bad_weight(Row(number), None)),
                None => 0.0,
            };
        }
        Ok(())
    }

    fn group_column(&self, cells: &Cells, pools: &[Pool]) -> Result<Column> {
        let bins = Values::of_group(cells, self.bands.get(&cells.name)).pooled(&cells.name, pools).bins();
        if bins.regular > MOST_GROUPS {
            return Err(Error::TooManyGroups {
                column: cells.name.clone(),
                count: bins.regular,
                most: MOST_GROUPS,
            });
        }
        column(&cells.name, Role::Group, bins, Setting::Group)
    }

    /// Says at once what a fit would refuse of these columns. `texts` has each row's text.
    pub fn check(&self, texts: &[Option<TextId>]) -> Result<()> {
        let mut settled = self.clone();
        settled.settle(texts)?;
        settled.read(texts)?;
        self.ignored_values().map(drop)
    }

    /// For each column to ignore, each row's value in one spelling; empty where it is missing.
    pub fn ignored_values(&self) -> Result<Vec<Vec<String>>> {
        let mut columns = Vec::new();
        for cells in &self.ignored {
            let bins = by_value(&cells.trimmed());
            if bins.regular > MOST_GROUPS {
                let column = cells.name.clone();
                return Err(Error::TooManyValues { column, count: bins.regular, most: MOST_GROUPS });
            }
            let value_of =
                |row: usize| bins.filled(row).map(|bin| bins.names[bin].clone()).unwrap_or_default();
            columns.push((0..cells.values.len()).map(value_of).collect());
        }
        Ok(columns)
    }
}

fn column(name: &str, role: Role, bins: Bins, setting: Setting) -> Result<Column> {
    if bins.regular == 0 {
        return Err(Error::Empty(name.into(), setting));
    }
    let unit = bins.unit();
    Ok(Column { name: name.into(), role, unit, bins: bins.names, regular: bins.regular, of_row: bins.of_row })
}

/// Waves are numbered, since a report without the texts must not show the names of their files.
fn wave_column(rows: usize, later_waves: &[Row]) -> Column {
    let names = (1..=later_waves.len() + 1).map(|number| format!("wave {number}")).collect();
    let of_row = Row::first(rows).map(|row| later_waves.partition_point(|&first| first <= row)).collect();
    Column::new("wave", Role::Wave, names, of_row)
}

fn note_on_strays(strays: &Strays) -> Note {
    let dates = if strays.earliest == strays.latest {
        strays.earliest.to_string()
    } else {
        format!("{} to {}", strays.earliest, strays.latest)
    };
    let text = format!(
        "Dates far from the rest are counted apart: {} of them ({dates}), the first in row {}.",
        strays.count, strays.first_row
    );
    Note::new(NoteKind::Choice, text)
}

/// A bin for each rating or, where there are many, for each fifth of the scale.
fn bands(ratings: &Ratings) -> Bins {
    let binned_by = |name_of: &dyn Fn(f64) -> String| {
        let names: Vec<String> =
            ratings.values.iter().map(|value| value.map(name_of).unwrap_or_default()).collect();
        by_value(&names.iter().map(String::as_str).collect::<Vec<_>>())
    };
    let single_values = binned_by(&|value| value.to_string());
    if single_values.regular <= MOST_RATINGS {
        return single_values;
    }
    let width = (ratings.scale.high - ratings.scale.low) / BANDS;
    binned_by(&|value| {
        let band = ((value - ratings.scale.low) / width).floor().clamp(0.0, BANDS - 1.0);
        let start = ratings.scale.low + width * band;
        format!("{} to {}", short(start), short(start + width))
    })
}
