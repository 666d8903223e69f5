//! Codes that a person has typed into a table.

use std::collections::{BTreeSet, HashMap};

use whyclust::{Code, Frame};
use whyclust_corpus::{Options, Source, Table};

use crate::error::{Error, Result};
use crate::results::Results;
use crate::tables::{NOISE_NAME, topic_column};

/// More different codes than this are comments, not a frame.
const MOST_CODES: usize = 500;

/// The codes in each cell. They are a JSON list, or parted by `;`, `|` or line breaks. Commas part them too where every part
/// is a cell of its own somewhere, or a name that `is_known`.
pub(crate) fn split_codes(cells: &[&str], is_known: impl Fn(&str) -> bool) -> Vec<Vec<String>> {
    let tidy = |code: &str| Some(code.trim().trim_start_matches('\'').to_owned()).filter(|code| !code.is_empty());
    let parts = |cell: &str| -> Vec<String> {
        match serde_json::from_str::<Vec<serde_json::Value>>(cell) {
            Ok(list) => list.iter().filter_map(|code| code.as_str().map_or_else(|| tidy(&code.to_string()), tidy)).collect(),
            _ if is_known(cell) => Vec::from_iter(tidy(cell)),
            _ => cell.split([';', '|', '\n']).filter_map(tidy).collect(),
        }
    };
    let lists: Vec<Vec<String>> = cells.iter().map(|cell| parts(cell)).collect();
    let alone: BTreeSet<String> = lists.iter().flatten().map(|code| code.to_lowercase()).collect();
    let by_commas = |code: String| {
        let parts: Vec<String> = code.split(',').filter_map(tidy).collect();
        let stands = |part: &&String| is_known(part) || alone.contains(&part.to_lowercase());
        if !is_known(&code) && 2 * parts.iter().filter(stands).count() >= parts.len() { parts } else { vec![code] }
    };
    lists.iter().map(|codes| codes.iter().cloned().flat_map(by_commas).collect()).collect()
}

pub(crate) fn check_count<'a>(names: impl Iterator<Item = &'a String>) -> Result<()> {
    let count = BTreeSet::from_iter(names.map(|name| name.to_lowercase())).len();
    if count > MOST_CODES { Err(Error::TooManyCodes { count, most: MOST_CODES }) } else { Ok(()) }
}

/// A table that a person has filled in, from the sheet of this name if it has one.
pub(crate) fn filled_table(source: &Source, sheet: &str) -> Result<Table> {
    let read = |sheet: Option<&str>| whyclust_corpus::preview(source, &Options { sheet: sheet.map(Into::into), ..Options::default() }, usize::MAX);
    Ok(read(Some(sheet)).or_else(|_| read(None))?.table)
}

