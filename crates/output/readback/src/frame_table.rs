//! A table of topics, line by line.

use whyclust::{Author, Authors, KnownTopic, NOT_CODED, TopicId, same_name};
use whyclust_corpus::{Source, Table};
use whyclust_export::Stamp;

use crate::cells::{filled_table, stamps_of, without_zero_decimal};
use crate::error::Result;

/// A line of a table of topics.
#[derive(Debug, Clone)]
pub(crate) struct TopicLine {
    /// The id in it.
    pub id: Option<TopicId>,
    /// The number of texts in it.
    pub texts: Option<usize>,
    /// What it says.
    pub topic: KnownTopic,
}

impl TopicLine {
    /// The ids in those of some lines that have its name, and so are merged with it.
    pub fn ids_of_name(&self, lines: &[Self]) -> impl Iterator<Item = TopicId> {
        lines
            .iter()
            .filter(|other| same_name(&other.topic.name, &self.topic.name))
            .filter_map(|other| other.id)
    }
}

/// A table of topics: an export, the workbook's sheet, or a person's own.
pub(crate) struct FrameTable {
    pub lines: Vec<TopicLine>,
    pub stamps: Vec<Stamp>,
    /// A column that is missing changes nothing, unlike one that is blank.
    pub has_description: bool,
    pub has_theme: bool,
    pub has_general: bool,
    pub has_must: bool,
}

/// The items of a cell or a line: a JSON list, or parted by one of `separators`.
pub(crate) fn split_list(list: &str, separators: &[char]) -> Vec<String> {
    let parted =
        || list.split(separators).map(str::trim).filter(|item| !item.is_empty()).map(String::from).collect();
    serde_json::from_str(list).unwrap_or_else(|_| parted())
}

/// A line's cells, by the names of their columns.
struct Cells<'a> {
    table: &'a Table,
    cells: &'a [String],
}

impl Cells<'_> {
    /// A cell, which is empty if there is no such column.
    fn get(&self, column: &str) -> &str {
        self.table.column(column).map_or("", |column| self.cells[column].trim())
    }

    fn list(&self, columns: [&str; 2], separators: &[char]) -> Vec<String> {
        columns.into_iter().flat_map(|column| split_list(self.get(column), separators)).collect()
    }

    /// The numbers in the first of two columns that has any, with `;` between them.
    fn numbers(&self, columns: [&str; 2]) -> impl Iterator<Item = usize> {
        let in_column = |column: &str| {
            let numbers =
                self.get(column).split(';').map(|number| without_zero_decimal(number.trim()).parse().ok());
            numbers.collect::<Option<Vec<usize>>>()
        };
        columns.into_iter().find_map(in_column).into_iter().flatten()
    }
}

impl FrameTable {
    pub fn read(source: &Source) -> Result<Self> {
        // A run's own workbook lists its topics on a sheet that is not its largest.
        let table = filled_table(source, "Topics", "name")?;
        table.column("name")?;
        let stamps = stamps_of(&table);
        let author_of =
            |words: &str| stamps.iter().find_map(|stamp| stamp.generator_of(words)).unwrap_or(Author::User);
        let mut lines = Vec::new();
        for row in table.rows.iter().filter(|row| row.cells.iter().any(|cell| !cell.trim().is_empty())) {
            let cells = Cells { table: &table, cells: &row.cells };
            let [name, description, theme] = ["name", "description", "theme"].map(|column| cells.get(column));
            let mut ids = cells.numbers(["id", "topic"]).map(TopicId);
            let id = ids.next();
            // The workbook lists that below the topics.
            if id.is_none() && same_name(name, NOT_CODED) {
                continue;
            }
            let topic = KnownTopic {
                name: name.into(),
                words: cells.list(["words", "keywords"], &[',', ';', '\n']),
                examples: cells.list(["example", "examples"], &['|', '\n']),
                must: split_list(cells.get("must"), &[',', ';', '\n']),
                description: description.into(),
                theme: theme.into(),
                general: ["yes", "true", "1", "x"].contains(&&*cells.get("general").to_lowercase()),
                authors: Authors {
                    name: author_of(name),
                    description: author_of(description),
                    theme: author_of(theme),
                },
            };
            // A line with several ids stands for so many lines with one name.
            let bare = KnownTopic { words: Vec::new(), examples: Vec::new(), ..topic.clone() };
            lines.push(TopicLine { id, texts: cells.numbers(["texts", "mentioned"]).next(), topic });
            lines.extend(ids.map(|id| TopicLine { id: Some(id), texts: None, topic: bare.clone() }));
        }
        let has = |column: &str| table.column(column).is_ok();
        Ok(Self {
            lines,
            has_description: has("description"),
            has_theme: has("theme"),
            has_general: has("general"),
            has_must: has("must"),
            stamps,
        })
    }
}
