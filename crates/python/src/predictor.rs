//! A model whose embedder stays loaded between calls.

use std::path::PathBuf;

use pyo3::prelude::*;
use whyclust::{Context, Document, Label, Model, Predictor as Loaded, Progress, Text};
use whyclust_corpus::{NoText, Row};
use whyclust_run::{Error, Result, Run};

use crate::columns::{Columns, Packed, unpack};
use crate::errors::raise;
use crate::watch::Watch;

/// Rows whose words and scores are in memory at once.
const BATCH: usize = 4096;

self_cell::self_cell!(
    struct Owned {
        owner: (Model, Context<'static>),
        #[not_covariant]
        dependent: Loaded,
    }
);

#[pyclass(module = "whyclust._native")]
pub struct Predictor {
    owned: Owned,
    watch: Watch,
}

impl Predictor {
    fn lend<T: Send>(
        &mut self,
        py: Python,
        work: impl FnOnce(&mut Loaded) -> Result<T> + Send,
    ) -> PyResult<T> {
        let Self { owned, watch } = self;
        watch.run(py, || owned.with_dependent_mut(|_, loaded| work(loaded)))
    }
}

/// A line of `documents.jsonl`, and what the command prints.
fn explained(model: &Model, document: &Document, is_row: bool, versus: Option<usize>) -> (String, String) {
    (
        serde_json::json!(document).to_string(),
        whyclust_cli::explanation(model, document, is_row, versus.is_some()),
    )
}

#[pymethods]
impl Predictor {
    #[new]
    fn new(py: Python, model: PathBuf, embedder: Option<PathBuf>, watch: Watch) -> PyResult<Self> {
        let context =
            embedder.into_iter().fold(watch.context(|progress| progress.download), Context::with_embedder);
        let open = || {
            Owned::try_new((Model::load(&model)?, context), |(model, context)| Loaded::new(model, context))
        };
        Ok(Self { owned: py.detach(open).map_err(raise)?, watch })
    }

    fn predict(&mut self, py: Python, texts: Vec<String>, vectors: Option<Packed>) -> PyResult<Columns> {
        let (watch, count) = (self.watch.clone(), texts.len());
        self.lend(py, |loaded| {
            let vectors = vectors.map(unpack).transpose()?;
            if let Some(rows) = vectors.as_ref().map(|all| all.nrows()).filter(|&rows| rows != count) {
                return Err(Error::Invalid(format!(
                    "there are {rows} vectors for {count} rows; give one a row"
                )));
            }
            let rows = texts
                .into_iter()
                .enumerate()
                .map(|(row, text)| Ok(Row::new(row, vec![text], &[0])?.text.ok()));
            let (texts, mut columns) = (rows.collect::<Result<Vec<Option<String>>>>()?, Columns::default());
            let vector = |row: usize| vectors.as_ref().and_then(|vectors| vectors.row(row).to_slice());
            for first in (0..count).step_by(BATCH) {
                watch.show(Progress {
                    stage: "predicting",
                    done: first as u64,
                    total: Some(count as u64),
                    download: false,
                });
                let text = |row: usize| Some(Text { text: texts[row].as_ref()?, vector: vector(row) });
                for document in
                    loaded.predict(&Vec::from_iter((first..count.min(first + BATCH)).map(text)))?
                {
                    columns.push(document, loaded.model());
                }
            }
            Ok(columns)
        })
    }

    fn explain(&mut self, py: Python, text: &str, versus: Option<usize>) -> PyResult<(String, String)> {
        self.lend(py, |loaded| {
            if NoText::of(text).is_some() {
                return Err(Error::Invalid("there is no text to explain; give some words".into()));
            }
            Ok(explained(
                loaded.model(),
                &loaded.explain(Text::new(text), Label::Rule, versus)?,
                false,
                versus,
            ))
        })
    }

    fn explain_row(
        &mut self,
        py: Python,
        run: PathBuf,
        row: usize,
        versus: Option<usize>,
    ) -> PyResult<(String, String)> {
        self.lend(py, |loaded| {
            Ok(explained(loaded.model(), &Run::open(&run)?.explain(row, versus, loaded)?, true, versus))
        })
    }
}
