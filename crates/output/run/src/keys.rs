//! The columns that sort the rows into bins: labels, dates, groups, ratings and waves.

use whyclust::{Columns, Note, NoteKind, Setting};
use whyclust_bins::{Bins, Ratings, by_period, by_value};
use whyclust_corpus::Table;

use crate::codes::split_codes;
use crate::error::{Error, Result};
use crate::state::{Outputs, Wave};

/// A column with more values than this is an id or a text, not a grouping.
const MOST_GROUPS: usize = 1000;
/// Ratings with more values than this are shown in bands.
const MOST_RATINGS: usize = 11;
const BANDS: f64 = 5.0;

/// What a column that sorts rows into bins holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    Date,
    Group,
    Rating,
    Wave,
    Label,
}

/// A column, and its rows in bins.
#[derive(Debug)]
pub(crate) struct Key {
    pub role: Role,
    pub column: String,
    pub bins: Bins,
}

/// The columns that have a role besides the text. They are read before the fit, so that a bad one fails at once.
#[derive(Debug, Default)]
pub(crate) struct Keys {
    /// In the order of their roles.
    pub all: Vec<Key>,
    /// The ratings, and whether they say how likely someone is to recommend.
    pub ratings: Option<(Ratings, bool)>,
    /// What the user should know of them.
    pub notes: Vec<Note>,
}

fn cells<'a>(table: &'a Table, name: &str) -> Result<(usize, Vec<&'a str>)> {
    let column = table.column(name)?;
    Ok((column, table.rows.iter().map(|row| row.cells[column].trim()).collect()))
}

impl Keys {
    pub fn read<'a>(table: &Table, outputs: &Outputs, waves: impl Iterator<Item = &'a Wave>) -> Result<Self> {
        let mut keys = Self::default();
        if let Some(name) = &outputs.date {
            let (column, cells) = cells(table, name)?;
            let bins = by_period(
                &whyclust_corpus::parse_dates(&cells, outputs.date_format.as_deref())?,
                outputs.period,
            )?;
            if let Some(strays) = &bins.strays {
                let dates = if strays.earliest == strays.latest {
                    strays.earliest.to_string()
                } else {
                    format!("{} to {}", strays.earliest, strays.latest)
                };
                let text = format!(
                    "Dates far from the rest are counted apart: {} of them ({dates}), the first in row {}.",
                    strays.count, strays.first_row
                );
                keys.notes.push(Note::new(NoteKind::Choice, text));
            }
            keys.push(table, Role::Date, column, bins, Setting::Date)?;
        }
        for name in &outputs.groups {
            let (column, cells) = cells(table, name)?;
            keys.push(table, Role::Group, column, by_value(&cells), Setting::Group)?;
        }
        if let Some(name) = &outputs.rating {
            let (column, cells) = cells(table, name)?;
            let ratings = whyclust_bins::ratings(&cells)
                .map_err(|cause| Error::Ratings(table.columns[column].clone(), cause))?;
            if ratings.is_reversed {
                keys.notes.push(Note::new(NoteKind::Choice, "The ratings' numbers run from best to worst, so they are turned round: higher is better."));
            }
            let question = table
                .headings
                .get(column)
                .and_then(|heading| heading.question.as_deref())
                .unwrap_or_default();
            keys.push(table, Role::Rating, column, bands(&ratings), Setting::Rating)?;
            let recommends = ratings.is_recommendation(&format!("{} {question}", table.columns[column]));
            keys.ratings = Some((ratings, recommends));
        }
        let (mut names, mut of_row) = (vec!["wave 1".to_owned()], vec![0; table.rows.len()]);
        for wave in waves {
            of_row[wave.first_row..].fill(names.len());
            // Not by its file, whose name a report without the texts must not show.
            names.push(format!("wave {}", names.len() + 1));
        }
        let bins = Bins { period: None, regular: names.len(), names, of_row, strays: None };
        keys.all.extend((bins.regular > 1).then(|| Key { role: Role::Wave, column: "wave".into(), bins }));
        if let Some(name) = &outputs.label {
            let (column, cells) = cells(table, name)?;
            keys.push(table, Role::Label, column, by_value(&cells), Setting::Label)?;
        }
        Ok(keys)
    }

    fn push(&mut self, table: &Table, role: Role, column: usize, bins: Bins, setting: Setting) -> Result<()> {
        let column = table.columns[column].clone();
        match bins.regular {
            0 => return Err(Error::EmptyColumn(column, setting)),
            count if role == Role::Group && count > MOST_GROUPS => {
                return Err(Error::TooManyGroups { column, count, most: MOST_GROUPS });
            }
            _ if self.with(role).any(|key| key.column == column) => {}
            _ => self.all.push(Key { role, column, bins }),
        }
        Ok(())
    }

    pub fn with(&self, role: Role) -> impl Iterator<Item = &Key> {
        self.all.iter().filter(move |key| key.role == role)
    }
}

/// A bin for each rating or, where there are many, for each fifth of the scale.
fn bands(Ratings { values, low, high, .. }: &Ratings) -> Bins {
    let each = by_value(&Vec::from_iter(
        Vec::from_iter(values.iter().map(|value| value.map(|value| value.to_string()).unwrap_or_default()))
            .iter()
            .map(String::as_str),
    ));
    let width = (high - low) / BANDS;
    let band = |value: f64| {
        let start = low + width * ((value - low) / width).floor().min(BANDS - 1.0);
        format!("{} to {}", whyclust::short(start), whyclust::short(start + width))
    };
    let names: Vec<String> = values.iter().map(|value| value.map(band).unwrap_or_default()).collect();
    if each.regular <= MOST_RATINGS {
        each
    } else {
        by_value(&Vec::from_iter(names.iter().map(String::as_str)))
    }
}

/// What a fit is told of the rows besides their texts.
pub(crate) fn columns(table: &Table, outputs: &Outputs) -> Result<Columns> {
    let ignored = |name: &String| {
        let (column, cells) = cells(table, name)?;
        match by_value(&cells) {
            bins if bins.regular > MOST_GROUPS => Err(Error::TooManyValues {
                column: table.columns[column].clone(),
                count: bins.regular,
                most: MOST_GROUPS,
            }),
            bins => Ok((0..cells.len())
                .map(|row| bins.filled(row).map(|bin| bins.names[bin].clone()).unwrap_or_default())
                .collect()),
        }
    };
    let mut coded = Vec::new();
    if let Some(name) = &outputs.coded {
        let (column, cells) = cells(table, name)?;
        coded.extend(
            split_codes(&cells, |_| false)
                .into_iter()
                .enumerate()
                .filter(|(row, codes)| table.rows[*row].text.is_ok() && !codes.is_empty()),
        );
        if coded.is_empty() {
            return Err(Error::EmptyColumn(table.columns[column].clone(), Setting::Coded));
        }
        crate::codes::check_count(coded.iter().flat_map(|(_, codes)| codes))?;
    }
    Ok(Columns { ignored: outputs.ignore.iter().map(ignored).collect::<Result<_>>()?, coded })
}
