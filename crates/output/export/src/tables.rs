//! Rows and mentions as tables.

use whyclust::{Document, Mention, Model, NOT_CODED, Row, Tone, TopicId};
use whyclust_corpus::{Table, Value as Typed};
use whyclust_sheets::{Cell, Sheet, Value};

use crate::results::Results;
use crate::revision::{REVISION, Revision};

/// How many deciding words a table lists.
pub const DECIDING_WORDS: usize = 5;
/// What a table has in place of the topic of a row with none, as in BERTopic.
pub const NOISE_ID: i32 = -1;
/// What it has in place of the topic's name.
pub const NOISE_NAME: &str = "(outliers)";

/// The columns that name a language model, and mark its codes.
pub const LLM: &str = "llm";
/// See [`LLM`].
pub const MODEL_LABELLED: &str = "model_labelled";

const MENTION_HEADER: [&str; 12] = [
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
    "statement",
];

/// The name of a topic's column of ones and zeros.
pub fn topic_column(id: TopicId, name: &str) -> String {
    format!("{id}: {name}")
}

fn name_of(model: &Model, id: TopicId) -> &str {
    model.frame.topic(id).map_or("", |topic| &topic.name)
}

/// The cells `topic` and `topic_name` of a row with a text, or of a mention.
pub fn topic_cells(model: &Model, topic: Option<TopicId>, is_outlier: bool) -> [Value<'_>; 2] {
    match topic {
        Some(topic) => [topic.0.into(), name_of(model, topic).into()],
        None if is_outlier => [Some(f64::from(NOISE_ID)).into(), NOISE_NAME.into()],
        None => [None.into(), NOT_CODED.into()],
    }
}

fn input_cell<'a>(text: &'a str, typed: Typed<'a>) -> Value<'a> {
    match typed {
        Typed::Number(number, format) => Value::Input(text, Cell::Formatted(number, format)),
        Typed::Bool(value) => Value::Input(text, Cell::Bool(value)),
        _ => text.into(),
    }
}

/// A document without the words and mentions that [`documents_sheet`] does not need.
pub fn for_table(mut document: Document) -> Document {
    let deciding: Vec<String> =
        document.deciding_words(DECIDING_WORDS).into_iter().map(String::from).collect();
    document.words.retain(|word| deciding.contains(&word.text));
    document.words.shrink_to_fit();
    Document { mentions: Vec::new(), text: document.text.as_ref().map(|_| String::new()), ..document }
}

/// The input's rows with their topics.
pub fn documents_sheet<'a>(
    table: &'a Table,
    model: &'a Model,
    documents: impl Iterator<Item = Document> + 'a,
) -> Sheet<'a> {
    DocumentColumns::new(table, model).sheet(documents)
}

/// The columns of a table of rows.
struct DocumentColumns<'a> {
    table: &'a Table,
    model: &'a Model,
    /// The topics that get a column of ones and zeros.
    ticked: Vec<TopicId>,
    /// Whether any text is model-labelled.
    has_model_labels: bool,
    /// The state of the run, if the rows are a run's.
    revision: Option<Revision>,
}

impl<'a> DocumentColumns<'a> {
    fn new(table: &'a Table, model: &'a Model) -> Self {
        let has_model_labels = model.frame.corrections.values().any(|said| said.is_model_labelled);
        Self { table, model, ticked: Vec::new(), has_model_labels, revision: None }
    }

