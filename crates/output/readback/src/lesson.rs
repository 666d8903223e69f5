//! The lesson in a table of codes. The model's own output is never taught as a correction.

use std::collections::{BTreeSet, HashMap};

use whyclust::{CodedRow, Edit, Frame, NOT_CODED, Named, Note, NoteKind, Outcome, Row, Step, TopicId};
use whyclust_corpus::Source;
use whyclust_export::Revision;

use crate::cells::check_code_count;
use crate::code_table::{CodeTable, is_blank};
use crate::cut_down::BLOCK_LINES;
use crate::error::Result;
use crate::history::History;
use crate::said::Cleared;

const OTHER_FIT: &str =
    "is from another fit, so its topics are not this run's; correct the run's own documents.csv";
const TAKEN_BACK: &str = "was written after an edit that has since been taken back, so it cannot show what you changed; \
                          correct the run's present documents.csv";
const CUT_DOWN: &str = "looks like a documents.csv of this or another fit without its column revision, so it cannot show \
                        which lines you changed; keep that column or, if you chose every code in it yourself, call \
                        their column my_topic";

/// What a copy of our table comes to, if it was written from one state of the run.
#[derive(Default)]
struct Reading {
    /// The version of the run that it was read against.
    version: usize,
    /// The changed lines, by their places among the table's, with their codes.
    changed: Vec<(usize, Vec<Named>)>,
    /// The lines whose confidence is not their row's in that state.
    drifted: usize,
    /// The columns of codes that a person has emptied as a whole.
    wiped: Vec<&'static str>,
}

