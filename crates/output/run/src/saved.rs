//! Reading a run's results without opening its analysis.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use whyclust::{Context, Document, Explanation, Label, Model, Options, Predictor, Row, Text, TopicId};
use whyclust_corpus::NoText;
use whyclust_export::{Results, StatementEntry, StatementFile, TopicEntry, note_kept};
use whyclust_files::{Error as FileError, Folder, Snapshot};

use crate::error::{Error, Result};
use crate::names::{DOCUMENTS, MODEL, STATE, STATEMENTS, STORE, TOPICS};
use crate::run::Run;
use crate::stored::{self, Stored};
use crate::wire::parse;

/// The model of a run folder, or of a model file.
pub fn load_model(path: &Path, context: &Context) -> Result<Model> {
    if path.is_file() { Ok(Model::load(path)?) } else { Saved::open(path, context)?.model() }
}

/// A text that the user has typed, unless it is blank or a placeholder.
pub fn new_text(text: &str) -> Result<Text<'_>> {
    if NoText::of(text).is_some() { Err(Error::NothingToExplain) } else { Ok(Text::new(text)) }
}

/// A run folder, for reading. A result that has been changed or deleted since it was written, or is older than the last
/// edit, is worked out again.
pub struct Saved {
    path: PathBuf,
    context: Context,
}

impl Saved {
    /// Opens a folder that holds a run.
    pub fn open(path: &Path, context: &Context) -> Result<Self> {
        note_kept(Folder::settle(path), context);
        if !path.join(MODEL).is_file() && !Snapshot::new(path)?.contains(MODEL) {
            return Err(FileError::NoRun(path.into()).into());
        }
        Ok(Self { path: path.into(), context: context.clone().with_read_only_store(path.join(STORE)) })
    }

    /// Whether a path is a run's folder.
    pub fn is_run(path: &Path) -> bool {
        path.join(MODEL).is_file() || path.join(STATE).is_file()
    }

    /// The context that it was opened with, which now reads the run's stored vectors.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The model.
    pub fn model(&self) -> Result<Model> {
        Snapshot::lend(&self.path, |files| match files.read(MODEL) {
            Ok(bytes) if !stored::is_stale(files) => Ok(Model::from_bytes(&bytes)?),
            _ => Ok(Stored::load(files)?.model()),
        })
    }

    /// The settings of the fit.
    pub fn options(&self) -> Result<Options> {
        Snapshot::lend(&self.path, |files| Ok(Stored::load(files)?.record.options))
    }

    /// Whether it has edits.
    pub fn has_edits(&self) -> bool {
        stored::has_edits(&self.path)
    }

    fn file(
        &self,
        name: &str,
        write: fn(&Results, &mut dyn Write) -> std::io::Result<()>,
    ) -> Result<Box<dyn BufRead>> {
        let open_if_fresh =
            |files: &Snapshot| (!stored::is_stale(files)).then(|| files.open(name)).transpose();
        if let Ok(Some(file)) = Snapshot::lend(&self.path, open_if_fresh) {
            return Ok(Box::new(BufReader::new(file)));
        }
        let mut bytes = Vec::new();
        write(&Run::read(&self.path, &self.context)?.results, &mut bytes).expect("memory can be written to");
        Ok(Box::new(Cursor::new(bytes)))
    }

    /// The topics, by rising id.
    pub fn topics(&self) -> Result<Vec<TopicEntry>> {
        #[derive(Deserialize)]
        struct File {
            topics: Vec<TopicEntry>,
        }
        let file = self.file(TOPICS, |results, file| {
            results.write_topics(&results.analysis.outcome().insights(), file)
        })?;
        let File { mut topics } = serde_json::from_reader(file)
            .map_err(|cause| Error::Damaged(self.path.join(TOPICS), cause.to_string()))?;
        for topic in topics.iter_mut().map(|entry| &mut entry.topic).filter(|topic| !topic.stacked) {
            // Format 1 had one topic a text, and did not count mentions.
            topic.mentioned = topic.mentioned.max(topic.size);
        }
        Ok(topics)
    }

    /// The statements, the one in most texts first.
    pub fn statements(&self) -> Result<Vec<StatementEntry>> {
        let file: StatementFile = serde_json::from_reader(self.file(STATEMENTS, Results::write_statements)?)
            .map_err(|cause| Error::Damaged(self.path.join(STATEMENTS), cause.to_string()))?;
        Ok(file.statements)
    }

    /// The documents of the rows that `is_wanted` picks, in order.
    pub fn documents(
        &self,
        is_wanted: impl Fn(Row) -> bool,
    ) -> Result<impl Iterator<Item = Result<Document>>> {
        let path = self.path.join(DOCUMENTS);
        let lines = self.file(DOCUMENTS, Results::write_documents)?.split(b'\n').enumerate();
        let wanted = lines.filter(move |(row, line)| line.is_err() || is_wanted(Row(*row)));
        Ok(wanted.map(move |(_, line)| {
            let line = line.map_err(|cause| FileError::Read(path.clone(), cause))?;
            let mut document: Document = parse(&line, &path)?;
            if document.topics.is_empty() {
                // Format 1 listed no topics.
                document.topics.extend(document.topic);
            }
            Ok(document)
        }))
    }

    /// A row as the run has it or, with `versus`, explained again against that topic. Only that opens an embedder.
    pub fn explain(&self, row: Row, versus: Option<TopicId>, model: &Model) -> Result<Explanation> {
        let Some(mut document) = self.documents(|other| other == row)?.next().transpose()? else {
            return Err(whyclust::model::Error::NoRow { row, rows: self.documents(|_| true)?.count() }.into());
        };
        if document.text.is_some() && versus.is_some() {
            let keeps_labels = model.reading.method.keeps_labels();
            let label =
                if keeps_labels { document.topic.map_or(Label::Noise, Label::Topic) } else { Label::Rule };
            let (_, input) = stored::load_with_input(&self.path)?;
            let text = input.held().nth(row.0).and_then(|held| held.text).ok_or(Error::NothingToExplain)?;
            let mut predictor = Predictor::new(model.clone(), &self.context)?;
            document = Document { row, ..predictor.explain(text, label, versus, &self.context)? };
        }
        Ok(model.explanation(document, true, versus))
    }
}
