//! The fate of each row of a wave: by its id where there are ids, and else by all its cells.

use std::cmp::Reverse;

use whyclust::{Note, NoteKind, Row, Setting};
use whyclust_corpus::Table;

use crate::cells::{holds_ids, holds_times, is_text};
use crate::compare::SharedColumn;
use crate::error::{Error, Result};
use crate::ids::{Ids, Signs};
use crate::overlap::unseen;
use crate::plan::{Earlier, Fate};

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
    pub date_column: Option<usize>,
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
        let mut fates = vec![Fate::Known; self.wave.rows.len()];
        for row in unseen(self.earlier, fates.len(), self.shared, &[times.as_slice(), &id_columns].concat()) {
            fates[row] = Fate::New;
        }

        let box_column = self.wave.stack.as_ref().map(|stack| stack.column + 1);
        let signs = Signs {
            texts: &self.shared_where(|column| is_text(self.wave, column.new)),
            date: times.first().copied(),
            answer_box: self.shared.iter().find(|column| Some(column.new) == box_column),
        };
        let candidates = self.telling_rows_apart(id_columns.iter().map(|column| Ids::new(column, signs)))?;
        let believed = candidates.iter().find(|ids| self.stated_ids.is_some() || ids.are_borne_out());
        if let Some(ids) = believed {
            for (new_row, old_row) in ids.matches(fates.len(), chosen_ids.is_some()).into_iter().enumerate() {
                if let Some(old_row) = old_row {
                    fates[new_row] = self.fate_of_same_row(old_row, new_row, ids);
                }
            }
        }
        let doubt = believed.or(candidates.first()).and_then(|ids| self.note_on_known_ids(ids, &fates));
        Ok(MatchedRows { fates, id_column: believed.map(|ids| ids.column.old), doubt })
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

    fn fate_of_same_row(&self, old_row: usize, new_row: usize, ids: &Ids) -> Fate {
        let changed =
            self.shared_where(|column| column.new != ids.column.new && !column.agrees(old_row, new_row));
        if changed.is_empty() {
            return Fate::Known;
        }
        Fate::Updates { row: Row(old_row), columns: changed.iter().map(|column| column.new).collect() }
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
