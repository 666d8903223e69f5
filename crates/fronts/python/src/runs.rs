//! An open run, and the jobs on run folders.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use whyclust::{Context, Options};
use whyclust_corpus::{Source, Table};
use whyclust_run::{
    Change, Client, Input, Inputs, Job, Page, Results, Roles, Saved, Settings, TableFile, TableKind,
    merge_known_topics, read_known_topics,
};

use crate::columns::{Packed, unpack};
use crate::errors::{argument, parse, raise};
use crate::watch::Watch;

/// The named columns, the texts first, and their vectors.
type Rows = (Vec<(String, Vec<String>)>, Option<Packed>);

/// A data frame as CSV, or a file.
#[derive(FromPyObject)]
enum Given {
    Csv(PyBackedBytes),
    File(PathBuf),
}

impl From<Given> for Source {
    fn from(given: Given) -> Self {
        match given {
            Given::Csv(bytes) => Self::Bytes { name: "table.csv".into(), bytes: bytes.as_ref().into() },
            Given::File(path) => Self::Path(path),
        }
    }
}

#[pyclass(module = "whyclust._native")]
pub struct Run(Option<whyclust_run::Run>);

impl Run {
    fn lend<T: Send>(
        &mut self,
        py: Python,
        watch: &Watch,
        work: impl FnOnce(&mut whyclust_run::Run, &Context) -> whyclust_run::Result<T> + Send,
    ) -> PyResult<T> {
        let run =
            self.0.as_mut().ok_or_else(|| pyo3::exceptions::PyValueError::new_err("the run is closed"))?;
        watch.run(py, || work(run, &watch.context(|_| true)))
    }

    /// Makes an edit, and returns how many rows have other topics now.
    fn make(
        &mut self,
        py: Python,
        watch: &Watch,
        change: impl FnOnce(&Results, &Context) -> whyclust_run::Result<Change> + Send,
    ) -> PyResult<usize> {
        self.lend(py, watch, |run, context| {
            run.edit(change(&run.results, context)?, context).map(|moved| run.results.rows_of(&moved))
        })
    }
}

#[pymethods]
impl Run {
    #[new]
    fn open(py: Python, path: PathBuf, watch: &Watch) -> PyResult<Self> {
        watch.run(py, || whyclust_run::Run::open(&path, &watch.context(|_| true)).map(Some).map(Self))
    }

    /// `job` has the settings and the columns' parts as JSON, and a table of known topics.
    #[staticmethod]
    fn fit(
        py: Python,
        path: PathBuf,
        rows: Rows,
        job: (String, String, Option<PathBuf>),
        command: String,
        watch: &Watch,
    ) -> PyResult<Self> {
        let (columns, vectors) = rows;
        let (settings, roles, vectors) =
            (parse::<Settings>(&job.0)?, parse::<Roles>(&job.1)?, vectors.map(unpack).transpose()?);
        watch.run(py, || {
            let mut options = Options::try_from(settings)?;
            options.known = job.2.map_or_else(
                || merge_known_topics(options.known, "known_topics"),
                |file| read_known_topics(&file),
            )?;
            let job = Job {
                options,
                outputs: roles.try_into()?,
                discard_edits: true,
                command,
                terms: argument,
                ..Job::default()
            };
            let input = Input::new(Table::from_columns(columns)?, vectors)?;
            whyclust_run::Run::fit(&path, input, job, &watch.context(|_| true)).map(Some).map(Self)
        })
    }

    /// Opens a run with a further wave, and says how many rows that has.
    #[staticmethod]
    fn add(py: Python, path: PathBuf, rows: Rows, name: &str, watch: &Watch) -> PyResult<(Self, usize)> {
        let (columns, vectors) = (rows.0, rows.1.map(unpack).transpose()?);
        let read = |_| Input::new(Table::from_columns(columns)?, vectors);
        watch.run(py, || {
            whyclust_run::Run::add(&path, name, read, &watch.context(|_| true))
                .map(|(run, added)| (Self(Some(run)), added))
        })
    }

