//! The columns as they were given.

use std::collections::BTreeMap;

use jiff::civil::Date;
use whyclust_bins::{Bands, Period, Ratings, StatedScale};
use whyclust_glossary::Row;

use crate::error::{Error, Result};
use crate::outcomes::OutcomeCells;

/// A column with a cell for each row.
#[derive(Debug, Clone, Default)]
pub struct Cells {
    /// Its name.
    pub name: String,
    /// The question that it answers, where the input has one.
    pub question: String,
    /// The cells. An empty one is missing.
    pub values: Vec<String>,
    /// The number that each label stands for, where the input has those.
    pub codes: Vec<(String, f64)>,
}

impl Cells {
    /// A column of anything that can be written out.
    pub fn new(name: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        Self { name: name.into(), values, ..Self::default() }
    }

    pub(crate) fn trimmed(&self) -> Vec<&str> {
        self.values.iter().map(|value| value.trim()).collect()
    }
}

/// A column of dates.
#[derive(Debug, Clone, Default)]
pub struct Dates {
    /// Its name.
    pub name: String,
    /// The day of each row, if it has one.
    pub days: Vec<Option<Date>>,
    /// The length of a period, in place of the one that suits the dates.
    pub period: Option<Period>,
}

/// What is known of each row besides its text.
#[derive(Debug, Clone, Default)]
pub struct Columns {
    /// Dates, to count topics over time.
    pub dates: Option<Dates>,
    /// Columns to count topics by.
    pub groups: Vec<Cells>,
    /// Stars, scores or the steps of a worded scale.
    pub rating: Option<Cells>,
    /// The worst and the best of those, where the cells alone do not tell.
    pub scale: Option<StatedScale>,
    /// The ratings as they have been read. Once they are, their cells are not read again, so no wave can change them.
    pub rated: Option<Ratings>,
    /// The bands of each group that holds amounts, by its name. A fit chooses them.
    pub bands: BTreeMap<String, Bands>,
    /// How much each row's respondent counts.
    pub weight: Option<Cells>,
    /// The weights as they have been read, and are not read again. A row that counts in no figure need not have one.
    pub weighed: Option<Vec<Option<f64>>>,
    /// Whether something came about, such as churn.
    pub outcome: Option<OutcomeCells>,
    /// The outcomes as they have been read, likewise.
    pub outcomes: Option<Vec<Option<bool>>>,
    /// True classes, to score the topics against.
    pub label: Option<Cells>,
    /// A number for each row that is the same for all rows of one respondent. If empty, each row is a respondent.
    pub respondents: Vec<usize>,
    /// The first row of each wave after the first.
    pub later_waves: Vec<Row>,
    /// For a fit: columns that must not decide topics.
    pub ignored: Vec<Cells>,
    /// For a fit: the rows that a person has coded, each with the names of its codes.
    pub coded: Vec<(Row, Vec<String>)>,
}

impl Columns {
    /// Sets each row's rating.
    #[must_use]
    pub fn ratings(self, values: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { rating: Some(Cells::new("rating", values)), ..self }
    }

    /// Sets each row's weight.
    #[must_use]
    pub fn weights(self, values: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { weight: Some(Cells::new("weight", values)), ..self }
    }

    /// Sets the outcome: a row has it if its cell is among `yes`. For cells of yes and no, or true and false, that may be empty.
    #[must_use]
    pub fn outcome(self, name: &str, cells: impl IntoIterator<Item = impl ToString>, yes: &[&str]) -> Self {
        let values = yes.iter().map(ToString::to_string).collect();
        Self {
            outcome: Some(OutcomeCells { cells: Cells::new(name, cells), values, empty_rows: Vec::new() }),
            ..self
        }
    }

    /// Adds a column of groups.
    #[must_use]
    pub fn group(mut self, name: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        self.groups.push(Cells::new(name, values));
        self
    }

    /// Sets each row's date.
    #[must_use]
    pub fn dates(self, days: impl IntoIterator<Item = impl Into<Option<Date>>>) -> Self {
        let days = days.into_iter().map(Into::into).collect();
        Self { dates: Some(Dates { name: "date".into(), days, period: None }), ..self }
    }

