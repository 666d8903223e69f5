//! Telling a person's own codes from a table that whyclust wrote, and that has lost all columns but its rows and topics.
//!
//! People code a scattered sample, and disagree with a run now and then. Output is a block of rows, and either repeats
//! some state of the run or, if it is another fit's, has ids that mean nothing here. Rows that were all drawn at random
//! are a person's, however well they agree with the run, unless hardly any row was not drawn.

use std::collections::BTreeSet;

use whyclust::{Named, Outcome, Row, TopicId};

use crate::cells::without_zero_decimal;
use crate::code_table::CodeTable;
use crate::error::Result;
use crate::history::History;

/// A share of the run's rows, or of a block's lines, that is as good as all.
const NEARLY_ALL: f64 = 0.9;
/// A block has so many lines at least, and they follow each other or are this share of the run's rows.
pub(crate) const BLOCK_LINES: usize = 20;
const BLOCK_SHARE: f64 = 0.25;
/// No person agrees with a run on this share of so many lines or more.
const EXACT_SHARE: f64 = 0.97;
const EXACT_LINES: usize = 50;
/// Nor, by its ids, on less than this share of them.
const CHANCE: f64 = 0.2;

impl History<'_> {
    /// Whether a table with only rows and topics is what some fit wrote, and not what a person chose.
    pub(crate) fn is_cut_down_output(&self, table: &CodeTable) -> Result<bool> {
        let lines = table.lines.len();
        let share_of_rows = lines as f64 / self.texts_of_fit() as f64;
        let is_whole = share_of_rows >= NEARLY_ALL;
        let ids = self.bare_ids(table);
        let is_by_id = 2 * ids.iter().flatten().count() > lines;
        if is_in_order_of_asking(table, &ids) || (lines < BLOCK_LINES && !is_whole) {
            return Ok(false);
        }
        let drawn = self.frame().sample.drawn_rows(self.results.analysis.tally());
        let is_sample = table.lines.iter().all(|line| drawn.contains(&line.row));
        if is_sample && (drawn.len() as f64) < NEARLY_ALL * self.results.rows_with_text() as f64 {
            return Ok(false);
        }
        let is_block_of_ids = is_by_id && (share_of_rows >= BLOCK_SHARE || rows_follow_each_other(table));
        let share_right = self.right_ids(table, &ids) as f64 / lines as f64;
        let is_foreign =
            if is_block_of_ids { share_right < 0.5 } else { lines >= EXACT_LINES && share_right < CHANCE };
        if is_by_id && (is_foreign || (is_whole && !is_sample)) {
            return Ok(true);
        }
        if is_sample {
            return Ok(self.repeats_run_on_waiting_rows(table));
        }
        let least_share = if is_whole || is_block_of_ids {
            NEARLY_ALL
        } else if lines >= EXACT_LINES {
            EXACT_SHARE
        } else {
            return Ok(false);
        };
        for version in (0..self.versions.len()).rev() {
            if rows_that_repeat(table, &self.outcome_of(version)?).len() as f64 >= least_share * lines as f64
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a table says what the run says of the drawn rows that are still to code. The others have a person's codes.
    fn repeats_run_on_waiting_rows(&self, table: &CodeTable) -> bool {
        let outcome = self.results.analysis.outcome();
        let waiting: BTreeSet<Row> =
            self.frame().sample.progress(&outcome.tally).waiting.into_iter().collect();
        let lines = table.lines.iter().filter(|line| waiting.contains(&line.row)).count();
        let repeating = rows_that_repeat(table, outcome).iter().filter(|row| waiting.contains(row)).count();
        lines >= EXACT_LINES && repeating as f64 >= EXACT_SHARE * lines as f64
    }

    /// Each line's cell `topic`, where that is one number and no topic's name.
    fn bare_ids(&self, table: &CodeTable) -> Vec<Option<TopicId>> {
        let id_of = |cell: &str| {
            let cell = without_zero_decimal(cell);
            cell.parse().ok().filter(|_| self.frame().named(cell).is_none())
        };
        table.cells("topic").into_iter().map(id_of).collect()
    }

    /// How many lines have the id of one of their row's present topics.
    fn right_ids(&self, table: &CodeTable, ids: &[Option<TopicId>]) -> usize {
        let outcome = self.results.analysis.outcome();
        let lines = table.lines.iter().zip(ids);
        lines.filter(|(line, id)| id.is_some_and(|id| outcome.topics_of(line.row).contains(&id))).count()
    }

    /// The rows with a text that the run had when it was fitted.
    fn texts_of_fit(&self) -> usize {
        let rows = &self.results.table.rows;
        let end = self.results.record.waves().next().map_or(rows.len(), |wave| wave.first_row.0);
        rows[..end].iter().filter(|row| row.text.is_ok()).count()
    }
}

/// A file of `ask` has the most useful rows first, and no output has, however it is sorted.
fn is_in_order_of_asking(table: &CodeTable, ids: &[Option<TopicId>]) -> bool {
    let texts = table.cells("text");
    let is_sorted = table.lines.is_sorted_by_key(|line| line.row)
        || (ids.iter().any(Option::is_some) && ids.is_sorted())
        || table.cells("topic").is_sorted()
        || texts.is_sorted_by_key(|text| text.to_lowercase());
    table.has("row") && table.has("text") && !is_sorted
}

fn rows_follow_each_other(table: &CodeTable) -> bool {
    let next_rows = table.lines.windows(2).filter(|pair| pair[0].row.0 + 1 == pair[1].row.0);
    2 * next_rows.count() > table.lines.len()
}

/// The rows of the lines whose first code is their row's main topic in one state of the run, or whose ticks are its topics.
fn rows_that_repeat(table: &CodeTable, outcome: &Outcome) -> Vec<Row> {
    let frame = &outcome.model.frame;
    let mut repeating = Vec::new();
    for (line, said) in table.lines.iter().zip(table.said(frame)) {
        let topics = outcome.topics_of(line.row);
        let first = said.codes(frame).into_iter().find(|code| !code.is_none(frame));
        let repeats = if said.ticks.is_empty() {
            first == topics.first().copied().map(Named::Id)
        } else {
            said.ticks.iter().all(|(topic, is_ticked)| topics.contains(topic) == *is_ticked)
        };
        repeating.extend(repeats.then_some(line.row));
    }
    repeating
}
