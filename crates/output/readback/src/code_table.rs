//! A table of codes, line by line.

use whyclust::{Frame, Named, Note, NoteKind, Row, TopicId, same_name};
use whyclust_corpus::{Source, Table};
use whyclust_export::{LLM, MODEL_LABELLED, NOISE_ID, NOISE_NAME, Revision, topic_column};
use whyclust_mask_table::{Key, Masking};
use whyclust_waves::holds_ids;

use crate::cells::{filled_table, our_column, revision_of, split_codes, stamps_of, without_zero_decimal};
use crate::error::{Error, Result, unusable};
use crate::history::History;
use crate::rows::RowFinder;
use crate::said::Said;

/// Codes in a column of this name are the user's own, whatever else the table has.
const CLAIMED: &str = "my_topic";
const CODE_COLUMNS: [&str; 3] = ["topic", "topic_name", "topics"];
/// What says no in a column of ones and zeros.
const UNTICKED: [&str; 4] = ["", "0", "false", "no"];

/// A line that says something of its row's topics.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Line {
    /// Its place in the table, from 0.
    pub index: usize,
    /// The row of the run that it stands for.
    pub row: Row,
}

/// A table with codes for some rows of a run.
pub(crate) struct CodeTable {
    pub source: String,
    pub table: Table,
    pub lines: Vec<Line>,
    /// The state of the run that it was written from, if it says.
    pub revision: Option<Revision>,
    /// Whether the user has said that each of its codes is theirs.
    pub is_claimed: bool,
}

pub(crate) fn is_blank(cell: &str) -> bool {
    ["", "[]"].contains(&cell.trim())
}

fn is_noise(code: &str) -> bool {
    code == NOISE_NAME || without_zero_decimal(code).parse() == Ok(NOISE_ID)
}

/// If a table has the column [`CLAIMED`], makes that its only column of codes.
fn claim(table: &mut Table) -> bool {
    let Some(claimed) = our_column(table, CLAIMED) else { return false };
    for name in CODE_COLUMNS {
        while let Some(column) = our_column(table, name) {
            table.columns[column].insert_str(0, "unclaimed ");
        }
    }
    table.columns[claimed] = CODE_COLUMNS[0].into();
    true
}

/// If the run masks, masks a table's texts and ids alike, so that the originals find their rows.
fn mask_as_run(table: &mut Table, history: &History) -> Result<()> {
    let Some(key) = history.results.record.mask_key.clone().map(Key) else { return Ok(()) };
    let input = &history.results.table;
    let is_text = |name: &&String| input.text_columns.contains(name) || name.eq_ignore_ascii_case("text");
    let texts: Vec<String> = table.columns.iter().filter(is_text).cloned().collect();
    if !texts.is_empty() {
        table.text_columns = texts;
    }
    let may_find_row = |name: &String| match input.column(name) {
        Ok(column) if !input.text_columns.contains(name) => holds_ids(input, column),
        _ => table.text_columns.contains(name) && !CODE_COLUMNS.contains(&name.as_str()),
    };
    let kept: Vec<String> = table.columns.iter().filter(|name| !may_find_row(name)).cloned().collect();
    table.text_columns.retain(|name| !input.columns.contains(name) || input.text_columns.contains(name));
    let masking = Masking { key: &key, kept: &kept, classes: &[], earlier: Some(input) };
    masking.apply(table, &mut history.results.analysis.features().masker, history.context)?;
    Ok(())
}

impl CodeTable {
    /// Reads a table, and finds its lines' rows in a run. A line of a text that has been replaced or erased since is passed over.
    pub fn read(source: &Source, history: &History) -> Result<Self> {
        let mut table = filled_table(source, "Documents", "row")?;
        let is_claimed = claim(&mut table);
        mask_as_run(&mut table, history)?;
        let record = &history.results.record;
        let revision =
            revision_of(&stamps_of(&table), source)?.map(|stamped| record.present_revision(stamped));
        let mut codes = Self { source: source.to_string(), table, lines: Vec::new(), revision, is_claimed };
        if ["mention", "start", "end"].iter().all(|name| codes.has(name)) {
            let problem =
                "lists mentions; correct documents.csv or the workbook's sheet Documents, or move a mention";
            return Err(codes.refusal(problem));
        }
        let finder = RowFinder::new(&history.results.table, &codes.table);
        let rewritten = history.rewritten_since(revision);
        let mut passed_over = 0;
        let columns: Vec<usize> =
            CODE_COLUMNS.iter().filter_map(|name| our_column(&codes.table, name)).collect();
        let tick_columns = codes.tick_columns(history.frame());
        let may_be_cleared = codes.is_copy() && codes.is_dated();
        let mut lines = Vec::new();
        for (index, line) in codes.table.rows.iter().enumerate() {
            let cells = || columns.iter().map(|&column| line.cells[column].trim());
            let is_answered = cells().any(|cell| !is_blank(cell) && !is_noise(cell))
                || tick_columns.iter().any(|&(_, column)| !is_blank(&line.cells[column]));
            if finder.number(&line.cells).is_ok_and(|row| row.is_some_and(|row| rewritten.contains(&row))) {
                passed_over += 1;
            } else if is_answered {
                let in_line = |problem| {
                    codes.refusal(format!(
                        "{problem} (in row {} of that table)",
                        codes.table.row_numbers[index]
                    ))
                };
                lines.push(Line { index, row: finder.row(&line.cells).map_err(in_line)? });
            } else if may_be_cleared && cells().all(is_blank) {
                lines.extend(finder.row(&line.cells).ok().map(|row| Line { index, row }));
            }
        }
        if passed_over > 0 {
            let text = format!(
                "Passed over {passed_over} of the lines of {source}, whose texts have been replaced or erased since."
            );
            history.context.note(Note::new(NoteKind::Choice, text));
        }
        codes.lines = lines;
        Ok(codes)
    }

