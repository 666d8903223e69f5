//! What adding a wave would do.

use serde::Deserialize;
use whyclust::columns::{Ratings, StatedScale};
use whyclust::{Columns, Date, Note, Row, Setting};
use whyclust_corpus::{Table, parse_dates};
use whyclust_settings::{Outputs, outcome_splits};

use crate::boxes::match_boxes;
use crate::cells::{Pair, cells_of, is_text, rating_cells, same_texts};
use crate::columns::{match_columns, rename};
use crate::compare::{SharedColumn, Values};
use crate::dates::OldDates;
use crate::erased::keep_erased_out;
use crate::error::Result;
use crate::measures::Measures;
use crate::ratings::read_ratings;
use crate::rows::RowMatcher;
use crate::summary::Summary;

/// What the user says of a wave. Columns go by their names in the wave. The default leaves all to its names and cells.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Choices {
    /// Whether the user has named its column of texts, and so vouches that it belongs to the run.
    pub names_text: bool,
    /// Its column of dates.
    pub date: Option<String>,
    /// How those are spelled.
    pub date_format: Option<String>,
    /// Its columns of groups.
    pub groups: Vec<String>,
    /// Its column of ratings.
    pub rating: Option<String>,
    /// The worst and the best of those, which are then mapped to the run's scale.
    pub scale: Option<StatedScale>,
    /// Its column of weights.
    pub weight: Option<String>,
    /// Its column of outcomes, as a name or as `COLUMN=VALUE,...`.
    pub outcome: Option<String>,
    /// The values of that column that mean yes, where they are not the run's.
    pub outcome_values: Vec<String>,
    /// Its column of true classes.
    pub label: Option<String>,
    /// Its column of ids. A row with an id that the run has is that row, whatever else it holds.
    pub id: Option<String>,
    /// Columns of the run that it lacks, by their names there.
    pub blank: Vec<String>,
}

impl Choices {
    /// The wave's columns that play one of these parts, and so are not its text.
    pub fn columns(&self) -> Vec<String> {
        let single = [&self.date, &self.rating, &self.weight, &self.label, &self.id].into_iter().flatten();
        let of_outcome =
            self.outcome.iter().flat_map(|typed| outcome_splits(typed)).map(|(name, _)| name.into());
        single.chain(&self.groups).cloned().chain(of_outcome).collect()
    }
}

/// The run that a wave is for.
#[derive(Clone, Copy)]
pub struct Earlier<'a> {
    /// Its rows.
    pub table: &'a Table,
    /// The parts that their columns play.
    pub outputs: &'a Outputs,
    /// Their days, ratings and waves, as they have been read.
    pub columns: &'a Columns,
}

/// What becomes of a row of a wave.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fate {
    /// It is added.
    New,
    /// The run has it as it is.
    Known,
    /// It changes a row of the run.
    Updates {
        /// That row.
        row: Row,
        /// The wave's columns in which it differs.
        columns: Vec<usize>,
    },
}

/// A wave, read and matched to a run.
#[derive(Debug, Clone)]
pub struct Plan {
    /// Its rows. Its columns have the names that they have in the run.
    pub table: Table,
    /// The day of each, if the run and the wave have dates.
    pub days: Option<Vec<Option<Date>>>,
    /// Their ratings on the run's scale, likewise.
    pub ratings: Option<Ratings>,
    /// Their weights and outcomes.
    pub measures: Measures,
    /// What becomes of each.
    pub fates: Vec<Fate>,
    /// The same in a few figures.
    pub summary: Summary,
    /// What the user should know.
    pub notes: Vec<Note>,
}

impl Plan {
    /// Whether a fate of this plan gives a row of the run another text.
    pub fn changes_text(&self, fate: &Fate) -> bool {
        let Fate::Updates { columns, .. } = fate else { return false };
        columns.iter().any(|&column| is_text(&self.table, column))
    }
}