    /// The columns that play each part, as JSON.
    fn roles(&mut self, py: Python, watch: &Watch) -> PyResult<String> {
        self.lend(py, watch, |run, _| {
            let mut roles = serde_json::json!(Roles::from(run.results.outputs().clone()));
            roles["text"] = run.results.table.text_columns.first().cloned().into();
            Ok(roles.to_string())
        })
    }

    /// Applies an edit that is given as JSON.
    fn edit(&mut self, py: Python, edit: &str, watch: &Watch) -> PyResult<usize> {
        let request = parse(edit)?;
        self.make(py, watch, |results, _| results.change(request))
    }

    fn learn(&mut self, py: Python, table: Given, watch: &Watch) -> PyResult<usize> {
        self.make(py, watch, |results, _| results.lesson(&table.into()))
    }

    fn apply(&mut self, py: Python, table: Given, watch: &Watch) -> PyResult<usize> {
        self.make(py, watch, |results, _| results.new_frame(&table.into()))
    }

    fn export(&mut self, py: Python, path: PathBuf, watch: &Watch) -> PyResult<()> {
        self.lend(py, watch, |run, context| {
            TableFile::new(&path, TableKind::Frame, &Inputs::default())?
                .write(run.results.frame_table(), context)
        })
    }

    fn ask(&mut self, py: Python, count: usize, watch: &Watch) -> PyResult<Vec<(usize, String)>> {
        self.lend(py, watch, |run, context| {
            let context = run.context(context);
            let rows = run.results.analysis.material(&context).ask(count)?;
            Ok(rows.into_iter().map(|row| (row, run.results.written(row).into())).collect())
        })
    }

    fn name(
        &mut self,
        py: Python,
        endpoint: &str,
        llm: &str,
        key: Option<String>,
        watch: &Watch,
    ) -> PyResult<usize> {
        self.make(py, watch, |results, context| {
            results.ask_names(&Client::new(endpoint, llm, key)?, llm, context)
        })
    }

    fn name_requests(
        &mut self,
        py: Python,
        endpoint: &str,
        llm: &str,
        watch: &Watch,
    ) -> PyResult<Vec<String>> {
        self.lend(py, watch, |run, _| {
            let client = Client::new(endpoint, llm, None)?;
            Ok(run.results.briefs().iter().map(|(_, brief)| client.request(brief).to_string()).collect())
        })
    }

    fn undo(&mut self, py: Python, watch: &Watch) -> PyResult<()> {
        self.lend(py, watch, |run, context| run.undo(context).map(drop))
    }

    fn page(&mut self, py: Python, texts: bool, watch: &Watch) -> PyResult<String> {
        self.lend(py, watch, |run, context| run.page(texts, context))
    }

    /// Frees the folder now, whoever else still refers to this.
    fn close(&mut self) {
        self.0 = None;
    }
}

/// The settings of a run as JSON, or with no run the defaults.
#[pyfunction]
pub fn settings(run: Option<PathBuf>) -> PyResult<String> {
    let options =
        run.map(|run| Saved::open(&run, &Context::default())?.options()).transpose().map_err(raise)?;
    Ok(serde_json::json!(Settings::from(&options.unwrap_or_default())).to_string())
}

#[pyfunction]
pub fn has_edits(run: PathBuf) -> bool {
    Saved::open(&run, &Context::default()).is_ok_and(|saved| saved.has_edits())
}

#[pyfunction]
pub fn copy(
    py: Python,
    source: PathBuf,
    destination: PathBuf,
    discard_edits: bool,
    watch: &Watch,
) -> PyResult<()> {
    watch.run(py, || whyclust_run::copy(&source, &destination, discard_edits, &watch.context(|_| true)))
}

#[pyfunction]
pub fn save_page(py: Python, page: &str, path: PathBuf, watch: &Watch) -> PyResult<()> {
    watch.run(py, || Page::new(&path)?.write(page, &watch.context(|_| true)))
}