/// A text as it is recognised after a spreadsheet has had it.
fn gist(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

/// One of our columns, which has a prefix if the input had its name.
fn ours(table: &Table, name: &str) -> Option<usize> {
    let is_it = |column: &&String| column.to_lowercase().trim_start_matches("whyclust_") == name;
    table.columns.iter().filter(is_it).max_by_key(|column| column.len()).and_then(|found| table.columns.iter().position(|column| column == found))
}

/// A name is a topic's, or else its id, or else new.
fn code(frame: &Frame, name: String) -> Code {
    frame.named(&name).map_or_else(|| name.parse().ok().filter(|&id| frame.topic(id).is_ok()), Some).map_or(Code::Name(name), Code::Topic)
}

impl Results {
    /// The rows that a table gives codes: the filled-in lines of a table of questions, or the changed lines of a copy of
    /// `documents.csv` or of the workbook.
    pub(crate) fn codes(&self, source: &Source) -> Result<Vec<(usize, Vec<Code>)>> {
        let (table, frame) = (filled_table(source, "Documents")?, &self.analysis.model().frame);
        let unusable = |problem: &str| Error::Codes(source.to_string(), problem.into());
        let lists = ["topic", "topic_name", "topics"].map(|name| {
            let cells: Vec<&str> = ours(&table, name).iter().flat_map(|&column| table.rows.iter().map(move |row| row.cells[column].trim())).collect();
            let is_real = |name: &String| name != NOISE_NAME && name != "-1";
            Vec::from_iter(split_codes(&cells, |name| frame.named(name).is_some()).into_iter().map(|names| Vec::from_iter(names.into_iter().filter(is_real))))
        });
        let (confidence, finder) = (ours(&table, "confidence"), Finder::new(self, &table));
        let ticks: Vec<(usize, usize)> = frame.topics().iter().filter_map(|topic| Some((topic.id, table.columns.iter().position(|name| *name == topic_column(topic.id, &topic.name))?))).collect();
        let mut coded = Vec::new();
        for (line, cells) in table.rows.iter().map(|row| &row.cells).enumerate() {
            let [ids, names, all] = [0, 1, 2].map(|column| lists[column].get(line).cloned().unwrap_or_default());
            // In our own tables the column `topic` holds ids, whatever the topics are called.
            let by_id = |name: String| name.parse().ok().filter(|_| confidence.is_some()).map_or_else(|| code(frame, name), Code::Topic);
            let [names, all] = [names, all].map(|names| Vec::from_iter(names.into_iter().map(|name| code(frame, name))));
            let said = Said { main: [ids.into_iter().map(by_id).collect(), names], all, ticks: ticks.iter().map(|&(id, column)| (id, !["", "0"].contains(&cells[column].trim()))).collect() };
            if said.main.iter().chain([&said.all]).all(Vec::is_empty) {
                continue;
            }
            let row = finder.row(cells).ok_or_else(|| unusable(&format!("has a text that is not in this run, in its row {line}; give the run that it is from")))?;
            let codes = match confidence {
                None => said.main.into_iter().chain([said.all]).find(|codes| !codes.is_empty()).unwrap_or_default(),
                Some(column) => {
                    let document = self.analysis.document(row);
                    let is_fresh = cells[column].replace(',', ".").parse::<f64>().ok().zip(document.confidence).is_none_or(|(then, now)| (then - now).abs() < 2e-3);
                    said.changes(is_fresh.then(|| document.topics.into_iter().map(Code::Topic).collect()))
                }
            };
            coded.extend((!codes.is_empty()).then_some((row, codes)));
        }
        let new = || coded.iter().flat_map(|(_, codes)| codes).filter_map(|code| if let Code::Name(name) = code { Some(name) } else { None });
        check_count(new())?;
        // A lone number is a slip for an id, unless the frame's names are numbers.
        let is_number = |name: &&String| name.parse::<usize>().is_ok();
        if let Some(id) = new().find(is_number).filter(|_| !frame.topics().iter().any(|topic| is_number(&&topic.name))) {
            frame.find(id)?;
        }
        match confidence {
            Some(_) if coded.is_empty() => Err(unusable("has no row whose topic was changed; correct topic, topic_name or topics in some")),
            None if coded.is_empty() => Err(unusable("has no codes; fill in its column topic")),
            _ => Ok(coded),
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
    /// The row's codes if the line differs from the topics that it has `now`; none otherwise. Where the run has changed since
    /// the table was written, only cells that contradict each other show a correction.
    fn changes(self, now: Option<Vec<Code>>) -> Vec<Code> {
        let Some(before) = now.or_else(|| Some(self.all.clone()).filter(|all| !all.is_empty())) else { return Vec::new() };
        let mut codes = if self.all.is_empty() { before.clone() } else { self.all };
        if let Some(main) = self.main.into_iter().find(|main| !main.is_empty() && main.first() != before.first() || main.len() > 1) {
            codes.retain(|code| Some(code) != before.first() && !main.contains(code));
            codes.splice(0..0, main);
        }
        for (code, ticked) in self.ticks.into_iter().map(|(id, ticked)| (Code::Topic(id), ticked)).filter(|(code, ticked)| before.contains(code) != *ticked) {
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
        let named = |names: &[String]| names.iter().map(|name| table.columns.iter().position(|column| column == name)).collect::<Option<Vec<usize>>>();
        let asked = || Vec::from_iter(ours(table, "text").or_else(|| table.text_columns.first().and_then(|name| table.column(name).ok())).filter(|&text| Some(text) != ours(table, "topic")));
        Self { results, number: ours(table, "row"), texts: named(&results.table.text_columns).unwrap_or_else(asked), rows: Default::default() }
    }

    fn row(&self, cells: &[String]) -> Option<usize> {
        let (all, text) = (&self.results.table.rows, self.texts.iter().map(|&column| gist(&cells[column])).collect::<String>());
        // A spreadsheet may have cut a long text short.
        let is_it = |row: &usize| all.get(*row).and_then(|row| row.text.as_ref().ok()).is_some_and(|own| gist(own).starts_with(&text));
        let by_text = || self.rows.get_or_init(|| all.iter().enumerate().rev().filter_map(|(row, own)| Some((gist(own.text.as_ref().ok()?), row))).collect());
        let numbered = self.number.and_then(|column| cells[column].trim().parse::<usize>().ok()).filter(is_it);
        numbered.or_else(|| by_text().get(&text).copied().filter(|_| !text.is_empty()))
    }
}
