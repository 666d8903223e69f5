//! A plan in a few figures and sentences.

use serde::Serialize;
use whyclust::columns::Ratings;
use whyclust::{Date, Note, NoteKind, Setting, same_name, short};
use whyclust_corpus::Table;

use crate::cells::is_text;
use crate::error::Result;
use crate::plan::{Choices, Earlier, Fate};
use crate::rows::MatchedRows;

/// A column of the run, and the wave's column for it.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct MatchedColumn {
    /// Its name in the run.
    pub run: String,
    /// Its name in the wave, if the wave has it.
    pub wave: Option<String>,
    /// The part that it plays, if any: `text`, `date`, `rating`, `weight`, `outcome`, `group`, `label` or `id`.
    pub part: Option<&'static str>,
}

/// How a wave's ratings are read.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct WaveScale {
    /// The worst and the best rating, as the wave writes them.
    pub wave: [f64; 2],
    /// The same as the run counts them.
    pub run: [f64; 2],
    /// The mean of the run's rows so far.
    pub mean_before: Option<f64>,
    /// The mean of the new rows, on the run's scale.
    pub mean: Option<f64>,
}

/// What adding a wave does.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Summary {
    /// Each column of the run.
    pub columns: Vec<MatchedColumn>,
    /// The wave's columns that the run lacks.
    pub new_columns: Vec<String>,
    /// How its ratings are read, if it has any.
    pub scale: Option<WaveScale>,
    /// The first and the last day of the run's rows so far.
    pub dates_before: Option<[String; 2]>,
    /// The same for the new rows.
    pub dates: Option<[String; 2]>,
    /// The rows that are added.
    pub new: usize,
    /// Those that change a row of the run.
    pub updated: usize,
    /// Those that the run has as they are.
    pub left_out: usize,
}

fn span(days: impl Iterator<Item = Date> + Clone) -> Option<[String; 2]> {
    Some([days.clone().min()?, days.max()?].map(|day| day.to_string()))
}

fn mean(values: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    let count = values.clone().count();
    (count > 0).then(|| short(values.sum::<f64>() / count as f64))
}

impl Summary {
    pub(crate) fn new(
        earlier: &Earlier,
        wave: &Table,
        matches: &[Option<usize>],
        rows: &MatchedRows,
        days: Option<&[Option<Date>]>,
        ratings: Option<&Ratings>,
    ) -> Result<Self> {
        let parts = earlier.parts()?;
        let mut columns = Vec::new();
        for (old, name) in earlier.table.columns.iter().enumerate() {
            let mut role = parts.iter().find(|part| part.column == old).map(|part| part.role);
            if is_text(earlier.table, old) {
                role = Some(Setting::Text);
            } else if rows.id_column == Some(old) {
                role = Some(Setting::Id);
            }
            let new = matches.iter().position(|&other| other == Some(old));
            columns.push(MatchedColumn {
                run: name.clone(),
                wave: new.map(|new| wave.columns[new].clone()),
                part: role.map(Setting::name),
            });
        }
        let unmatched = wave.columns.iter().zip(matches).filter(|(_, old)| old.is_none());
        let new_rows = (0..rows.fates.len()).filter(|&row| rows.fates[row] == Fate::New);
        let scale = ratings.zip(earlier.columns.rated.as_ref()).map(|(ratings, rated)| {
            let written = &ratings.scale;
            WaveScale {
                wave: if written.is_reversed {
                    [written.high, written.low]
                } else {
                    [written.low, written.high]
                },
                run: [rated.scale.low, rated.scale.high],
                mean_before: mean(rated.values.iter().flatten().copied()),
                mean: mean(new_rows.clone().filter_map(|row| ratings.values[row])),
            }
        });
        let new = new_rows.clone().count();
        let left_out = rows.fates.iter().filter(|&fate| *fate == Fate::Known).count();
        Ok(Self {
            columns,
            new_columns: unmatched.map(|(name, _)| name.clone()).collect(),
            scale,
            dates_before: earlier
                .columns
                .dates
                .as_ref()
                .and_then(|dates| span(dates.days.iter().flatten().copied())),
            dates: days.and_then(|days| span(new_rows.filter_map(|row| days[row]))),
            new,
            updated: rows.fates.len() - new - left_out,
            left_out,
        })
    }

    /// What was decided for the user, and what the wave lacks.
    pub(crate) fn notes(&self, choices: &Choices) -> Vec<Note> {
        let mut notes = Vec::new();
        let chosen = choices.columns();
        for MatchedColumn { run, wave, part } in &self.columns {
            let is_counted_by =
                part.is_some_and(|part| part != Setting::Text.name() && part != Setting::Id.name());
            match wave {
                None if is_counted_by && self.new > 0 && !choices.blank.contains(run) => {
                    notes.push(Note::new(
                        NoteKind::Doubt,
                        format!("The new rows have no column {run:?}, so they are blank there."),
                    ));
                }
                Some(wave)
                    if !same_name(wave, run)
                        && *part != Some(Setting::Text.name())
                        && !chosen.contains(wave) =>
                {
                    notes.push(Note::new(
                        NoteKind::Choice,
                        format!("The column {wave:?} is taken for the run's {run:?}, by its cells."),
                    ));
                }
                _ => {}
            }
        }
        if let Some(WaveScale { wave: [worst, best], run: [low, high], .. }) = self.scale
            && [worst, best] != [low, high]
        {
            let text = format!(
                "The new ratings run from {worst}, the worst, to {best}, and are mapped to the run's {low} to {high}."
            );
            notes.push(Note::new(NoteKind::Choice, text));
        }
        if self.left_out > 0 {
            let rows = self.new + self.updated + self.left_out;
            notes.push(Note::new(
                NoteKind::Choice,
                format!("Left out {} of {rows} rows, which the run has already.", self.left_out),
            ));
        }
        notes
    }
}
