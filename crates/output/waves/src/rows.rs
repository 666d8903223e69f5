//! The fate of each row of a wave: by its id where there are ids, and else by all its cells.

use std::cmp::Reverse;

use whyclust::{Note, NoteKind, Row, Setting};
use whyclust_corpus::Table;

use crate::cells::{Pair, holds_ids, holds_times, is_text};
use crate::compare::SharedColumn;
use crate::error::{Error, Result};
use crate::ids::{Ids, Signs};
use crate::overlap::Evidence;
use crate::plan::{Earlier, Fate};

/// Two people do not write the same text of so many bytes on the same day.
const LONG_TEXT: usize = 30;
/// If so many such texts have come with other ids, the export has numbered its rows afresh.
const RENUMBERED_ROWS: usize = 10;

/// The rows of a wave and of its run, matched.
pub(crate) struct MatchedRows {
    pub fates: Vec<Fate>,
    /// The run's column of the ids that they were matched by.
    pub id_column: Option<usize>,
    pub doubt: Option<Note>,
}

/// A run, a wave, and the columns that they share. Columns go by their places in the wave.
pub(crate) struct RowMatcher<'a> {
    pub earlier: &'a Earlier<'a>,
    pub wave: &'a Table,
    pub shared: &'a [SharedColumn<'a>],
    /// The rows whose text stands once in each.
    pub pairs: &'a [Pair],
    pub date_column: Option<usize>,
    pub weight_column: Option<usize>,
    /// The ids that the user has chosen for this wave, which are believed whatever the rows hold.
    pub stated_ids: Option<usize>,
    /// The ids that the user chose for the fit.
    pub ids_of_fit: Option<usize>,
}

impl<'a> RowMatcher<'a> {
    fn shared_where(&self, is_wanted: impl Fn(&SharedColumn) -> bool) -> Vec<&'a SharedColumn<'a>> {
        self.shared.iter().filter(|column| is_wanted(column)).collect()
    }

    /// The columns of a kind, in either table.
    fn shared_of(&self, is_of_kind: fn(&Table, usize) -> bool) -> Vec<&'a SharedColumn<'a>> {
        self.shared_where(|column| {
            is_of_kind(self.earlier.table, column.old) || is_of_kind(self.wave, column.new)
        })
    }

    pub fn matched_rows(&self) -> Result<MatchedRows> {
        let chosen_ids = self.stated_ids.or(self.ids_of_fit);
        let id_columns = match chosen_ids {
            Some(chosen) => self.shared_where(|column| column.new == chosen),
            None => self.shared_of(holds_ids),
        };
        let mut times = self.shared_where(|column| Some(column.new) == self.date_column);
        times.extend(self.shared_of(holds_times));
        let box_column = self.wave.stack.as_ref().map(|stack| stack.column + 1);
        let signs = Signs {
            texts: &self.shared_where(|column| is_text(self.wave, column.new)),
            date: times.first().copied(),
            answer_box: self.shared.iter().find(|column| Some(column.new) == box_column),
        };
        let candidates = self.telling_rows_apart(id_columns.iter().map(|column| Ids::new(column, signs)))?;
        let believed = candidates.iter().find(|ids| self.stated_ids.is_some() || ids.are_borne_out());
        let rows = self.wave.rows.len();
        let mut same_rows = believed.map_or(vec![None; rows], |ids| ids.matches(rows, chosen_ids.is_some()));

        // Without dates, it takes ids that contradict the rows to show that equal texts are not two answers.
        let are_contradicted =
            believed.is_none() && candidates.iter().any(|ids| ids.known_rows().next().is_some());
        let is_twin = |pair: &&Pair| {
            let is_long = self.wave.rows[pair.new].text.as_ref().is_ok_and(|text| text.len() >= LONG_TEXT);
            is_long
                && same_rows[pair.new].is_none()
                && signs.same_date(pair.old, pair.new).unwrap_or(are_contradicted)
        };
        let mut twins: Vec<Pair> = self.pairs.iter().filter(is_twin).copied().collect();
        let has_other_id =
            |pair: &Pair| candidates.iter().any(|ids| ids.column.verdict(pair.old, pair.new) == Some(false));
        let is_renumbered = self.stated_ids.is_none()
            && twins.iter().filter(|pair| has_other_id(pair)).count() >= RENUMBERED_ROWS;
        twins.retain(|pair| is_renumbered || !has_other_id(pair));
        for pair in twins {
            same_rows[pair.new] = Some(pair.old);
        }

        let is_id = |column: &SharedColumn| id_columns.iter().any(|ids| ids.new == column.new);
        let compared = self.shared_where(|column| !(is_renumbered && is_id(column)));
        let telling = [times.as_slice(), &id_columns].concat();
        let evidence =
            Evidence { wave: self.wave, columns: &compared, telling: &telling, same_rows: &same_rows };
        let mut fates = self.fates_by_cells(evidence);
        let changeable = match believed {
            Some(ids) if !is_renumbered => self.shared_where(|column| column.new != ids.column.new),
            _ => self.shared_where(|column| !is_id(column)),
        };
        for (new_row, old_row) in same_rows.iter().enumerate() {
            if let Some(old_row) = *old_row {
                fates[new_row] = fate_of_same_row(old_row, new_row, &changeable);
            }
        }
        if is_renumbered {
            return Ok(MatchedRows { fates, id_column: None, doubt: None });
        }
        let doubt = believed.or(candidates.first()).and_then(|ids| self.note_on_known_ids(ids, &fates));
        Ok(MatchedRows { fates, id_column: believed.map(|ids| ids.column.old), doubt })
    }

