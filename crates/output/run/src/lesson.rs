//! The lesson in a table: the filled-in lines of a table of questions, or the changed lines of a copy of `documents.csv` or
//! of the workbook.

use std::collections::HashMap;
use std::sync::Arc;

use whyclust::{Code, Edit, Frame};
use whyclust_corpus::{Source, Table};

use crate::codes::{check_count, filled_table, split_codes, whole};
use crate::error::{Error, Result};
use crate::results::Results;
use crate::tables::{NOISE_NAME, topic_column};

/// A text as it is recognised after a spreadsheet has had it.
fn gist(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

/// One of our columns, which has a prefix if the input had its name.
fn ours(table: &Table, name: &str) -> Option<usize> {
    let is_it = |column: &&String| column.to_lowercase().trim_start_matches("whyclust_") == name;
    table
        .columns
        .iter()
        .filter(is_it)
        .max_by_key(|column| column.len())
        .and_then(|found| table.columns.iter().position(|column| column == found))
}

/// A name is a topic's, or else its id, or else new. Outside a copy of our table, another spelling is kept for the topic to take.
fn code(frame: &Frame, name: String, is_copy: bool) -> Code {
    match frame.named(&name) {
        Some(id) if is_copy || frame.topic(id).is_ok_and(|topic| topic.name == name) => Code::Topic(id),
        Some(_) => Code::Name(name),
        None => name.parse().ok().filter(|&id| frame.topic(id).is_ok()).map_or(Code::Name(name), Code::Topic),
    }
}

/// Whether a cell shows another confidence than this, however it was rounded.
fn has_drifted(cell: &str, now: Option<f64>) -> bool {
    let cell = cell.trim().replace(',', ".");
    let decimals = cell.split_once('.').map_or(2, |(_, decimals)| decimals.len().clamp(2, 4));
    cell.parse::<f64>()
        .ok()
        .zip(now)
        .is_some_and(|(then, now)| (then - now).abs() > 0.1f64.powi(decimals as i32))
}

/// A table with codes.
#[derive(Debug, Clone)]
pub(crate) struct Codes {
    source: String,
    table: Table,
}

/// What a table comes to against one state of a run.
pub(crate) struct Lesson {
    rows: Vec<(usize, Vec<Code>)>,
    /// Whether the table is a copy of ours, of which only the changed lines count.
    is_copy: bool,
    /// Its lines that say anything.
    lines: usize,
    /// Those whose confidence is not their row's, if it has that column.
    drifted: Option<usize>,
}

impl Codes {
    pub fn read(source: &Source) -> Result<Self> {
        let codes = Self { source: source.to_string(), table: filled_table(source, "Documents")? };
        if ["mention", "start", "end"].iter().all(|name| ours(&codes.table, name).is_some()) {
            return Err(codes.unusable(
                "lists mentions; correct documents.csv or the workbook's sheet Documents, or move a mention",
            ));
        }
        Ok(codes)
    }

    fn unusable(&self, problem: &str) -> Error {
        Error::Codes(self.source.clone(), problem.into())
    }

    /// The rows that it gives codes.
    pub fn against(&self, results: &Results) -> Result<Lesson> {
        let (table, frame) = (&self.table, &results.analysis.model().frame);
        let lists = ["topic", "topic_name", "topics"].map(|name| {
            let cells: Vec<&str> = ours(table, name)
                .iter()
                .flat_map(|&column| table.rows.iter().map(move |row| row.cells[column].trim()))
                .collect();
            let is_real = |name: &String| name != NOISE_NAME && name != "-1";
            Vec::from_iter(
                split_codes(&cells, |name| frame.named(name).is_some())
                    .into_iter()
                    .map(|names| Vec::from_iter(names.into_iter().filter(is_real))),
            )
        });
        let is_copy = ours(table, "topic_name").is_some() || ours(table, "deciding_words").is_some();
        let (confidence, finder) =
            (ours(table, "confidence").filter(|_| is_copy), Finder::new(results, table));
        let ticks: Vec<(usize, usize)> = frame
            .topics()
            .iter()
            .filter_map(|topic| {
                Some((
                    topic.id,
                    table.columns.iter().position(|name| *name == topic_column(topic.id, &topic.name))?,
                ))
            })
            .collect();
        let listed = ours(table, "topics");
        let mut lesson = Lesson { rows: Vec::new(), is_copy, lines: 0, drifted: confidence.map(|_| 0) };
        for (line, cells) in table.rows.iter().map(|row| &row.cells).enumerate() {
            let [ids, names, all] =
                [0, 1, 2].map(|column| lists[column].get(line).cloned().unwrap_or_default());
            // In our own tables the column `topic` holds ids, whatever the topics are called.
            let by_id = |name: String| {
                name.parse().ok().filter(|_| is_copy).map_or_else(|| code(frame, name, is_copy), Code::Topic)
            };
            let [names, all] = [names, all]
                .map(|names| Vec::from_iter(names.into_iter().map(|name| code(frame, name, is_copy))));
            let mut said = Said {
                main: [ids.into_iter().map(by_id).collect(), names],
                all,
                ticks: ticks
                    .iter()
                    .map(|&(id, column)| (id, !["", "0"].contains(&whole(&cells[column]))))
                    .collect(),
            };
            if said.main.iter().chain([&said.all]).all(Vec::is_empty) {
                continue;
            }
            let row = finder.row(cells).ok_or_else(|| {
                self.unusable(&format!(
                    "has a text that is not in this run, in its row {line}; give the run that it is from"
                ))
            })?;
            let codes = if is_copy {
                let document = results.analysis.document(row);
                let drifted =
                    confidence.is_some_and(|column| has_drifted(&cells[column], document.confidence));
                lesson.drifted = lesson.drifted.map(|count| count + usize::from(drifted));
                // A name may hold the semicolon that parts the names.
                let names = Vec::from_iter(
                    document.topics.iter().filter_map(|&id| Some(&*frame.topic(id).ok()?.name)),
                )
                .join("; ");
                if listed.is_some_and(|column| cells[column].trim_start_matches('\'') == names) {
                    said.all = document.topics.iter().copied().map(Code::Topic).collect();
                }
                said.changes((!drifted).then(|| document.topics.into_iter().map(Code::Topic).collect()))
            } else {
                said.main.into_iter().chain([said.all]).find(|codes| !codes.is_empty()).unwrap_or_default()
            };
            lesson.lines += 1;
            lesson.rows.extend((!codes.is_empty()).then_some((row, codes)));
        }
        Ok(lesson)
    }
}

impl Lesson {
    fn new_names(&self) -> impl Iterator<Item = &String> {
        self.rows
            .iter()
            .flat_map(|(_, codes)| codes)
            .filter_map(|code| if let Code::Name(name) = code { Some(name) } else { None })
    }

    /// Whether the table could fit one of these frames better.
    pub fn may_be_from(&self, frames: &[Arc<Frame>]) -> bool {
        let is_old = |name: &String| frames.iter().any(|frame| frame.named(name).is_some());
        self.is_copy && !frames.is_empty() && (self.drifted != Some(0) || self.new_names().any(is_old))
    }

    pub fn keep_better(&mut self, other: Self) {
        if (other.drifted, other.rows.len()) < (self.drifted, self.rows.len()) {
            *self = other;
        }
    }

    /// The edit of the run's present frame.
    pub fn into_edit(mut self, codes: &Codes, frame: &Frame) -> Result<Edit> {
        if self.drifted.is_some_and(|drifted| 2 * drifted > self.lines) {
            return Err(codes.unusable(
                "is from another fit, so its topics are not this run's; correct the run's own documents.csv",
            ));
        }
        check_count(self.new_names())?;
        // A lone number is a slip for an id, unless the frame's names are numbers.
        let is_number = |name: &&String| name.parse::<usize>().is_ok();
        if let Some(id) = self
            .new_names()
            .find(is_number)
            .filter(|_| !frame.topics().iter().any(|topic| is_number(&&topic.name)))
        {
            frame.find(id)?;
        }
        // A row's further topics may have been merged or dropped since.
        for (_, codes) in &mut self.rows {
            let further = codes.split_off(1);
            codes.extend(
                further
                    .into_iter()
                    .filter(|code| !matches!(code, Code::Topic(id) if frame.topic(*id).is_err())),
            );
        }
        match self.is_copy {
            _ if !self.rows.is_empty() => Ok(Edit::Learn { rows: self.rows }),
            true => Err(codes
                .unusable("has no row whose topic was changed; correct topic, topic_name or topics in some")),
            false => Err(codes.unusable("has no codes; fill in its column topic")),
        }
    }
}

/// What one line of a table says of its row's topics.
struct Said {
    /// The main topic, by id and by name.
    main: [Vec<Code>; 2],
    all: Vec<Code>,
    /// For each topic that has a column, whether it is ticked.
    ticks: Vec<(usize, bool)>,
}

impl Said {
    /// The row's codes if the line differs from the topics that it has `now`; none otherwise. Where the row has changed since
    /// the table was written, only cells that contradict each other show a correction.
    fn changes(self, now: Option<Vec<Code>>) -> Vec<Code> {
        let Some(before) = now.or_else(|| Some(self.all.clone()).filter(|all| !all.is_empty())) else {
            return Vec::new();
        };
        let mut codes = if self.all.is_empty() { before.clone() } else { self.all };
        if let Some(main) = self
            .main
            .into_iter()
            .find(|main| !main.is_empty() && main.first() != before.first() || main.len() > 1)
        {
            codes.retain(|code| Some(code) != before.first() && !main.contains(code));
            codes.splice(0..0, main);
        }
        for (code, ticked) in self
            .ticks
            .into_iter()
            .map(|(id, ticked)| (Code::Topic(id), ticked))
            .filter(|(code, ticked)| before.contains(code) != *ticked)
        {
            codes.retain(|other| *other != code);
            codes.extend(ticked.then_some(code));
        }
        if codes == before { Vec::new() } else { codes }
    }
}

/// Finds the row of the run that a line of a table stands for.
struct Finder<'a> {
    results: &'a Results,
    number: Option<usize>,
    texts: Vec<usize>,
    rows: std::cell::OnceCell<HashMap<String, usize>>,
}

