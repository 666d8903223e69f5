//! The statements as a file and as a sheet.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use whyclust::tally::{Filter, Mention};
use whyclust::{Quote, Row, StatementId, Tone, TopicId, short};
use whyclust_sheets::Sheet;

use crate::json::write_pretty;
use crate::results::Results;

/// An entry of `statements.json`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StatementEntry {
    /// Its id.
    pub id: StatementId,
    /// Its topic.
    pub topic: TopicId,
    /// A clause of the texts.
    pub text: String,
    /// The tone of every clause that makes it, where tones are known.
    pub tone: Option<Tone>,
    /// The rows that make it.
    pub texts: usize,
    /// The weighted share of the respondents with a text who make it.
    pub share: f64,
    /// The first row that has these very words.
    pub row: Row,
}

/// `statements.json`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StatementFile {
    /// The one in most texts first.
    pub statements: Vec<StatementEntry>,
}

impl Results {
    /// The statements, the one in most texts first.
    pub fn statements(&self) -> Vec<StatementEntry> {
        let everyone = self.analysis.tally().total(&Filter::default());
        let mut entries = Vec::new();
        for count in self.analysis.statements() {
            let quote = &count.statement.quote;
            entries.push(StatementEntry {
                id: count.statement.id,
                topic: count.statement.topic,
                text: quote.text.clone(),
                tone: quote.tone,
                texts: count.texts,
                share: short(count.respondents.share_of(&everyone)),
                row: quote.row,
            });
        }
        entries
    }

    /// Every clause that makes a statement, row by row.
    pub fn clauses_that_say(&self, id: StatementId) -> Vec<Quote> {
        let mut clauses = Vec::new();
        for Mention { row, span, tone, .. } in
            self.analysis.mentions().filter(|mention| mention.statement == Some(id))
        {
            let text = self.written(row).chars().take(span.end).skip(span.start).collect();
            clauses.push(Quote { row, start: span.start, end: span.end, text, tone: tone.map(Tone::of) });
        }
        clauses
    }

    /// Writes `statements.json`.
    pub fn write_statements(&self, file: &mut dyn Write) -> io::Result<()> {
        write_pretty(file, &StatementFile { statements: self.statements() })
    }

    /// A line for each statement, topic by topic.
    pub fn statements_sheet(&self) -> Sheet<'_> {
        let mut entries = self.statements();
        entries.sort_by_key(|entry| entry.topic);
        let line = |entry: StatementEntry| {
            let name = self.analysis.outcome().topic(entry.topic).map_or("", |topic| &topic.name);
            vec![
                entry.topic.0.into(),
                name.into(),
                entry.text.into(),
                entry.tone.map_or("", Tone::name).into(),
                entry.texts.into(),
                Some(entry.share).into(),
                entry.id.0.into(),
            ]
        };
        let header = ["topic", "topic_name", "statement", "tone", "texts", "share", "id"];
        Sheet::new("Statements", header, entries.into_iter().map(line))
    }
}