    /// The fate of each row by its cells alone. An export may be weighted afresh, so a row with another weight is the same.
    fn fates_by_cells(&self, evidence: Evidence) -> Vec<Fate> {
        let mut equal_rows = evidence.equal_rows(self.earlier);
        let (weights, others): (Vec<_>, Vec<_>) =
            evidence.columns.iter().partition(|column| Some(column.new) == self.weight_column);
        if !weights.is_empty() {
            let but_for_weights = Evidence { columns: &others, ..evidence }.equal_rows(self.earlier);
            // If that finds no more, the weights have not changed, and they tell equal answers apart.
            if but_for_weights.iter().flatten().count() > equal_rows.iter().flatten().count() {
                equal_rows = but_for_weights;
            }
        }
        let fate = |(new_row, old_row): (usize, Option<usize>)| {
            old_row.map_or(Fate::New, |old_row| fate_of_same_row(old_row, new_row, &weights))
        };
        equal_rows.into_iter().enumerate().map(fate).collect()
    }

    /// Those of some columns of ids that tell the wave's rows apart, the one with most ids first.
    fn telling_rows_apart<'i>(&self, columns: impl Iterator<Item = Ids<'i>>) -> Result<Vec<Ids<'i>>> {
        let mut candidates = Vec::new();
        for ids in columns {
            match ids.most_repeated() {
                None => candidates.push(ids),
                Some((id, rows)) if self.stated_ids.is_some() => {
                    return Err(Error::RepeatedId {
                        column: self.wave.columns[ids.column.new].clone(),
                        id: id.into(),
                        rows,
                    });
                }
                Some(_) => {}
            }
        }
        candidates.sort_by_key(|ids| Reverse(ids.distinct()));
        Ok(candidates)
    }

    fn note_on_known_ids(&self, ids: &Ids, fates: &[Fate]) -> Option<Note> {
        let rows = ids.known_rows().filter(|&row| fates[row] == Fate::New).count();
        let column = &self.wave.columns[ids.column.new];
        let text = format!(
            "{rows} of the new rows have the {column:?} of a row of the run, but are unlike it, so they are taken for other answers."
        );
        let remedy = "To update the run's rows with them, give that column to {}.";
        (rows > 0).then(|| Note::new(NoteKind::Doubt, text).remedy(Setting::Id, remedy))
    }
}

fn fate_of_same_row(old_row: usize, new_row: usize, columns: &[&SharedColumn]) -> Fate {
    let changed = columns.iter().filter(|column| !column.agrees(old_row, new_row));
    let columns: Vec<usize> = changed.map(|column| column.new).collect();
    if columns.is_empty() { Fate::Known } else { Fate::Updates { row: Row(old_row), columns } }
}