impl Earlier<'_> {
    /// Works out what adding a table would do.
    pub fn plan(&self, mut wave: Table, choices: &Choices) -> Result<Plan> {
        let choices = &choices.found_in(&wave)?;
        let mut notes = match_boxes(self.table, &mut wave)?;
        let pairs = same_texts(self.table, &wave);
        let matches = match_columns(self, &wave, &pairs, choices)?;
        // A column that was not exported must not empty the run's cells.
        let is_filled = |column: &usize| wave.rows.iter().any(|row| !row.cells[*column].trim().is_empty());
        let in_wave = |name: &Option<String>| -> Result<Option<usize>> {
            let old = name.as_ref().map(|name| self.table.column(name)).transpose()?;
            Ok(old.and_then(|old| matches.iter().position(|&other| other == Some(old))).filter(is_filled))
        };
        let date_column = in_wave(&self.outputs.date)?;
        let rating_column = in_wave(&self.outputs.rating)?;
        let days =
            date_column.map(|column| self.days_of(&cells_of(&wave, column), &pairs, choices)).transpose()?;
        let mut ratings = None;
        if let Some((column, earlier)) = rating_column.zip(self.columns.rated.as_ref()) {
            let (read, note) = read_ratings(&rating_cells(&wave, column), earlier, &pairs, choices.scale)?;
            ratings = Some(read);
            notes.extend(note);
        }

        let parts = self.parts()?;
        let mut shared = Vec::new();
        for (new, old) in matches.iter().enumerate().filter(|(new, _)| is_filled(new)) {
            // A stacked table numbers its source rows afresh in each file.
            let Some(old) = old.filter(|_| wave.stack.as_ref().is_none_or(|stack| stack.column != new))
            else {
                continue;
            };
            let values = if Some(new) == date_column {
                days.as_ref()
                    .zip(self.columns.dates.as_ref())
                    .map(|(days, dates)| Values::Days([&dates.days, days]))
            } else if Some(new) == rating_column {
                ratings
                    .as_ref()
                    .zip(self.columns.rated.as_ref())
                    .map(|(ratings, rated)| Values::Ratings([&rated.values, &ratings.values]))
            } else {
                parts
                    .iter()
                    .any(|part| part.column == old && matches!(part.role, Setting::Group | Setting::Outcome))
                    .then_some(Values::Groups)
            };
            shared.push(SharedColumn::new([self.table, &wave], [old, new], values));
        }
        let matcher = RowMatcher {
            earlier: self,
            wave: &wave,
            shared: &shared,
            pairs: &pairs,
            date_column,
            weight_column: in_wave(&self.outputs.weight)?,
            stated_ids: choices.id.as_ref().map(|name| wave.column(name)).transpose()?,
            ids_of_fit: in_wave(&self.outputs.id)?,
        };
        let mut rows = matcher.matched_rows()?;
        notes.extend(keep_erased_out(self.table, &pairs, &mut rows.fates));
        let (measures, of_measures) =
            self.measures_of(&wave, &matches, &rows.fates, ratings.as_ref(), choices)?;
        notes.extend(of_measures);

        let summary = Summary::new(self, &wave, &matches, &rows, days.as_deref(), ratings.as_ref())?;
        notes.extend(summary.notes(choices));
        notes.extend(rows.doubt);
        rename(&mut wave, &matches, self.table);
        Ok(Plan { table: wave, days, ratings, measures, fates: rows.fates, summary, notes })
    }

    fn days_of(&self, cells: &[&str], pairs: &[Pair], choices: &Choices) -> Result<Vec<Option<Date>>> {
        let (None, Some(name), Some(dates)) = (&choices.date_format, &self.outputs.date, &self.columns.dates)
        else {
            return Ok(parse_dates(cells, choices.date_format.as_deref())?);
        };
        let old_cells = cells_of(self.table, self.table.column(name)?);
        OldDates { cells: old_cells, days: &dates.days, format: self.outputs.date_format.as_deref() }
            .read_wave(cells, pairs)
    }
}
