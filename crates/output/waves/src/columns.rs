//! Which of the run's columns each column of a wave is: as the user says, by its name, or by its cells.

use std::cmp::Reverse;
use std::collections::HashSet;

use whyclust::{Setting, name_key, same_name};
use whyclust_bins::{is_rating_name, ratings};
use whyclust_corpus::Table;

use crate::cells::{Pair, cells_of, guess_of, holds_ids, is_text, without_zero_decimal};
use crate::error::{Error, Result};
use crate::measures::weight_of_file;
use crate::plan::{Choices, Earlier};

/// Two columns are one if they agree in this share of so many rows or more that both tables have.
const AGREEMENT: f64 = 0.8;
const LEAST_PAIRS: usize = 3;

/// A column of the run that plays a part.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub column: usize,
    pub role: Setting,
}

impl Earlier<'_> {
    /// The columns that topics are counted by, and that of the ids.
    pub(crate) fn parts(&self) -> Result<Vec<Part>> {
        let outputs = self.outputs;
        let roles = [
            (Setting::Date, outputs.date.as_slice()),
            (Setting::Rating, outputs.rating.as_slice()),
            (Setting::Weight, outputs.weight.as_slice()),
            (Setting::Outcome, outputs.outcome.as_slice()),
            (Setting::Group, outputs.groups.as_slice()),
            (Setting::Label, outputs.label.as_slice()),
            (Setting::Id, outputs.id.as_slice()),
        ];
        let mut parts = Vec::new();
        for (role, names) in roles {
            for name in names {
                parts.push(Part { column: self.table.column(name)?, role });
            }
        }
        Ok(parts)
    }
}

/// The matching of a wave's columns, as it is worked out.
struct Matching<'a> {
    earlier: &'a Earlier<'a>,
    wave: &'a Table,
    /// The run's column for each of the wave's.
    matches: Vec<Option<usize>>,
    /// The run's columns that the user says the wave lacks.
    blank: Vec<usize>,
}

/// For each column of a wave, the run's column that it is. `pairs` are rows that both may have.
pub(crate) fn match_columns(
    earlier: &Earlier,
    wave: &Table,
    pairs: &[Pair],
    choices: &Choices,
) -> Result<Vec<Option<usize>>> {
    let parts = earlier.parts()?;
    let blank = choices.blank.iter().map(|name| earlier.table.column(name)).collect::<Result<_, _>>()?;
    let mut matching = Matching { earlier, wave, matches: vec![None; wave.columns.len()], blank };
    matching.as_chosen(&parts, choices)?;
    matching.by_name();
    matching.by_overlap(pairs);
    for part in parts.iter().filter(|part| matches!(part.role, Setting::Group | Setting::Label)) {
        matching.by_values(part.column);
    }
    // A list of texts has nothing to be unrelated by.
    if !choices.names_text && wave.columns.len() > 1 && !matching.has_common_column() {
        return Err(Error::Unrelated);
    }
    for &part in &parts {
        matching.by_kind(part)?;
    }
    matching.ids_by_kind();
    Ok(matching.matches)
}