impl<'a> Finder<'a> {
    fn new(results: &'a Results, table: &Table) -> Self {
        let named = |names: &[String]| {
            names
                .iter()
                .map(|name| table.columns.iter().position(|column| column == name))
                .collect::<Option<Vec<usize>>>()
        };
        let asked = || {
            Vec::from_iter(
                ours(table, "text")
                    .or_else(|| table.text_columns.first().and_then(|name| table.column(name).ok()))
                    .filter(|&text| Some(text) != ours(table, "topic")),
            )
        };
        Self {
            results,
            number: ours(table, "row"),
            texts: named(&results.table.text_columns).unwrap_or_else(asked),
            rows: Default::default(),
        }
    }

    fn row(&self, cells: &[String]) -> Option<usize> {
        let (all, text) = (
            &self.results.table.rows,
            self.texts.iter().map(|&column| gist(&cells[column])).collect::<String>(),
        );
        // A spreadsheet may have cut a long text short.
        let is_it = |row: &usize| {
            all.get(*row)
                .and_then(|row| row.text.as_ref().ok())
                .is_some_and(|own| gist(own).starts_with(&text))
        };
        let by_text = || {
            self.rows.get_or_init(|| {
                all.iter()
                    .enumerate()
                    .rev()
                    .filter_map(|(row, own)| Some((gist(own.text.as_ref().ok()?), row)))
                    .collect()
            })
        };
        let numbered =
            self.number.and_then(|column| whole(&cells[column]).parse::<usize>().ok()).filter(is_it);
        numbered.or_else(|| by_text().get(&text).copied().filter(|_| !text.is_empty()))
    }
}
