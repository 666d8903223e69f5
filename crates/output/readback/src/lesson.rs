//! The lesson in a table of codes. The model's own output is never taught as a correction.

use std::collections::{BTreeSet, HashMap};

use whyclust::{CodedRow, Edit, Frame, Named, Outcome, TopicId};
use whyclust_corpus::Source;
use whyclust_export::Revision;

use crate::cells::check_code_count;
use crate::code_table::CodeTable;
use crate::error::Result;
use crate::history::History;

/// A table that has this share of a run's rows, or of one of its states' topics, is taken for the run's own output.
const NEARLY_ALL: f64 = 0.9;
/// From so many lines on, their agreement with the run tells where a table is from.
const LEAST_LINES: usize = 20;
/// Ids of so many topics, of which under half are right, are another fit's.
const LEAST_IDS: usize = 3;

const OTHER_FIT: &str =
    "is from another fit, so its topics are not this run's; correct the run's own documents.csv";
const TAKEN_BACK: &str = "was written after an edit that has since been taken back, so it cannot show what you changed; \
                          correct the run's present documents.csv";
const CUT_DOWN: &str = "looks like a documents.csv of this or another fit without its column revision, so it cannot show \
                        which lines you changed; keep that column, or list only your own codes, by name";

/// What a copy of our table comes to, if it was written from one state of the run.
#[derive(Default)]
struct Reading {
    /// The changed lines, by their places among the table's, with their codes.
    changed: Vec<(usize, Vec<Named>)>,
    /// The lines whose confidence is not their row's in that state.
    drifted: usize,
}

impl History<'_> {
    /// The edit that a table of codes asks for: all of a person's own table, or the changed lines of a copy of ours.
    pub fn lesson(&self, source: &Source) -> Result<Edit> {
        let table = CodeTable::read(source, &self.results.table)?;
        let mut rows = if table.is_copy() { self.corrections(&table)? } else { self.persons_codes(&table)? };
        self.check_new_names(&rows)?;
        for (_, codes) in &mut rows {
            // A row's further topics may have been merged or dropped since.
            let is_gone =
                |code: &Named| matches!(code, Named::Id(id) if self.frame().position(*id).is_none());
            let further = codes.split_off(1);
            codes.extend(further.into_iter().filter(|code| !is_gone(code)));
        }
        Ok(Edit::Learn { rows, file: Some(table.source) })
    }

    fn check_new_names(&self, rows: &[CodedRow]) -> Result<()> {
        let codes = rows.iter().flat_map(|(_, codes)| codes);
        let names: Vec<&String> =
            codes.filter_map(|code| if let Named::Name(name) = code { Some(name) } else { None }).collect();
        check_code_count(names.iter().copied())?;
        // A lone number is a slip for an id, unless the frame's names are numbers.
        let is_number = |name: &str| name.parse::<usize>().is_ok();
        if let Some(number) = names.iter().find(|name| is_number(name))
            && !self.frame().topics.iter().any(|topic| is_number(&topic.name))
        {
            self.frame().find(number).map_err(whyclust::Error::from)?;
        }
        Ok(())
    }

    /// The changed lines of a copy of `documents.csv` or of the workbook.
    fn corrections(&self, table: &CodeTable) -> Result<Vec<CodedRow>> {
        let reading = match table.revision {
            Some(revision) => {
                read_against(table, &self.outcome_of(self.stamped_version(table, revision)?)?, false)
            }
            None => self.best_reading(table)?,
        };
        if 2 * reading.drifted > table.lines.len() {
            return Err(table.refusal(OTHER_FIT));
        }
        let is_dated = table.revision.is_some() || table.has("confidence");
        if !is_dated && !shows_its_changes(table, &reading) {
            return Err(table.refusal(CUT_DOWN));
        }
        if reading.changed.is_empty() {
            return Err(table
                .refusal("has no row whose topic was changed; correct topic, topic_name or topics in some"));
        }
        Ok(reading.changed.into_iter().map(|(line, codes)| (table.lines[line].row, codes)).collect())
    }

    fn stamped_version(&self, table: &CodeTable, revision: Revision) -> Result<usize> {
        let is_this_run = revision.run == self.results.revision.run;
        self.version_of(revision)
            .ok_or_else(|| table.refusal(if is_this_run { TAKEN_BACK } else { OTHER_FIT }))
    }

    /// Reads a table with no stamp against the state that it fits best: first by its confidences, then by its topics.
    fn best_reading(&self, table: &CodeTable) -> Result<Reading> {
        let mut best: Option<Reading> = None;
        for version in (0..self.versions.len()).rev() {
            let reading = read_against(table, &self.outcome_of(version)?, true);
            let misfit = |reading: &Reading| (reading.drifted, reading.changed.len());
            if best.as_ref().is_none_or(|best| misfit(&reading) < misfit(best)) {
                best = Some(reading);
            }
        }
        Ok(best.unwrap_or_default())
    }

    /// Every line of a table that a person filled in.
    fn persons_codes(&self, table: &CodeTable) -> Result<Vec<CodedRow>> {
        let said = table.said(self.frame());
        let mut rows: Vec<CodedRow> =
            table.lines.iter().zip(&said).map(|(line, said)| (line.row, said.codes().to_vec())).collect();
        rows.retain(|(_, codes)| !codes.is_empty());
        if rows.is_empty() {
            return Err(table.refusal("has no codes; fill in its column topic"));
        }
        if self.is_cut_down_output(table)? {
            return Err(table.refusal(CUT_DOWN));
        }
        Ok(rows)
    }

    /// Whether a table with only rows and topics is what some fit wrote, and not what a person chose.
    fn is_cut_down_output(&self, table: &CodeTable) -> Result<bool> {
        let lines = table.lines.len();
        // A file of `ask` is in the order of usefulness, and no output is.
        let is_from_ask = table.table.columns.starts_with(&["row".into(), "text".into()])
            && !table.lines.is_sorted_by_key(|line| line.row);
        if is_from_ask {
            return Ok(false);
        }
        let ids = self.bare_ids(table);
        let is_by_id = 2 * ids.iter().flatten().count() > lines;
        let covers_the_fit = lines as f64 >= NEARLY_ALL * self.texts_of_fit() as f64;
        if is_by_id && covers_the_fit {
            return Ok(true);
        }
        if !covers_the_fit && (!is_by_id || lines < LEAST_LINES) {
            return Ok(false);
        }
        for version in (0..self.versions.len()).rev() {
            if lines_that_repeat(table, &self.outcome_of(version)?) as f64 >= NEARLY_ALL * lines as f64 {
                return Ok(true);
            }
        }
        let outcome = self.results.analysis.outcome();
        let right = table
            .lines
            .iter()
            .zip(&ids)
            .filter(|(line, id)| id.is_some_and(|id| outcome.topics_of(line.row).contains(&id)));
        let different_ids = ids.iter().flatten().collect::<BTreeSet<_>>().len();
        Ok(is_by_id && different_ids >= LEAST_IDS && 2 * right.count() < lines)
    }

    /// Each line's cell `topic`, where that is one number and no topic's name.
    fn bare_ids(&self, table: &CodeTable) -> Vec<Option<TopicId>> {
        let id_of = |cell: &str| {
            let cell = crate::cells::without_zero_decimal(cell);
            cell.parse().ok().filter(|_| self.frame().named(cell).is_none())
        };
        table.cells("topic").into_iter().map(id_of).collect()
    }

    /// The rows with a text that the run had when it was fitted.
    fn texts_of_fit(&self) -> usize {
        let rows = &self.results.table.rows;
        let end = self.results.record.waves().next().map_or(rows.len(), |wave| wave.first_row.0);
        rows[..end].iter().filter(|row| row.text.is_ok()).count()
    }
}