    pub fn refusal(&self, problem: impl Into<String>) -> Error {
        unusable(&self.source, problem)
    }

    pub fn has(&self, column: &str) -> bool {
        our_column(&self.table, column).is_some()
    }

    /// Whether it is a copy of a table that whyclust wrote with its own topics, of which only the changed lines count.
    pub fn is_copy(&self) -> bool {
        !self.is_claimed && !self.is_from_model() && (self.revision.is_some() || self.has_our_output())
    }

    fn has_our_output(&self) -> bool {
        self.has("topic_name") || self.has("deciding_words")
    }

    /// Whether a language model has filled it in. One of the two columns that say so is enough.
    pub fn is_from_model(&self) -> bool {
        let has_marks = |column: &str| {
            let says_more =
                |cell: &str| !["", "true", "false"].iter().any(|word| cell.trim().eq_ignore_ascii_case(word));
            our_column(&self.table, column)
                .is_some_and(|column| self.table.rows.iter().any(|row| says_more(&row.cells[column])))
        };
        !self.is_claimed && !self.has_our_output() && (has_marks(MODEL_LABELLED) || has_marks(LLM))
    }

    /// Whether it shows which state of a run it was written from.
    pub fn is_dated(&self) -> bool {
        self.revision.is_some() || self.has("confidence")
    }

    /// Each line's cell in one of our columns; blank if the table lacks it.
    pub fn cells(&self, name: &str) -> Vec<&str> {
        let column = our_column(&self.table, name);
        self.lines
            .iter()
            .map(|line| column.map_or("", |column| self.table.rows[line.index].cells[column].trim()))
            .collect()
    }

    /// What each line says, with names read as those of a frame.
    pub fn said(&self, frame: &Frame) -> Vec<Said> {
        let is_copy = self.is_copy();
        let [topic, topic_name, topics] = CODE_COLUMNS.map(|name| {
            let mut lists = split_codes(&self.cells(name), |name| frame.named(name).is_some());
            for codes in &mut lists {
                codes.retain(|code| !is_noise(code));
            }
            lists
        });
        let by_name = |names: &[String]| names.iter().map(|name| code_of(frame, name, is_copy)).collect();
        // In our own tables the column `topic` holds ids, whatever the topics are called.
        let by_id = |name: &String| match name.parse() {
            Ok(id) if is_copy => Named::Id(id),
            _ => code_of(frame, name, is_copy),
        };
        let tick_columns = self.tick_columns(frame);
        let mut said = Vec::with_capacity(self.lines.len());
        for (number, line) in self.lines.iter().enumerate() {
            let cells = &self.table.rows[line.index].cells;
            let is_ticked = |column: usize| {
                let cell = without_zero_decimal(&cells[column]);
                !UNTICKED.iter().any(|word| cell.eq_ignore_ascii_case(word))
            };
            let has_ticks = is_copy || tick_columns.iter().any(|&(_, column)| !is_blank(&cells[column]));
            let ticks = tick_columns.iter().filter(|_| has_ticks);
            said.push(Said {
                topic: topic[number].iter().map(by_id).collect(),
                topic_name: by_name(&topic_name[number]),
                topics: by_name(&topics[number]),
                ticks: ticks.map(|&(id, column)| (id, is_ticked(column))).collect(),
            });
        }
        said
    }

    /// The column of ones and zeros of each topic that has one. In a person's table its name will do, and they count
    /// only if it has no other codes, beside which they may be whyclust's.
    pub fn tick_columns(&self, frame: &Frame) -> Vec<(TopicId, usize)> {
        let takes_names = !self.is_copy();
        let is_code = |cell: &str| !is_blank(cell) && !Named::from(cell.trim()).is_none(frame);
        let has_codes = |column: usize| self.table.rows.iter().any(|row| is_code(&row.cells[column]));
        if takes_names && CODE_COLUMNS.iter().filter_map(|name| our_column(&self.table, name)).any(has_codes)
        {
            return Vec::new();
        }
        let holds_ticks = |&column: &usize| {
            let is_tick = |cell: &str| {
                UNTICKED.iter().chain(&["1", "true", "yes", "x"]).any(|word| cell.eq_ignore_ascii_case(word))
            };
            self.table.rows.iter().all(|row| is_tick(without_zero_decimal(&row.cells[column])))
        };
        let mut columns = Vec::new();
        for topic in &frame.topics {
            let header = topic_column(topic.id, &topic.name);
            let ours = self.table.columns.iter().position(|name| *name == header);
            let named =
                self.table.columns.iter().position(|name| takes_names && same_name(name, &topic.name));
            columns.extend(ours.or(named.filter(holds_ticks)).map(|column| (topic.id, column)));
        }
        columns
    }
}

/// A name is a topic's, or else its id, or else new. Outside a copy of our table, another spelling of a topic's name is kept
/// for the topic to take.
pub(crate) fn code_of(frame: &Frame, name: &str, is_copy: bool) -> Named {
    let id = match frame.named(name) {
        Some(id) => Some(id).filter(|&id| is_copy || frame.topic(id).is_ok_and(|topic| topic.name == name)),
        None => name.parse().ok().filter(|&id| frame.position(id).is_some()),
    };
    id.map_or_else(|| name.into(), Named::Id)
}