    /// These columns of `old_rows` rows, followed by those of a wave of `new_rows`. Where the wave lacks a column, its
    /// rows are blank, but it cannot lack the weights.
    pub fn followed_by(&self, old_rows: usize, wave: &Self, new_rows: usize) -> Result<Self> {
        wave.check_lengths(new_rows)?;
        let rows = old_rows + new_rows;
        let mut joined = self.clone();
        joined.read_for_good()?;
        joined.extend_measures(wave, new_rows, rows)?;
        joined.extend_ratings(wave, new_rows)?;
        append(joined.rating.as_mut_slice(), wave.rating.as_slice(), rows)?;
        append(joined.label.as_mut_slice(), wave.label.as_slice(), rows)?;
        append(&mut joined.groups, &wave.groups, rows)?;
        match (&mut joined.dates, &wave.dates) {
            (Some(dates), Some(later)) => dates.days.extend(&later.days),
            (Some(dates), None) => dates.days.resize(rows, None),
            (None, Some(later)) => return Err(Error::Unknown(later.name.clone())),
            (None, None) => {}
        }
        joined.later_waves.push(Row(old_rows));
        // A wave's respondents are other people, whatever their numbers.
        joined.respondents = (0..old_rows).map(|row| self.respondent(Row(row))).collect();
        let first_new = joined.respondents.iter().max().map_or(0, |last| last + 1);
        joined.respondents.extend(Row::first(new_rows).map(|row| first_new + wave.respondent(row)));
        Ok(joined)
    }

    /// Adds the weights and outcomes of a wave of `new_rows`, which makes so many `rows`.
    fn extend_measures(&mut self, wave: &Self, new_rows: usize, rows: usize) -> Result<()> {
        if let (Some(weight), None) = (&self.weight, &wave.weight) {
            return Err(Error::Unweighted(weight.name.clone()));
        }
        let mut wave = wave.clone();
        self.settle_wave(&mut wave, &vec![false; new_rows], |_| true)?;
        append(self.weight.as_mut_slice(), wave.weight.as_slice(), rows)?;
        let later_outcome = wave.outcome.map(|outcome| outcome.cells);
        let earlier_outcome = self.outcome.as_mut().map(|outcome| std::slice::from_mut(&mut outcome.cells));
        append(earlier_outcome.unwrap_or_default(), later_outcome.as_slice(), rows)?;
        if let Some(weights) = &mut self.weighed {
            weights.extend(wave.weighed.into_iter().flatten());
        }
        if let Some(outcomes) = &mut self.outcomes {
            outcomes.extend(wave.outcomes.into_iter().flatten());
            outcomes.resize(rows, None);
        }
        Ok(())
    }

    /// Whether there are ratings or an outcome, which are set against the tone of the texts.
    pub fn wants_tone(&self) -> bool {
        self.rating.is_some() || self.outcome.is_some()
    }

    /// How many rows the fit had, if any have followed.
    pub(crate) fn first_wave(&self) -> usize {
        self.later_waves.first().map_or(usize::MAX, |first| first.0)
    }

    pub(crate) fn respondent(&self, row: Row) -> usize {
        self.respondents.get(row.0).copied().unwrap_or(row.0)
    }

    pub(crate) fn check_lengths(&self, rows: usize) -> Result<()> {
        let of_cells = self.groups.iter().chain(&self.rating).chain(&self.label).chain(&self.ignored);
        let of_cells = of_cells.chain(&self.weight).chain(self.outcome.iter().map(|outcome| &outcome.cells));
        let mut lengths: Vec<(&str, usize)> =
            of_cells.map(|cells| (&*cells.name, cells.values.len())).collect();
        if let Some(dates) = &self.dates {
            lengths.push((&dates.name, dates.days.len()));
        }
        if !self.respondents.is_empty() {
            lengths.push(("respondents", self.respondents.len()));
        }
        match lengths.into_iter().find(|&(_, cells)| cells != rows) {
            Some((column, cells)) => Err(Error::Length { column: column.into(), cells, rows }),
            None => Ok(()),
        }
    }
}

/// Appends each of a wave's columns to the one of its name, and fills all up to so many rows.
fn append(columns: &mut [Cells], wave: &[Cells], rows: usize) -> Result<()> {
    for later in wave {
        let earlier = columns.iter_mut().find(|column| column.name == later.name);
        earlier.ok_or_else(|| Error::Unknown(later.name.clone()))?.values.extend_from_slice(&later.values);
    }
    for column in columns {
        column.values.resize(rows, String::new());
    }
    Ok(())
}
