//! What adding a wave would do.

use serde::Deserialize;
use whyclust::columns::{Ratings, StatedScale};
use whyclust::{Columns, Date, Note, NoteKind, Row, Setting};
use whyclust_corpus::{Table, parse_dates};
use whyclust_settings::Outputs;

use crate::cells::{Pair, cells_of, holds_ids, holds_times, is_text, rating_cells, same_texts};
use crate::columns::{match_columns, rename};
use crate::compare::{SharedColumn, Values};
use crate::dates::OldDates;
use crate::error::{Error, Result};
use crate::ids::{Ids, Signs};
use crate::overlap::Overlap;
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
        let single = [&self.date, &self.rating, &self.label, &self.id].into_iter().flatten();
        single.chain(&self.groups).cloned().collect()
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
    /// What becomes of each.
    pub fates: Vec<Fate>,
    /// The same in a few figures.
    pub summary: Summary,
    /// What the user should know.
    pub notes: Vec<Note>,
}

/// The rows of a wave and of its run, matched.
pub(crate) struct MatchedRows {
    pub fates: Vec<Fate>,
    /// The run's column of the ids that they were matched by.
    pub id_column: Option<usize>,
    pub doubt: Option<Note>,
}

impl Earlier<'_> {
    /// Works out what adding a table would do.
    pub fn plan(&self, mut wave: Table, choices: &Choices) -> Result<Plan> {
        let pairs = same_texts(self.table, &wave);
        let matches = match_columns(self, &wave, &pairs, choices)?;
        let in_wave = |name: &Option<String>| -> Result<Option<usize>> {
            let old = name.as_ref().map(|name| self.table.column(name)).transpose()?;
            Ok(old.and_then(|old| matches.iter().position(|&other| other == Some(old))))
        };
        let date_column = in_wave(&self.outputs.date)?;
        let rating_column = in_wave(&self.outputs.rating)?;
        let days =
            date_column.map(|column| self.days_of(&cells_of(&wave, column), &pairs, choices)).transpose()?;
        let mut ratings = None;
        if let Some((column, earlier)) = rating_column.zip(self.columns.rated.as_ref()) {
            ratings = Some(rating_cells(&wave, column).ratings_after(earlier, choices.scale)?);
        }

        let mut shared = Vec::new();
        for (new, old) in matches.iter().enumerate() {
            // A stacked table numbers its source rows afresh in each file.
            let Some(old) = old.filter(|_| wave.stack.as_ref().is_none_or(|stack| stack.column != new))
            else {
                continue;
            };
            let mut values = Values::Unread;
            if let (true, Some(days), Some(dates)) = (Some(new) == date_column, &days, &self.columns.dates) {
                values = Values::Days([&dates.days, days]);
            } else if let (true, Some(ratings), Some(rated)) =
                (Some(new) == rating_column, &ratings, &self.columns.rated)
            {
                values = Values::Ratings([&rated.values, &ratings.values]);
            }
            shared.push(SharedColumn::new([self.table, &wave], [old, new], values));
        }
        let stated_id = choices.id.as_ref().map(|name| wave.column(name)).transpose()?;
        let rows = self.match_rows(&wave, &shared, date_column, stated_id, in_wave(&self.outputs.id)?)?;

        let summary = Summary::new(self, &wave, &matches, &rows, days.as_deref(), ratings.as_ref())?;
        let notes = summary.notes(choices).into_iter().chain(rows.doubt).collect();
        rename(&mut wave, &matches, self.table);
        Ok(Plan { table: wave, days, ratings, fates: rows.fates, summary, notes })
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

    /// The three columns are the wave's: its dates, the ids that the user has chosen for it, and those of the fit.
    fn match_rows(
        &self,
        wave: &Table,
        shared: &[SharedColumn],
        date: Option<usize>,
        stated_id: Option<usize>,
        id_of_fit: Option<usize>,
    ) -> Result<MatchedRows> {
        let with = |is_wanted: &dyn Fn(&SharedColumn) -> bool| {
            shared.iter().filter(|column| is_wanted(column)).collect::<Vec<_>>()
        };
        let mut times = with(&|column| {
            Some(column.new) == date || holds_times(self.table, column.old) || holds_times(wave, column.new)
        });
        times.sort_by_key(|column| Some(column.new) != date);
        let id_columns = match stated_id.or(id_of_fit) {
            Some(chosen) => with(&|column| column.new == chosen),
            None => with(&|column| holds_ids(self.table, column.old) || holds_ids(wave, column.new)),
        };
        let answer_box = shared
            .iter()
            .find(|column| wave.stack.as_ref().is_some_and(|stack| stack.column + 1 == column.new));
        let signs = Signs {
            texts: &with(&|column| is_text(wave, column.new)),
            date: times.first().copied(),
            answer_box,
        };
        let mut candidates: Vec<Ids> = id_columns.iter().map(|column| Ids::new(column, signs)).collect();
        if let Some((ids, (id, rows))) = candidates.first().and_then(|ids| Some((ids, ids.most_repeated()?)))
            && stated_id.is_some()
        {
            return Err(Error::RepeatedId {
                column: wave.columns[ids.column.new].clone(),
                id: id.into(),
                rows,
            });
        }
        candidates.retain(|ids| ids.most_repeated().is_none());
        candidates.sort_by_key(|ids| std::cmp::Reverse(ids.distinct()));
        let believed = candidates.iter().find(|ids| stated_id.is_some() || ids.are_borne_out());

        let new_rows = wave.rows.len();
        let overlap = Overlap {
            columns: shared,
            old_rows: self.table.rows.len(),
            new_rows,
            later_waves: &self.columns.later_waves,
        };
        let mut fates = vec![Fate::Known; new_rows];
        for row in overlap.unseen(&[times.as_slice(), &id_columns].concat()) {
            fates[row] = Fate::New;
        }
        let Some(ids) = believed else {
            let has_new_rows = fates.contains(&Fate::New);
            let doubt = candidates
                .first()
                .filter(|ids| has_new_rows && ids.known_rows() > 0)
                .map(|ids| note_on_ids(ids, wave));
            return Ok(MatchedRows { fates, id_column: None, doubt });
        };
        for (new_row, old_row) in ids.matches(new_rows, stated_id.is_some()).into_iter().enumerate() {
            let Some(old_row) = old_row else { continue };
            let changed = shared
                .iter()
                .filter(|column| column.new != ids.column.new && !column.agrees(old_row, new_row));
            let columns: Vec<usize> = changed.map(|column| column.new).collect();
            fates[new_row] =
                if columns.is_empty() { Fate::Known } else { Fate::Updates { row: Row(old_row), columns } };
        }
        Ok(MatchedRows { fates, id_column: Some(ids.column.old), doubt: None })
    }
}

fn note_on_ids(ids: &Ids, wave: &Table) -> Note {
    let text = format!(
        "{} rows have the {:?} of a row of the run, but mostly another text, so they are taken for other answers.",
        ids.known_rows(),
        wave.columns[ids.column.new]
    );
    Note::new(NoteKind::Doubt, text)
        .remedy(Setting::Id, "To update the run's rows with them, give that column to {}.")
}