/// The lines whose first code is their row's main topic in one state of the run.
fn lines_that_repeat(table: &CodeTable, outcome: &Outcome) -> usize {
    let said = table.said(&outcome.model.frame);
    let main_of = |row| outcome.topics_of(row).first().copied().map(Named::Id);
    table
        .lines
        .iter()
        .zip(&said)
        .filter(|(line, said)| said.codes().first() == main_of(line.row).as_ref())
        .count()
}

/// Compares each line with its row in one state of the run and, if it `checks_confidence`, its confidence too.
fn read_against(table: &CodeTable, outcome: &Outcome, checks_confidence: bool) -> Reading {
    let frame = &outcome.model.frame;
    let confidences = table.cells("confidence");
    let listed_topics = table.cells("topics");
    let mut reading = Reading::default();
    for (number, (line, mut said)) in table.lines.iter().zip(table.said(frame)).enumerate() {
        let topics = outcome.topics_of(line.row);
        let mut written: Vec<Named> = topics.iter().copied().map(Named::Id).collect();
        // A name may hold the semicolon that parts the names.
        if listed_topics[number].trim_start_matches('\'') == joined_names(frame, topics) {
            said.topics.clone_from(&written);
        }
        if checks_confidence && has_drifted(confidences[number], || outcome.document(line.row).confidence) {
            reading.drifted += 1;
            // The row was another then, so only cells that contradict each other show a correction.
            written.clone_from(&said.topics);
            if written.is_empty() {
                continue;
            }
        }
        reading.changed.extend(said.corrected(&written).map(|codes| (number, codes)));
    }
    reading
}

fn joined_names(frame: &Frame, topics: &[TopicId]) -> String {
    let names: Vec<&str> = topics.iter().filter_map(|&id| Some(&*frame.topic(id).ok()?.name)).collect();
    names.join("; ")
}

/// Whether a cell shows another confidence than the row's, however it was rounded.
fn has_drifted(cell: &str, confidence: impl FnOnce() -> Option<f64>) -> bool {
    let cell = cell.replace(',', ".");
    let Ok(written) = cell.parse::<f64>() else { return false };
    let decimals = cell.split_once('.').map_or(2, |(_, decimals)| decimals.len().clamp(2, 4));
    confidence().is_some_and(|confidence| (written - confidence).abs() > 0.1f64.powi(decimals as i32))
}

/// Whether every changed line of a copy gives itself away, whichever fit or state the copy is from. In what whyclust
/// writes, an id always goes with the same name, so a line that breaks with another line on that was changed by a person.
fn shows_its_changes(table: &CodeTable, reading: &Reading) -> bool {
    let ids = table.cells("topic");
    let names = table.cells("topic_name");
    let mut names_of_id = HashMap::<&str, BTreeSet<&str>>::new();
    let mut ids_of_name = HashMap::<&str, BTreeSet<&str>>::new();
    for (&id, &name) in ids.iter().zip(&names) {
        names_of_id.entry(id).or_default().insert(name);
        ids_of_name.entry(name).or_default().insert(id);
    }
    let breaks_with_others =
        |line: usize| names_of_id[ids[line]].len() > 1 || ids_of_name[names[line]].len() > 1;
    let has_both = table.has("topic") && table.has("topic_name");
    reading.changed.iter().all(|&(line, _)| has_both && breaks_with_others(line))
}