impl Matching<'_> {
    fn is_open(&self, old: usize) -> bool {
        !self.matches.contains(&Some(old)) && !self.blank.contains(&old)
    }

    /// The wave's columns that have no match yet, and are not its text.
    fn unmatched(&self) -> impl Iterator<Item = usize> {
        (0..self.matches.len()).filter(|&new| self.matches[new].is_none() && !is_text(self.wave, new))
    }

    fn join(&mut self, old: usize, new: usize) {
        if self.is_open(old) && self.matches[new].is_none() {
            self.matches[new] = Some(old);
        }
    }

    fn have_one_name(&self, old: usize, new: usize) -> bool {
        same_name(&self.earlier.table.columns[old], &self.wave.columns[new])
    }

    /// Any text column stands for the run's, so only one of the same name is a sign.
    fn has_common_column(&self) -> bool {
        self.matches
            .iter()
            .enumerate()
            .any(|(new, old)| old.is_some_and(|old| !is_text(self.wave, new) || self.have_one_name(old, new)))
    }

    fn as_chosen(&mut self, parts: &[Part], choices: &Choices) -> Result<()> {
        let chosen = [
            (Setting::Date, choices.date.as_slice()),
            (Setting::Rating, choices.rating.as_slice()),
            (Setting::Weight, choices.weight.as_slice()),
            (Setting::Outcome, choices.outcome.as_slice()),
            (Setting::Group, choices.groups.as_slice()),
            (Setting::Label, choices.label.as_slice()),
            (Setting::Id, choices.id.as_slice()),
        ];
        for (role, names) in chosen {
            for name in names {
                let new = self.wave.column(name)?;
                let open = parts.iter().filter(|part| part.role == role && self.is_open(part.column));
                let likeness = |&old: &usize| {
                    let is_missing = self.wave.column(&self.earlier.table.columns[old]).is_err();
                    (self.have_one_name(old, new), self.known_cells(old, new), is_missing, Reverse(old))
                };
                match open.map(|part| part.column).max_by_key(likeness) {
                    Some(old) => self.join(old, new),
                    None if role == Setting::Id => self.find_ids(new),
                    None if self.matches[new].is_some() => {}
                    None => return Err(Error::NoPart(role)),
                }
            }
        }
        Ok(())
    }

    /// A run that was fitted without a column of ids may have one all the same, under any name.
    fn find_ids(&mut self, new: usize) {
        let table = self.earlier.table;
        if table.column(&self.wave.columns[new]).is_err() {
            let candidates = (0..table.columns.len()).filter(|&old| holds_ids(table, old));
            if let Some(old) = candidates.max_by_key(|&old| (self.known_cells(old, new), Reverse(old))) {
                self.join(old, new);
            }
        }
    }

    fn by_name(&mut self) {
        let table = self.earlier.table;
        for (new, old) in table.matches(self.wave).into_iter().enumerate() {
            if let Some(old) = old {
                self.join(old, new);
            }
        }
        if table.text_columns.len() == self.wave.text_columns.len() {
            let place = |table: &Table, name: &String| table.columns.iter().position(|column| column == name);
            for (old, new) in table.text_columns.iter().zip(&self.wave.text_columns) {
                if let Some((old, new)) = place(table, old).zip(place(self.wave, new)) {
                    self.join(old, new);
                }
            }
        }
    }

    /// Matches the columns that have the same cells in the rows that both tables have.
    fn by_overlap(&mut self, pairs: &[Pair]) {
        let table = self.earlier.table;
        for old in 0..table.columns.len() {
            if !self.is_open(old) {
                continue;
            }
            let old_cell = |pair: &Pair| without_zero_decimal(&table.rows[pair.old].cells[old]);
            let filled: Vec<&Pair> = pairs.iter().filter(|pair| !old_cell(pair).is_empty()).collect();
            let is_same_column = |&new: &usize| {
                let agrees = |pair: &&&Pair| {
                    old_cell(pair) == without_zero_decimal(&self.wave.rows[pair.new].cells[new])
                };
                filled.iter().filter(agrees).count() as f64 >= AGREEMENT * filled.len() as f64
            };
            let same_columns: Vec<usize> = self.unmatched().filter(is_same_column).collect();
            if let [new] = same_columns[..]
                && filled.len() >= LEAST_PAIRS
            {
                self.join(old, new);
            }
        }
    }

    /// How many cells of a wave's column hold a value that one of the run's has.
    fn known_cells(&self, old: usize, new: usize) -> usize {
        let values: HashSet<String> = cells_of(self.earlier.table, old).into_iter().map(name_key).collect();
        cells_of(self.wave, new)
            .into_iter()
            .filter(|cell| !cell.is_empty() && values.contains(&name_key(cell)))
            .count()
    }

    /// Matches a column of groups to the one column that mostly has its values. Numbers are the values of too many columns.
    fn by_values(&mut self, old: usize) {
        if !self.is_open(old) {
            return;
        }
        let has_its_values = |&new: &usize| {
            let mut filled = cells_of(self.wave, new);
            filled.retain(|cell| !cell.is_empty());
            2 * self.known_cells(old, new) > filled.len()
                && filled.iter().any(|cell| cell.parse::<f64>().is_err())
        };
        if let [new] = self.unmatched().filter(has_its_values).collect::<Vec<_>>()[..] {
            self.join(old, new);
        }
    }

    /// Gives a part that is still open to the one column that is plainly of its kind, and refuses if it may be any other.
    fn by_kind(&mut self, part: Part) -> Result<()> {
        if !self.is_open(part.column) {
            return Ok(());
        }
        let mut plain = Vec::new();
        let mut possible = Vec::new();
        for new in self.unmatched() {
            let guesses = guess_of(self.wave, new);
            match part.role {
                Setting::Date if !guesses.dates.is_empty() => plain.push(new),
                Setting::Weight if weight_of_file(self.wave) == Some(&self.wave.columns[new]) => {
                    plain.push(new);
                }
                Setting::Id if !guesses.ids.is_empty() => plain.push(new),
                Setting::Rating if !guesses.ratings.is_empty() => plain.push(new),
                Setting::Rating
                    if !guesses.groups.is_empty() && ratings(&cells_of(self.wave, new)).is_ok() =>
                {
                    possible.push(new);
                }
                Setting::Group if !guesses.groups.is_empty() && guesses.ratings.is_empty() => {
                    possible.push(new);
                }
                _ => {}
            }
        }
        // Words of agreement are no surer a sign of the rating than another column's numbers.
        if let [new] = plain[..]
            && (possible.is_empty() || is_rating_name(&self.wave.columns[new]))
        {
            self.join(part.column, new);
            return Ok(());
        }
        let names: Vec<String> =
            plain.iter().chain(&possible).map(|&new| format!("{:?}", self.wave.columns[new])).collect();
        if names.is_empty() {
            return Ok(());
        }
        let column = self.earlier.table.columns[part.column].clone();
        Err(Error::UnclearColumn { column, candidates: names.join(" or "), part: part.role })
    }

    /// Matches the one column of ids that is left in the run to the one that is left in the wave.
    fn ids_by_kind(&mut self) {
        let table = self.earlier.table;
        let is_left = |&old: &usize| self.is_open(old) && holds_ids(table, old);
        let old_ids: Vec<usize> = (0..table.columns.len()).filter(is_left).collect();
        let new_ids: Vec<usize> = self.unmatched().filter(|&new| holds_ids(self.wave, new)).collect();
        if let (&[old], &[new]) = (&old_ids[..], &new_ids[..]) {
            self.join(old, new);
        }
    }
}

/// Gives each matched column of a wave the name that it has in the run. Any other that has a name of the run's gets a new one.
pub(crate) fn rename(wave: &mut Table, matches: &[Option<usize>], table: &Table) {
    let is_taken =
        |name: &str, names: &[String]| names.iter().chain(&table.columns).any(|other| same_name(other, name));
    let mut names: Vec<String> = Vec::new();
    for (name, old) in wave.columns.iter().zip(matches) {
        let mut name = old.map_or(name, |old| &table.columns[old]).clone();
        while old.is_none() && is_taken(&name, &names) {
            name += " (new)";
        }
        names.push(name);
    }
    for text_column in &mut wave.text_columns {
        if let Some(column) = wave.columns.iter().position(|name| name == text_column) {
            text_column.clone_from(&names[column]);
        }
    }
    wave.columns = names;
}