impl History<'_> {
    /// The edit that a table of codes asks for: all of a person's own table, or the changed lines of a copy of ours.
    pub fn lesson(&self, source: &Source) -> Result<Edit> {
        let table = CodeTable::read(source, self)?;
        if table.is_from_model() {
            return self.model_codes(&table).map(Edit::LearnFromModel);
        }
        let rows = if table.is_copy() { self.corrections(&table)? } else { self.persons_codes(&table)? };
        self.check_new_names(&rows)?;
        Ok(Edit::Learn { rows, file: Some(table.source) })
    }

    pub(crate) fn check_new_names(&self, rows: &[CodedRow]) -> Result<()> {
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
            Some(revision) => self.read_against(table, self.stamped_version(table, revision)?, false)?,
            None => self.best_reading(table)?,
        };
        if 2 * reading.drifted > table.cells("confidence").iter().filter(|cell| !cell.is_empty()).count() {
            return Err(table.refusal(OTHER_FIT));
        }
        if !table.is_dated() && !shows_its_changes(table, &reading) {
            return Err(table.refusal(CUT_DOWN));
        }
        if !reading.wiped.is_empty() {
            let text = format!(
                "Most cells of {} are blank in {}, so they count as not answered. Write none where a row has no code.",
                reading.wiped.join(" and "),
                table.source
            );
            self.context.note(Note::new(NoteKind::Choice, text));
        }
        if reading.changed.is_empty() {
            return Err(table
                .refusal("has no row whose topic was changed; correct topic, topic_name or topics in some"));
        }
        let mut rows = Vec::new();
        for (line, codes) in reading.changed {
            let row = table.lines[line].row;
            rows.push((
                row,
                self.brought_up_to_date(row, codes, reading.version)
                    .map_err(|problem| table.refusal(problem))?,
            ));
        }
        Ok(rows)
    }

    /// The codes of a line from an earlier version, with the topics that they have been merged into since. An error
    /// completes the sentence "the table ...".
    fn brought_up_to_date(
        &self,
        row: Row,
        mut codes: Vec<Named>,
        version: usize,
    ) -> Result<Vec<Named>, String> {
        let then = &self.versions[version].frame;
        let corpus = self.results.analysis.corpus();
        let later_edits = || self.results.record.steps[version..].iter().filter_map(Step::edit);
        let moves_it = |edit: &Edit| matches!(edit, Edit::Move { row: moved, .. } if corpus.text_of(*moved) == corpus.text_of(row));
        if later_edits().any(moves_it) {
            return Err(format!(
                "changes row {row}, which you have moved in the run since it was written; delete that line, or correct the run's present documents.csv"
            ));
        }
        self.follow_merges(&mut codes, version);
        if let Named::Id(id) = codes[0]
            && let (Ok(topic), None) = (then.topic(id), self.frame().position(id))
        {
            return Err(format!("gives row {row} the topic “{}”, which the run no longer has", topic.name));
        }
        let mut seen = BTreeSet::new();
        let is_gone = |code: &Named| matches!(code, Named::Id(id) if then.position(*id).is_some() && self.frame().position(*id).is_none());
        codes.retain(|code| !is_gone(code) && seen.insert(code.clone()));
        Ok(codes)
    }

    /// Gives the codes of an earlier version the topics that they have been merged into since.
    pub(crate) fn follow_merges(&self, codes: &mut [Named], version: usize) {
        for edit in self.results.record.steps[version..].iter().filter_map(Step::edit) {
            let Edit::Merge { topics, .. } = edit else { continue };
            for code in codes.iter_mut().filter(|code| topics.contains(code)) {
                code.clone_from(&topics[0]);
            }
        }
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
            let reading = self.read_against(table, version, true)?;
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
            table.lines.iter().zip(&said).map(|(line, said)| (line.row, said.codes(self.frame()))).collect();
        rows.retain(|(_, codes)| !codes.is_empty());
        if rows.is_empty() {
            return Err(table.refusal("has no codes; fill in its column topic"));
        }
        self.check_ticks(table)?;
        if !table.is_claimed && self.is_cut_down_output(table)? {
            return Err(table.refusal(CUT_DOWN));
        }
        Ok(rows)
    }

    /// A row gets exactly its codes, so a person's ones and zeros must speak of every code.
    fn check_ticks(&self, table: &CodeTable) -> Result<()> {
        let frame = self.frame();
        let columns = table.tick_columns(frame);
        let has_column = |id: TopicId| columns.iter().any(|&(topic, _)| topic == id);
        let missing = frame.topics.iter().find(|topic| frame.is_code(topic.id) && !has_column(topic.id));
        match missing.filter(|_| !columns.is_empty()) {
            Some(code) => Err(table.refusal(format!(
                "has ones and zeros for some codes, but no column “{}”; add one for each code",
                code.name
            ))),
            None => Ok(()),
        }
    }

    /// Compares each line with its row in one state of the run and, if it `checks_confidence`, its confidence too.
    fn read_against(&self, table: &CodeTable, version: usize, checks_confidence: bool) -> Result<Reading> {
        let outcome = self.outcome_of(version)?;
        let frame = &outcome.model.frame;
        let confidences = table.cells("confidence");
        let listed_topics = table.cells("topics");
        let names = table.cells("topic_name");
        let mut reading = Reading { version, ..Reading::default() };
        let [cleared_ids, cleared_names, cleared_lists] =
            ["topic", "topic_name", "topics"].map(|column| reading.cleared_cells(table, column, &outcome));
        for (number, (line, mut said)) in table.lines.iter().zip(table.said(frame)).enumerate() {
            let topics = outcome.topics_of(line.row);
            let mut written: Vec<Named> = topics.iter().copied().map(Named::Id).collect();
            // A name may hold the semicolon that parts the names.
            if listed_topics[number].trim_start_matches('\'') == joined_names(frame, topics) {
                said.topics.clone_from(&written);
            }
            let mut cleared =
                Cleared { main: cleared_ids[number] || cleared_names[number], all: cleared_lists[number] };
            // A line with neither a stamp nor a confidence may be from a state in which its row had no topic.
            let is_undated = checks_confidence && confidences[number].is_empty();
            if is_undated {
                cleared = Cleared::default();
            }
            if (topics.is_empty() || is_undated) && names[number] == NOT_CODED {
                said.topic_name.clear();
                written.clear();
            }
            if checks_confidence && has_drifted(confidences[number], || outcome.document(line.row).confidence)
            {
                reading.drifted += 1;
                // The row was another then, so only cells that contradict each other show a correction.
                written.clone_from(&said.topics);
                cleared = Cleared::default();
                if written.is_empty() {
                    continue;
                }
            }
            reading.changed.extend(said.corrected(&written, cleared, frame).map(|codes| (number, codes)));
        }
        Ok(reading)
    }
}

impl Reading {
    /// For each line, whether its row has topics and its cell in a column is blank. Someone who empties most of a long column
    /// does so to fill it in afresh, and says nothing of the rows that they have not come to.
    fn cleared_cells(&mut self, table: &CodeTable, column: &'static str, outcome: &Outcome) -> Vec<bool> {
        let mut cleared = Vec::new();
        let mut with_topics = 0;
        for (line, cell) in table.lines.iter().zip(table.cells(column)) {
            let has_topics = !outcome.topics_of(line.row).is_empty();
            with_topics += usize::from(has_topics);
            cleared.push(has_topics && table.has(column) && is_blank(cell));
        }
        let count = cleared.iter().filter(|&&is_cleared| is_cleared).count();
        if count >= BLOCK_LINES && 2 * count > with_topics {
            self.wiped.push(column);
            cleared.fill(false);
        }
        cleared
    }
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
