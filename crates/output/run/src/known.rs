//! A file of topics that the user already knows.

use std::path::Path;

use serde::Deserialize;
use whyclust::KnownTopic;
use whyclust_corpus::Source;

use crate::codes::{filled_table, whole};
use crate::error::{Error, Result};

#[derive(Deserialize)]
#[serde(untagged)]
enum Listed {
    Bare(Vec<Entry>),
    Wrapped { topics: Vec<Entry> },
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Entry {
    Name(String),
    Full {
        name: String,
        #[serde(default, alias = "keywords")]
        words: Vec<String>,
        #[serde(default)]
        examples: Vec<String>,
    },
}

fn split(list: &str, separators: &[char]) -> Vec<String> {
    serde_json::from_str(list).unwrap_or_else(|_| {
        list.split(separators).map(str::trim).filter(|item| !item.is_empty()).map(String::from).collect()
    })
}

/// Reads known topics. Entries with the same name are one topic.
///
/// - `.json`: a list of names, or of objects with `name` and optional lists `words` and `examples`.
/// - `.txt`: a topic a line, as `name` or `name: word, word`.
/// - Any table: a column `name`, and optional columns `words`, `example` or `examples`, `description`, `theme` and `general`.
pub fn read_known_topics(path: &Path) -> Result<Vec<KnownTopic>> {
    let invalid = |problem| Error::KnownTopics(path.display().to_string(), problem);
    let entries: Vec<KnownTopic> = match path.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "json" => {
            let listed = serde_json::from_str(&whyclust_corpus::read_lines(path)?.join("\n"));
            let (Listed::Bare(entries) | Listed::Wrapped { topics: entries }) = listed.map_err(|_| {
                invalid(r#"is not a list of topics like [{"name": "Refunds", "words": ["refund"], "examples": []}]"#)
            })?;
            let topic = |entry| match entry {
                Entry::Name(name) => KnownTopic { name, ..KnownTopic::default() },
                Entry::Full { name, words, examples } => {
                    KnownTopic { name, words, examples, ..KnownTopic::default() }
                }
            };
            entries.into_iter().map(topic).collect()
        }
        Some(ending) if ending != "txt" => {
            from_table(&Source::Path(path.into()))?.into_iter().map(|(_, topic)| topic).collect()
        }
        _ => {
            let topic = |line: &String| {
                let (name, words) = line.split_once(':').unwrap_or((line, ""));
                KnownTopic { name: name.into(), words: split(words, &[',', ';']), ..KnownTopic::default() }
            };
            whyclust_corpus::read_lines(path)?
                .iter()
                .filter(|line| !line.trim().is_empty())
                .map(topic)
                .collect()
        }
    };
    if entries.is_empty() {
        return Err(invalid("lists no topic; add one, or fit without it"));
    }
    merge_known_topics(entries, &path.display().to_string())
}

/// Trims the names of known topics, and makes one of those with the same name. `source` says where they are from.
pub fn merge_known_topics(entries: Vec<KnownTopic>, source: &str) -> Result<Vec<KnownTopic>> {
    let mut topics: Vec<KnownTopic> = Vec::new();
    for entry in entries {
        let name = entry.name.trim();
        match topics.iter_mut().find(|topic| topic.name == name) {
            _ if name.is_empty() => {
                return Err(Error::KnownTopics(source.into(), "has a topic with no name; give each one"));
            }
            Some(topic) => {
                topic.words.extend(entry.words);
                topic.examples.extend(entry.examples);
            }
            None => topics.push(KnownTopic { name: name.into(), ..entry }),
        }
    }
    Ok(topics)
}

/// The lines of a table of topics, each with its id if it has one.
pub(crate) fn from_table(source: &Source) -> Result<Vec<(Option<usize>, KnownTopic)>> {
    // A run's own workbook lists its topics on a sheet that is not its largest.
    let table = filled_table(source, "Topics")?;
    let name = table.column("name")?;
    let cells = |cells: &[String], names: &[&str]| {
        Vec::from_iter(
            names
                .iter()
                .filter_map(|name| table.column(name).ok())
                .map(|column| cells[column].trim().to_owned()),
        )
    };
    // A spreadsheet keeps a cell from being a formula by an apostrophe.
    let plain = |cell: &str| {
        cell.strip_prefix('\'')
            .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
            .unwrap_or(cell)
            .to_owned()
    };
    let line = |row: &whyclust_corpus::Row| {
        let list = |names: &[&str], separators: &[char]| {
            cells(&row.cells, names).iter().flat_map(|cell| split(&plain(cell), separators)).collect()
        };
        let one = |name: &str| plain(&cells(&row.cells, &[name]).concat());
        let topic = KnownTopic {
            name: plain(row.cells[name].trim()),
            words: list(&["words", "keywords"], &[',', ';', '\n']),
            examples: list(&["example", "examples"], &['|', '\n']),
            description: one("description"),
            theme: one("theme"),
            general: ["yes", "true", "1", "x"].contains(&&*one("general").to_lowercase()),
        };
        (["id", "topic"].into_iter().find_map(|name| whole(&one(name)).parse().ok()), topic)
    };
    Ok(table
        .rows
        .iter()
        .filter(|row| row.cells.iter().any(|cell| !cell.trim().is_empty()))
        .map(line)
        .collect())
}
