//! Rows and mentions as tables.

use whyclust::{Document, Mention, Model, Tone};
use whyclust_corpus::Table;

use crate::results::Results;
use crate::sheet::{Sheet, Value};

/// How many deciding words a table lists.
pub const DECIDING_WORDS: usize = 5;
/// BERTopic's number for an outlier.
pub(crate) const NOISE_ID: f64 = -1.0;
pub(crate) const NOISE_NAME: &str = "(outliers)";

/// The name of a topic's column of ones and zeros.
pub(crate) fn topic_column(id: usize, name: &str) -> String {
    format!("{id}: {name}")
}

/// A document without the words and mentions that [`documents_sheet`] does not need.
pub fn for_table(mut document: Document) -> Document {
    let deciding = Vec::from_iter(document.deciding_words(DECIDING_WORDS).into_iter().map(String::from));
    document.words.retain(|word| deciding.contains(&word.text));
    document.words.shrink_to_fit();
    Document { mentions: Vec::new(), text: document.text.as_ref().map(|_| String::new()), ..document }
}

/// The input's rows with their topics. With `ticks`, each topic of a run of clauses gets a column of ones and zeros.
pub fn documents_sheet<'a>(
    table: &'a Table,
    model: &'a Model,
    documents: impl Iterator<Item = Document> + 'a,
    ticks: bool,
) -> Sheet<'a> {
    let (frame, mut header) = (&model.frame, table.columns.clone());
    let ticked = if ticks && model.reading.cutter.clauses { frame.topics() } else { &[] };
    let added = ["topic", "topic_name", "confidence", "outlier", "deciding_words", "topics"]
        .into_iter()
        .chain(model.reading.tone.iter().map(|_| "tone"))
        .chain(["row"]);
    // One of ours gets a prefix if the input has its name.
    for mut name in
        added.map(String::from).chain(ticked.iter().map(|topic| topic_column(topic.id, &topic.name)))
    {
        while header.iter().any(|column| column.eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "whyclust_");
        }
        header.push(name);
    }
    let name = |id: usize| frame.topic(id).map_or("", |topic| &topic.name);
    let line = move |document: Document| {
        let (topic, main) = match document.topic {
            Some(topic) => (Some(topic as f64), name(topic)),
            None if document.outlier => (Some(NOISE_ID), NOISE_NAME),
            None => (None, ""),
        };
        let (row, outlier) = (document.row, if document.outlier { "true" } else { "false" });
        let (words, all) = (
            document.deciding_words(DECIDING_WORDS).join(", "),
            Vec::from_iter(document.topics.iter().map(|&id| name(id))).join("; "),
        );
        (table.rows[row]
            .cells
            .iter()
            .enumerate()
            .map(|(column, cell)| Value::Input(cell, table.value(row, column))))
        .chain([
            topic.into(),
            main.into(),
            document.confidence.into(),
            outlier.into(),
            words.into(),
            all.into(),
        ])
        .chain(model.reading.tone.iter().map(|_| document.tone.into()))
        .chain([row.into()])
        .chain(ticked.iter().map(|topic| {
            document.text.as_ref().map(|_| f64::from(document.topics.contains(&topic.id))).into()
        }))
        .collect()
    };
    Sheet::new("Documents", header, documents.map(line))
}

/// The strongest words of a mention that speak for its topic.
pub fn deciding_words(mention: &Mention) -> Vec<String> {
    Document { words: mention.words.clone(), ..Document::default() }
        .deciding_words(DECIDING_WORDS)
        .into_iter()
        .map(Into::into)
        .collect()
}

impl Results {
    /// Whether the run's documents list their mentions.
    pub fn has_mentions(&self) -> bool {
        let reading = &self.analysis.model().reading;
        reading.cutter.clauses || reading.tone.is_some()
    }

    /// The rows with their topics.
    pub fn documents_sheet(&self, ticks: bool) -> Sheet<'_> {
        documents_sheet(&self.table, self.analysis.model(), self.documents(), ticks)
    }

    /// A line for each mention.
    pub fn mentions_sheet(&self) -> Sheet<'_> {
        let header = [
            "row",
            "mention",
            "text",
            "topic",
            "topic_name",
            "tone",
            "tone_class",
            "confidence",
            "deciding_words",
            "start",
            "end",
        ];
        let lines = move |document: Document| {
            let chars: Vec<char> = document.text.iter().flat_map(|text| text.chars()).collect();
            let line = |(at, mention): (usize, &Mention)| {
                let (text, name) = (
                    String::from_iter(&chars[mention.start..mention.end]),
                    &*self.analysis.topics()[self.place(mention.topic)].name,
                );
                let (class, words) = (
                    mention.tone.map_or("", |tone| Tone::of(tone as f32).name()),
                    deciding_words(mention).join(", "),
                );
                let (tone, confidence) = (mention.tone.into(), Some(mention.confidence).into());
                vec![
                    document.row.into(),
                    at.into(),
                    text.into(),
                    mention.topic.into(),
                    name.into(),
                    tone,
                    class.into(),
                    confidence,
                    words.into(),
                    mention.start.into(),
                    mention.end.into(),
                ]
            };
            Vec::from_iter(document.mentions.iter().enumerate().map(line))
        };
        Sheet::new("Mentions", header, self.documents().flat_map(lines))
    }

    /// Some rows, with an empty column for a person's codes.
    pub fn questions_sheet(&self, rows: Vec<usize>) -> Sheet<'_> {
        Sheet::new(
            "Documents",
            ["row", "text", "topic"],
            rows.into_iter().map(|row| vec![row.into(), self.written(row).into(), "".into()]),
        )
    }
}
