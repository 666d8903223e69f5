//! An open run, and the jobs on run folders.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use serde_json::json;
use whyclust::edit::{ask_names, briefs};
use whyclust::{Context, Edit, Named, Row, StatementId};
use whyclust_assist::{Plan, Task, USUAL_AT_ONCE};
use whyclust_corpus::{Options, Source, Table};
use whyclust_export::{Page, Results, TableFile, TableKind};
use whyclust_llm::{Client, USUAL_TIMEOUT};
use whyclust_moves::Moves;
use whyclust_readback::{merge_known_topics, read_known_topics};
use whyclust_run::{Addition, Input, Inputs, Job, Outputs, Saved, Settings};

use crate::columns::{Packed, unpack};
use crate::errors::{argument, parse, raise};
use crate::watch::Watch;

/// The named columns, the texts first, and their vectors.
type Rows = (Vec<(String, Vec<String>)>, Option<Packed>);

/// What a fit is told: the settings and the columns' parts as JSON, a table of known topics, and the name of
/// the texts' column.
#[derive(FromPyObject)]
struct Order(String, String, Option<PathBuf>, String);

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

/// A language model: its endpoint, its name, the key, and the seconds that a request is waited for.
#[derive(FromPyObject)]
struct Llm(String, String, Option<String>, Option<u32>);

impl Llm {
    fn client(self) -> PyResult<Client> {
        let Self(endpoint, model, key, timeout) = self;
        Ok(Client::new(&endpoint, &model, key).map_err(raise)?.with_timeout(timeout.unwrap_or(USUAL_TIMEOUT)))
    }
}

/// What an edit returns.
#[derive(IntoPyObject)]
enum Edited {
    /// How many rows have other topics now.
    Rows(usize),
    /// For a dry run: what would move, as JSON.
    Moves(String),
}

/// A wave, with what the user says of it as JSON.
fn addition(
    rows: Rows,
    choices: &str,
    name: String,
) -> PyResult<Addition<impl FnOnce(Options) -> whyclust_run::Result<Input> + use<>>> {
    let (columns, vectors) = rows;
    let vectors = vectors.map(unpack).transpose()?;
    let read = move |reading| Ok(Input::new(Table::from_columns_with(columns, &reading)?, vectors)?);
    Ok(Addition { source: name, choices: parse(choices)?, read })
}

fn with_texts(results: &Results, rows: Vec<Row>) -> Vec<(usize, String)> {
    rows.into_iter().map(|row| (row.0, results.written(row).into())).collect()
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

    /// Makes an edit, or only works it out.
    fn make(
        &mut self,
        py: Python,
        dry_run: bool,
        watch: &Watch,
        make_edit: impl FnOnce(&whyclust_run::Run, &Context) -> whyclust_run::Result<Edit> + Send,
    ) -> PyResult<Edited> {
        self.lend(py, watch, |run, context| {
            let edit = make_edit(run, context)?;
            if !dry_run {
                return Ok(Edited::Rows(run.edit(&edit, context)?));
            }
            let after = run.preview(&edit, context)?.outcome;
            Ok(Edited::Moves(json!(Moves::new(run.results.analysis.outcome(), &after)).to_string()))
        })
    }
}

#[pymethods]
impl Run {
    #[new]
    fn open(py: Python, path: PathBuf, watch: &Watch) -> PyResult<Self> {
        watch.run(py, || whyclust_run::Run::open(&path, &watch.context(|_| true)).map(Some).map(Self))
    }

    #[staticmethod]
    fn fit(
        py: Python,
        path: PathBuf,
        rows: Rows,
        job: Order,
        command: String,
        watch: &Watch,
    ) -> PyResult<Self> {
        let (columns, vectors) = rows;
        let Order(settings, outputs, known_file, header) = job;
        let settings: Settings = parse(&settings)?;
        let outputs: Outputs = parse(&outputs)?;
        let vectors = vectors.map(unpack).transpose()?;
        watch.run(py, || {
            let mut options = settings.options()?;
            options.known = match known_file {
                Some(file) => read_known_topics(&file)?,
                None => merge_known_topics(options.known, "known_topics")?,
            };
            options.take_headers(vec![header]);
            let reading = Options { only_known_fillers: options.read_all, ..Default::default() };
            let job =
                Job { options, outputs, discard_edits: true, command, terms: argument, ..Job::default() };
            let input = Input::new(Table::from_columns_with(columns, &reading)?, vectors)?;
            whyclust_run::Run::fit(&path, input, job, &watch.context(|_| true)).map(Some).map(Self)
        })
    }

