//! The jobs on run folders and model files.

use std::path::PathBuf;

use clap::Parser;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use whyclust::{KnownTopic, Model, Options};
use whyclust_corpus::Table;
use whyclust_run::{Input, Job, Outputs, Run};

use crate::columns::{Columns, Packed, unpack};
use crate::errors::raise;
use crate::watch::Watch;

type Named = Vec<(String, Vec<String>)>;
/// A topic's id, name, size and stability.
type Summary = (usize, String, usize, Option<f64>);

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Flags {
    #[command(flatten)]
    options: Options,
}

/// The command's own parser checks the settings.
fn options((flags, stop_words, known): (Vec<String>, Vec<String>, Named)) -> PyResult<Options> {
    let Flags { mut options } = Flags::try_parse_from(flags).map_err(|error| {
        let message = error.to_string();
        let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        PyValueError::new_err(cause.split_whitespace().collect::<Vec<_>>().join(" "))
    })?;
    if known.iter().any(|(name, _)| name.trim().is_empty()) {
        return Err(PyValueError::new_err("known_topics has a topic with no name; give each one"));
    }
    options.embedding.extra_stop_words = stop_words;
    options.known =
        known.into_iter().map(|(name, words)| KnownTopic { name, words, examples: Vec::new() }).collect();
    Ok(options)
}

#[pyfunction]
pub fn default_settings() -> String {
    serde_json::json!(Options::default()).to_string()
}

#[pyfunction]
pub fn fit(
    py: Python,
    run: PathBuf,
    columns: Named,
    vectors: Option<Packed>,
    settings: (Vec<String>, Vec<String>, Named),
    command: String,
    watch: &Watch,
) -> PyResult<Vec<String>> {
    let column = |wanted: &str| columns.iter().map(|(name, _)| name.clone()).find(|name| name == wanted);
    let outputs = Outputs { date: column("date"), group: column("group"), ..Outputs::default() };
    let job =
        Job { options: options(settings)?, outputs, discard_edits: true, source: "Texts".into(), command };
    if vectors.is_some() && !job.options.known.is_empty() {
        return Err(PyValueError::new_err("known_topics cannot be used with vectors; leave one out"));
    }
    watch.run(py, || {
        let input = Input::new(Table::from_columns(columns)?, vectors.map(unpack).transpose()?)?;
        Ok(whyclust_run::fit(&run, &input, &job, watch.context(|_| true))?.notes)
    })
}

/// Applies an edit that is given as JSON, or with none takes back the last.
#[pyfunction]
pub fn edit(py: Python, run: PathBuf, edit: Option<&str>, watch: &Watch) -> PyResult<Vec<String>> {
    let edit = edit
        .map(serde_json::from_str)
        .transpose()
        .map_err(|cause| PyValueError::new_err(cause.to_string()))?;
    watch.run(py, || match edit {
        Some(edit) => Ok(whyclust_run::edit(&run, &edit, watch.context(|_| true))?.notes),
        None => Ok(whyclust_run::undo(&run, watch.context(|_| true))?.1.notes),
    })
}

#[pyfunction]
pub fn report(
    py: Python,
    run: PathBuf,
    texts: bool,
    output: PathBuf,
    watch: &Watch,
) -> PyResult<Vec<String>> {
    watch.run(py, || Ok(whyclust_run::report(&run, texts, Some(&output), watch.context(|_| true))?.1))
}

#[pyfunction]
pub fn copy(py: Python, source: PathBuf, destination: PathBuf, discard_edits: bool) -> PyResult<()> {
    py.detach(|| whyclust_run::copy(&source, &destination, discard_edits)).map_err(raise)
}

#[pyfunction]
pub fn copy_model(py: Python, source: PathBuf, destination: PathBuf) -> PyResult<()> {
    py.detach(|| Model::load(&source)?.save(&destination)).map_err(raise)
}

/// A model's method, whether it takes vectors, and its topics.
#[pyfunction]
pub fn describe(py: Python, model: PathBuf) -> PyResult<(String, bool, Vec<Summary>)> {
    let model = py.detach(|| Model::load(&model)).map_err(raise)?;
    let topics =
        model.topics().iter().map(|topic| (topic.id, topic.name.clone(), topic.size, topic.stability));
    let method = serde_json::json!(model.method).as_str().unwrap_or_default().into();
    Ok((method, model.takes_vectors(), topics.collect()))
}

#[pyfunction]
pub fn documents(py: Python, run: PathBuf) -> PyResult<Columns> {
    let read = || {
        let (model, mut columns) = (whyclust_run::load_model(&run)?, Columns::default());
        for document in Run::open(&run)?.documents(|_| true)? {
            columns.push(document?, &model);
        }
        Ok::<_, whyclust_run::Error>(columns)
    };
    py.detach(read).map_err(raise)
}

#[pyfunction]
pub fn export_embedder(py: Python, model: PathBuf, folder: PathBuf, watch: &Watch) -> PyResult<()> {
    watch.run(py, || Ok(Model::load(&model)?.export_embedder(&folder, &watch.context(|_| true))?))
}
