//! Reading a published run.

use std::io::BufRead;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use whyclust::{Document, Label, Model, Predictor, Text, Topic};

use crate::folder::{DOCUMENTS, Folder, MODEL, STORE, TOPICS};
use crate::input::VECTORS;
use crate::{Error, Result, json};

/// The model of a run folder, or of a model file.
pub fn load_model(path: &Path) -> Result<Model> {
    Ok(Model::load(&if path.is_file() { path.into() } else { Run::open(path)?.path.join(MODEL) })?)
}

/// A run folder, for reading.
#[derive(Debug)]
pub struct Run {
    path: PathBuf,
}

impl Run {
    /// Opens a folder that holds a run.
    pub fn open(path: &Path) -> Result<Self> {
        Folder::settle(path)?;
        if path.join(MODEL).is_file() {
            Ok(Self { path: path.into() })
        } else {
            Err(Error::NoRun(path.into()))
        }
    }

    /// The folder of stored vectors, if the run still has one.
    pub fn store(&self) -> Option<PathBuf> {
        Some(self.path.join(STORE)).filter(|store| store.is_dir())
    }

    /// The topics, by rising id.
    pub fn topics(&self) -> Result<Vec<Topic>> {
        #[derive(Deserialize)]
        struct File {
            topics: Vec<Topic>,
        }
        json::read(&self.path.join(TOPICS)).map(|File { topics }| topics)
    }

    /// The documents of the rows that `wanted` picks, in order.
    pub fn documents(
        &self,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<impl Iterator<Item = Result<Document>>> {
        let path = self.path.join(DOCUMENTS);
        let lines =
            std::io::BufReader::new(std::fs::File::open(&path).map_err(Error::read(&path))?).split(b'\n');
        let lines = lines.enumerate().filter(move |(row, line)| line.is_err() || wanted(*row));
        Ok(lines.map(move |(_, line)| json::parse(&line.map_err(Error::read(&path))?, &path)))
    }

    /// The document of one row.
    pub fn document(&self, row: usize) -> Result<Document> {
        self.documents(|at| at == row)?.next().unwrap_or_else(|| {
            let last = self.documents(|_| true)?.count().saturating_sub(1);
            Err(Error::Invalid(format!("there is no row {row}; the rows are 0 to {last}")))
        })
    }

    /// A row as the run has it or, with `versus`, explained again against that topic.
    pub fn explain(&self, row: usize, versus: Option<usize>, predictor: &mut Predictor) -> Result<Document> {
        let (saved, model) = (self.document(row)?, predictor.model());
        let (Some(text), Some(_)) = (&saved.text, versus) else { return Ok(saved) };
        let label = match saved.topic {
            Some(topic) if model.method.keeps_labels() => Label::Topic(topic),
            Some(_) => Label::Rule,
            None => Label::Noise,
        };
        let vector = model.takes_vectors().then(|| self.vector(row)).transpose()?;
        Ok(Document { row, ..predictor.explain(Text { text, vector: vector.as_deref() }, label, versus)? })
    }

    /// The vector that the user gave for a row.
    fn vector(&self, row: usize) -> Result<Vec<f32>> {
        let path = self.path.join(VECTORS);
        let vectors = whyclust_corpus::read_vectors(&path)?;
        let found = vectors.outer_iter().nth(row).map(|vector| vector.to_vec());
        found.ok_or_else(|| Error::Damaged(path, "it has too few rows".into()))
    }
}