    /// Opens a run with a further wave, and says what that has done, as JSON.
    #[staticmethod]
    fn add(
        py: Python,
        path: PathBuf,
        rows: Rows,
        choices: &str,
        name: String,
        watch: &Watch,
    ) -> PyResult<(Self, String)> {
        let addition = addition(rows, choices, name)?;
        watch.run(py, || {
            let (run, summary) = whyclust_run::Run::add(&path, addition, &watch.context(|_| true))?;
            Ok((Self(Some(run)), json!(summary).to_string()))
        })
    }

    /// What `add` would do, as JSON.
    #[staticmethod]
    fn plan_wave(py: Python, path: PathBuf, rows: Rows, choices: &str, watch: &Watch) -> PyResult<String> {
        let addition = addition(rows, choices, String::new())?;
        watch.run(py, || Ok(json!(addition.dry_run(&path, &watch.context(|_| true))?).to_string()))
    }

    /// The columns that play each part, as JSON.
    fn roles(&mut self, py: Python, watch: &Watch) -> PyResult<String> {
        self.lend(py, watch, |run, _| {
            let mut roles = json!(run.results.record.outputs);
            roles["text"] = run.results.table.text_columns.first().cloned().into();
            Ok(roles.to_string())
        })
    }

    /// Applies an edit that is given as JSON.
    fn edit(&mut self, py: Python, edit: &str, dry_run: bool, watch: &Watch) -> PyResult<Edited> {
        let edit: Edit = parse(edit)?;
        self.make(py, dry_run, watch, |_, _| Ok(edit))
    }

    fn learn(&mut self, py: Python, table: Given, dry_run: bool, watch: &Watch) -> PyResult<Edited> {
        self.make(py, dry_run, watch, |run, context| run.lesson(&table.into(), context))
    }

    fn apply(&mut self, py: Python, table: Given, dry_run: bool, watch: &Watch) -> PyResult<Edited> {
        self.make(py, dry_run, watch, |run, context| run.new_frame(&table.into(), context))
    }

    fn export(&mut self, py: Python, path: PathBuf, watch: &Watch) -> PyResult<()> {
        self.lend(py, watch, |run, context| {
            let file = TableFile::new(&path, TableKind::Frame, &Inputs::default())?;
            Ok(file.write(run.results.frame_table(), context)?)
        })
    }

    fn ask(&mut self, py: Python, count: usize, watch: &Watch) -> PyResult<Vec<(usize, String)>> {
        self.lend(py, watch, |run, context| {
            Ok(with_texts(&run.results, run.results.analysis.ask(count, &run.context(context))?))
        })
    }

    /// Draws respondents at random, and returns their rows.
    fn draw(&mut self, py: Python, count: usize, watch: &Watch) -> PyResult<Vec<(usize, String)>> {
        self.lend(py, watch, |run, context| {
            run.edit(&Edit::Draw { count, seed: None }, context)?;
            let analysis = &run.results.analysis;
            Ok(with_texts(&run.results, analysis.model().frame.sample.last_drawn(analysis.tally())))
        })
    }

    /// The drawn rows that are still to code.
    fn waiting(&mut self, py: Python, watch: &Watch) -> PyResult<Vec<(usize, String)>> {
        self.lend(py, watch, |run, _| {
            let analysis = &run.results.analysis;
            Ok(with_texts(&run.results, analysis.model().frame.sample.progress(analysis.tally()).waiting))
        })
    }

    /// How many more respondents would bring every interval within a margin, once any share is checked.
    fn rows_for(&mut self, py: Python, margin: f64, watch: &Watch) -> PyResult<Option<usize>> {
        self.lend(py, watch, |run, _| Ok(run.results.check().and_then(|check| check.rows_for(margin))))
    }

    /// The word that says that a row has no code.
    fn no_code(&mut self, py: Python, watch: &Watch) -> PyResult<String> {
        self.lend(py, watch, |run, _| Ok(Named::none(&run.results.analysis.model().frame).to_string()))
    }

    /// The crosstab, as JSON.
    fn crosstab(&mut self, py: Python, watch: &Watch) -> PyResult<String> {
        self.lend(py, watch, |run, _| {
            let insights = run.results.analysis.outcome().insights();
            Ok(json!(whyclust_workbook::crosstab(&run.results, &insights)).to_string())
        })
    }

    fn name(&mut self, py: Python, llm: Llm, watch: &Watch) -> PyResult<Edited> {
        let client = llm.client()?;
        self.make(py, false, watch, |run, context| {
            let analysis = &run.results.analysis;
            Ok(ask_names(&analysis.model().frame, analysis.topics(), &client, context)?)
        })
    }

