//! A model whose embedder stays loaded between calls.

use std::path::PathBuf;

use pyo3::prelude::*;
use serde_json::{Value, json};
use whyclust::{Context, Explanation, Label, Model, Progress, Row, TopicInfo};
use whyclust_corpus::Row as InputRow;
use whyclust_export::predict_rows;
use whyclust_run::{Error, Result, Saved, check_vectors, new_text};

use crate::columns::{Columns, Packed, unpack};
use crate::errors::raise;
use crate::watch::Watch;

#[pyclass(module = "whyclust._native")]
pub struct Predictor {
    model: Model,
    /// Opened when a text is first read.
    loaded: Option<whyclust::Predictor>,
    exported: Option<PathBuf>,
}

impl Predictor {
    fn lend<T: Send>(
        &mut self,
        py: Python,
        watch: &Watch,
        work: impl FnOnce(&mut whyclust::Predictor, &Context) -> Result<T> + Send,
    ) -> PyResult<T> {
        let mut context = watch.context(|progress| progress.download);
        if let Some(folder) = &self.exported {
            context = context.with_exported(folder);
        }
        watch.run(py, || {
            let loaded = match &mut self.loaded {
                Some(loaded) => loaded,
                None => self.loaded.insert(whyclust::Predictor::new(self.model.clone(), &context)?),
            };
            work(loaded, &context)
        })
    }
}

fn topic_record(topic: &TopicInfo) -> Value {
    json!({
        "topic": topic.id,
        "name": topic.name,
        "size": topic.size,
        "stability": topic.stability,
        "mentioned": topic.mentioned,
        "general": topic.general,
        "story": topic.tells_story(),
        "theme": topic.theme,
        "description": topic.description,
    })
}

/// The explanation as JSON, and as the command prints it.
fn explained(explanation: &Explanation) -> (String, String) {
    (json!(explanation).to_string(), whyclust_cli::printed(explanation))
}

#[pymethods]
impl Predictor {
    #[new]
    fn new(py: Python, model: PathBuf, exported: Option<PathBuf>) -> PyResult<Self> {
        let model = py.detach(|| whyclust_run::load_model(&model, &Context::default())).map_err(raise)?;
        Ok(Self { model, loaded: None, exported })
    }

    #[getter]
    fn method(&self) -> &'static str {
        self.model.reading.method.name()
    }

    #[getter]
    fn takes_vectors(&self) -> bool {
        self.model.reading.recipe.takes_vectors()
    }

    /// What the model knows of each topic, as JSON.
    fn topics(&self) -> String {
        self.model.frame.topics.iter().map(topic_record).collect::<Value>().to_string()
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.model.save(&path)).map_err(raise)
    }

    fn export_embedder(&self, py: Python, folder: PathBuf, watch: &Watch) -> PyResult<()> {
        watch.run(py, || Ok(self.model.reading.export(&folder, &watch.context(|_| true))?))
    }

    fn predict(
        &mut self,
        py: Python,
        texts: Vec<String>,
        vectors: Option<Packed>,
        mentions: bool,
        watch: &Watch,
    ) -> PyResult<Columns> {
        let count = texts.len();
        let vectors = vectors.map(unpack).transpose()?;
        let show_progress = |done: usize| {
            watch.show(Progress {
                stage: "predicting",
                done: done as u64,
                total: Some(count as u64),
                download: false,
            });
        };
        self.lend(py, watch, |loaded, context| {
            let vectors = vectors.map(|vectors| check_vectors(vectors, count)).transpose()?;
            let model = loaded.model.clone();
            let options = whyclust_corpus::Options {
                fillers: model.reading.fillers.clone(),
                raw_lists: !model.reading.reads_lists,
                ..Default::default()
            };
            let rows = texts
                .into_iter()
                .enumerate()
                .map(|(row, text)| InputRow::new(row, vec![text], &[0], &options));
            let mut columns = Columns::default();
            show_progress(0);
            predict_rows(
                loaded,
                rows,
                &Default::default(),
                vectors.as_ref().map(|vectors| vectors.view()),
                context,
                |documents| {
                    for document in documents {
                        columns.push(document, &model, mentions);
                    }
                    show_progress(columns.rows());
                    Ok::<_, Error>(())
                },
            )?;
            Ok(columns)
        })
    }

    fn explain(
        &mut self,
        py: Python,
        text: &str,
        versus: Option<&str>,
        watch: &Watch,
    ) -> PyResult<(String, String)> {
        self.lend(py, watch, |loaded, context| {
            let versus = versus.map(|topic| loaded.model.frame.find(topic)).transpose()?;
            let document = loaded.explain(new_text(text)?, Label::Rule, versus, context)?;
            Ok(explained(&loaded.model.explanation(document, false, versus)))
        })
    }

    fn explain_row(
        &self,
        py: Python,
        run: PathBuf,
        row: usize,
        versus: Option<&str>,
        watch: &Watch,
    ) -> PyResult<(String, String)> {
        watch.run(py, || {
            let versus = versus.map(|topic| self.model.frame.find(topic)).transpose()?;
            let saved = Saved::open(&run, &watch.context(|_| true))?;
            Ok(explained(&saved.explain(Row(row), versus, &self.model)?))
        })
    }

    /// The documents of the run that this model is from.
    fn documents(&self, py: Python, run: PathBuf, mentions: bool) -> PyResult<Columns> {
        let read = || {
            let mut columns = Columns::default();
            for document in Saved::open(&run, &Context::default())?.documents(|_| true)? {
                columns.push(document?, &self.model, mentions);
            }
            Ok::<_, Error>(columns)
        };
        py.detach(read).map_err(raise)
    }
}