    fn sheet(self, documents: impl Iterator<Item = Document> + 'a) -> Sheet<'a> {
        let header = self.header();
        let stamp = self.revision.map(|revision| revision.to_string());
        let line_of = move |document: Document| {
            let mut line = self.line(&document);
            line.extend(stamp.clone().map(Value::from));
            line
        };
        Sheet::new("Documents", header, documents.map(line_of))
    }

    fn header(&self) -> Vec<String> {
        let mut ours: Vec<String> =
            ["topic", "topic_name", "confidence", "outlier", "deciding_words", "topics"]
                .map(String::from)
                .into();
        if self.model.reading.tone.is_some() {
            ours.push("tone".into());
        }
        ours.extend(self.has_model_labels.then(|| MODEL_LABELLED.into()));
        ours.push("row".into());
        ours.extend(self.ticked.iter().map(|&id| topic_column(id, name_of(self.model, id))));
        ours.extend(self.revision.map(|_| REVISION.into()));
        let mut header = self.table.columns.clone();
        for mut name in ours {
            // One of ours gets a prefix if the input has its name.
            while header.iter().any(|column| column.eq_ignore_ascii_case(&name)) {
                name.insert_str(0, "whyclust_");
            }
            header.push(name);
        }
        header
    }

    fn line(&self, document: &Document) -> Vec<Value<'a>> {
        let row = document.row.0;
        let input = self.table.rows[row].cells.iter().enumerate();
        let mut line: Vec<Value> =
            input.map(|(column, cell)| input_cell(cell, self.table.value(row, column))).collect();
        line.extend(match document.text {
            Some(_) => topic_cells(self.model, document.topic, document.outlier),
            None => [None.into(), "".into()],
        });
        let names: Vec<&str> = document.topics.iter().map(|&id| name_of(self.model, id)).collect();
        line.extend([
            document.listed_confidence().into(),
            if document.outlier { "true" } else { "false" }.into(),
            document.deciding_words(DECIDING_WORDS).join(", ").into(),
            names.join("; ").into(),
        ]);
        if self.model.reading.tone.is_some() {
            line.push(document.tone.into());
        }
        line.extend(self.has_model_labels.then(|| document.model_labelled.to_string().into()));
        line.push(row.into());
        for topic in &self.ticked {
            line.push(document.text.is_some().then(|| f64::from(document.topics.contains(topic))).into());
        }
        line
    }
}

impl Results {
    /// Whether the run's documents list their mentions.
    pub fn has_mentions(&self) -> bool {
        self.analysis.model().has_mentions()
    }

    /// The rows with their topics. With `ticks`, each topic of a run of clauses gets a column of ones and zeros.
    pub fn documents_sheet(&self, ticks: bool) -> Sheet<'_> {
        let model = self.analysis.model();
        let ticked = if ticks && model.has_parts() { model.frame.ids().collect() } else { Vec::new() };
        DocumentColumns { ticked, revision: Some(self.revision), ..DocumentColumns::new(&self.table, model) }
            .sheet(self.documents())
    }

    /// A line for each mention.
    pub fn mentions_sheet(&self) -> Sheet<'_> {
        let lines_of = move |document: Document| {
            let chars: Vec<char> = document.text.as_deref().unwrap_or_default().chars().collect();
            let line = |(number, mention): (usize, &Mention)| {
                let [topic, name] = topic_cells(self.analysis.model(), mention.topic, mention.outlier);
                vec![
                    document.row.0.into(),
                    number.into(),
                    chars[mention.start..mention.end].iter().collect::<String>().into(),
                    topic,
                    name,
                    mention.tone.into(),
                    mention.tone.map_or("", |tone| Tone::of(tone as f32).name()).into(),
                    mention.listed_confidence().into(),
                    mention.deciding_words(DECIDING_WORDS).join(", ").into(),
                    mention.start.into(),
                    mention.end.into(),
                    self.analysis.tally().statement_of(document.row, number).map(|id| id.0 as f64).into(),
                ]
            };
            document.mentions.iter().enumerate().map(line).collect::<Vec<_>>()
        };
        Sheet::new("Mentions", MENTION_HEADER, self.documents().flat_map(lines_of))
    }

    /// Some rows, with an empty column for a person's codes.
    pub fn questions_sheet(&self, rows: Vec<Row>) -> Sheet<'_> {
        let line = |row: Row| vec![row.0.into(), self.written(row).into(), "".into()];
        Sheet::new("Documents", ["row", "text", "topic"], rows.into_iter().map(line))
    }
}