    /// The requests of `name`, as JSON.
    fn name_requests(&mut self, py: Python, llm: Llm, watch: &Watch) -> PyResult<String> {
        let client = llm.client()?;
        self.lend(py, watch, |run, _| {
            let analysis = &run.results.analysis;
            let briefs = briefs(&analysis.model().frame, analysis.topics());
            let requests: Vec<_> = briefs.iter().map(|(_, brief)| client.request(&brief.prompt())).collect();
            Ok(json!(requests).to_string())
        })
    }

    /// What a task would send: in a sentence, and the requests as JSON.
    fn task_requests(
        &mut self,
        py: Python,
        llm: Llm,
        task: &str,
        watch: &Watch,
    ) -> PyResult<(String, String)> {
        let client = llm.client()?;
        let task: Task = parse(task)?;
        self.lend(py, watch, |run, context| {
            let plan = Plan::new(run, &client, task, None, context)?;
            Ok((plan.notice(), json!(plan.requests()).to_string()))
        })
    }

    /// The header and the lines of the table that a task comes to.
    fn task_table(
        &mut self,
        py: Python,
        llm: Llm,
        task: &str,
        at_once: Option<usize>,
        watch: &Watch,
    ) -> PyResult<Vec<Vec<String>>> {
        let client = llm.client()?;
        let task: Task = parse(task)?;
        self.lend(py, watch, |run, context| {
            let plan = Plan::new(run, &client, task, None, context)?;
            let filled = plan.carry_out(at_once.unwrap_or(USUAL_AT_ONCE), context)?;
            if let Some(journal) = filled.journal {
                journal.discard();
            }
            Ok(filled.sheet.into_texts())
        })
    }

    /// Opens a run without some rows.
    #[staticmethod]
    fn forget(py: Python, path: PathBuf, rows: Vec<usize>, watch: &Watch) -> PyResult<Self> {
        let rows: Vec<Row> = rows.into_iter().map(Row).collect();
        watch.run(py, || {
            let context = watch.context(|_| true);
            whyclust_run::Run::open(&path, &context)?.forget(&rows, &context).map(Some).map(Self)
        })
    }

    fn undo(&mut self, py: Python, watch: &Watch) -> PyResult<()> {
        self.lend(py, watch, |run, context| run.undo(context).map(drop))
    }

    /// What `undo` would move, as JSON.
    fn preview_undo(&mut self, py: Python, watch: &Watch) -> PyResult<String> {
        self.lend(py, watch, |run, context| {
            let (_, after) = run.preview_undo(context)?;
            Ok(json!(Moves::new(run.results.analysis.outcome(), &after)).to_string())
        })
    }

    /// What `forget` would take away, as JSON.
    fn preview_forget(&mut self, py: Python, rows: Vec<usize>, watch: &Watch) -> PyResult<String> {
        let rows: Vec<Row> = rows.into_iter().map(Row).collect();
        self.lend(py, watch, |run, _| {
            Ok(json!(Moves::of_erasing(run.results.analysis.outcome(), &run.rows_to_erase(&rows)?))
                .to_string())
        })
    }

    /// What the clauses with no code are about, as JSON.
    fn uncoded_subjects(&mut self, py: Python, watch: &Watch) -> PyResult<String> {
        self.lend(py, watch, |run, context| {
            Ok(json!(whyclust_uncoded::subjects(&run.results.analysis, &run.context(context))?).to_string())
        })
    }

    /// The findings, as `findings.json` has them.
    fn findings(&mut self, py: Python, watch: &Watch) -> PyResult<String> {
        self.lend(py, watch, |run, _| {
            Ok(run.results.findings_json(&run.results.analysis.outcome().insights()).to_string())
        })
    }

    /// The statements, and the rows that make each, as JSON.
    fn statements(&mut self, py: Python, watch: &Watch) -> PyResult<String> {
        self.lend(py, watch, |run, _| {
            let tally = run.results.analysis.tally();
            let mut rows = BTreeMap::<StatementId, Vec<Row>>::new();
            for row in Row::first(run.results.table.rows.len()) {
                for statement in tally.statements_of(row) {
                    rows.entry(statement).or_default().push(row);
                }
            }
            Ok(json!({"statements": run.results.statements(), "rows": rows}).to_string())
        })
    }

    fn page(&mut self, py: Python, texts: bool, watch: &Watch) -> PyResult<String> {
        self.lend(py, watch, |run, context| run.page(texts, context))
    }

    fn save_slides(&mut self, py: Python, path: PathBuf, texts: bool, watch: &Watch) -> PyResult<()> {
        self.lend(py, watch, |run, context| {
            Ok(whyclust_deck::DeckFile::new(&path)?.write(&run.results, texts, context)?)
        })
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
    Ok(json!(Settings::from(&options.unwrap_or_default())).to_string())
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
    watch.run(py, || Ok(Page::new(&path)?.write(page, &watch.context(|_| true))?))
}
