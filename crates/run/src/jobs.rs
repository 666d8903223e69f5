//! The jobs that write to a run folder.

use std::io::Write;
use std::path::{Path, PathBuf};

use whyclust::{Context, Edit, Fit, Model, Options};

use crate::breakdown::Keys;
use crate::folder::{Folder, MODEL, STORE};
use crate::report::Destination;
use crate::results::{REPORT, Results};
use crate::state::{self, State, snapshot};
use crate::{Error, Input, Metrics, Outputs, Result, json};

/// A fit, and what to make of it.
#[derive(Debug, Clone, Default)]
pub struct Job {
    /// The settings of the fit.
    pub options: Options,
    /// The optional files.
    pub outputs: Outputs,
    /// Replace the run in the folder even if it has edits.
    pub discard_edits: bool,
    /// The input's name, for the report's title.
    pub source: String,
    /// The command that repeats the fit, for the report's footer.
    pub command: String,
}

/// What a job left in the folder.
#[derive(Debug)]
pub struct Outcome {
    /// The model and its topics.
    pub fit: Fit,
    /// The contents of `metrics.json`.
    pub metrics: Metrics,
    /// What this job has to tell the user.
    pub notes: Vec<String>,
    /// The optional files that the run has.
    pub files: Vec<&'static str>,
}

/// Fits a table and publishes the run. Vectors that the folder holds from earlier runs are reused.
pub fn fit(path: &Path, input: &Input, job: &Job, context: Context) -> Result<Outcome> {
    let outputs = Outputs { xlsx: job.outputs.xlsx || input.table.is_workbook, ..job.outputs.clone() };
    let (keys, corpus) = (Keys::read(input, &outputs)?, input.corpus()?);
    if corpus.distinct() == 0 {
        return Err(whyclust::Error::NoTexts.into());
    }
    let folder = Folder::create(path)?;
    let edits = state::edits(path);
    if edits > 0 && !job.discard_edits {
        return Err(Error::Edited(path.into()));
    }
    let context = context.with_store(path.join(STORE));
    let mut fit = whyclust::fit(&corpus, &job.options, &context)?;
    fit.model.text_columns.clone_from(&input.table.text_columns);
    let mut state = State {
        format: state::FORMAT,
        source: job.source.clone(),
        command: job.command.clone(),
        settings: serde_json::to_value(&job.options).map_err(|cause| Error::Invalid(cause.to_string()))?,
        outputs,
        no_texts: false,
        notes: [input.table.notes.clone(), context.notes()].concat(),
        seconds: Default::default(),
        diagnostics: fit.diagnostics.clone(),
        labels: Vec::new(),
        edits: Vec::new(),
    };
    let staging = folder.stage()?;
    input.save(&staging)?;
    (0..edits).try_for_each(|edit| staging.remove(&snapshot(edit)))?;
    let results = Results { fit: &fit, corpus: &corpus, input, keys: &keys };
    results.write_coordinates(&staging, state.outputs.coordinates)?;
    let (metrics, files) = results.write(&staging, &mut state, &context)?;
    staging.publish()?;
    Ok(Outcome { fit, metrics, notes: context.notes(), files })
}

/// Applies an edit to a run, and writes its files again.
pub fn edit(path: &Path, edit: &Edit, context: Context) -> Result<Outcome> {
    let folder = Folder::open(path)?;
    let (mut state, model, staging) = (State::load(path)?, Model::load(&path.join(MODEL))?, folder.stage()?);
    staging.write(&snapshot(state.edits.len()), |file| file.write_all(&model.to_bytes()))?;
    state.edits.push((edit.clone(), state.labels.clone()));
    rewrite(&folder, staging, state, model, Some(edit), context)
}

/// Takes back the last edit that is still in force, and returns it.
pub fn undo(path: &Path, context: Context) -> Result<(Edit, Outcome)> {
    let folder = Folder::open(path)?;
    let mut state = State::load(path)?;
    let Some((edit, labels)) = state.edits.pop() else {
        return Err(Error::Invalid("the run has no edit to undo".into()));
    };
    state.labels = labels;
    let (name, staging) = (snapshot(state.edits.len()), folder.stage()?);
    let model = Model::load(&path.join(&name))?;
    staging.remove(&name)?;
    Ok((edit, rewrite(&folder, staging, state, model, None, context)?))
}

/// Writes a run's report, with or without the texts, and returns its path and this job's notes.
///
/// With no `output` it replaces the run's own report, and later edits keep the choice of `texts`.
pub fn report(
    path: &Path,
    texts: bool,
    output: Option<&Path>,
    context: Context,
) -> Result<(PathBuf, Vec<String>)> {
    let folder = Folder::open(path)?;
    let elsewhere = output.map(|output| Destination::new(output, path)).transpose()?.flatten();
    let (mut state, model) = (State::load(path)?, Model::load(&path.join(MODEL))?);
    let context = context.with_store(path.join(STORE));
    let (_, page) = restore(&folder, model, None, &mut state, &context, |results, state| {
        results.report(state, &Metrics::new(results, state)?, texts, &context)
    })?;
    if let Some(destination) = elsewhere {
        return Ok((destination.write(&page)?, context.notes()));
    }
    (state.outputs.no_report, state.no_texts) = (false, !texts);
    let staging = folder.stage()?;
    staging.write(REPORT, |file| file.write_all(page.as_bytes()))?;
    staging.write(state::FILE, |file| json::write_line(file, &state))?;
    staging.publish()?;
    Ok((path.join(REPORT), context.notes()))
}

fn rewrite(
    folder: &Folder,
    staging: crate::folder::Staging,
    mut state: State,
    model: Model,
    edit: Option<&Edit>,
    context: Context,
) -> Result<Outcome> {
    let context = context.with_store(folder.path.join(STORE));
    let write = |results: &Results, state: &mut State| results.write(&staging, state, &context);
    let (fit, (metrics, files)) = restore(folder, model, edit, &mut state, &context, write)?;
    staging.publish()?;
    Ok(Outcome { fit, metrics, notes: context.notes(), files })
}

/// Applies a model to a run's rows again, after `edit` if there is one, and lends the results to `work`.
fn restore<T>(
    folder: &Folder,
    model: Model,
    edit: Option<&Edit>,
    state: &mut State,
    context: &Context,
    work: impl FnOnce(&Results, &mut State) -> Result<T>,
) -> Result<(Fit, T)> {
    let input = Input::load(&folder.path)?;
    let (keys, corpus) = (Keys::read(&input, &state.outputs)?, input.corpus()?);
    let fit = Fit::restore(model, state.labels.clone(), &corpus, edit, context)?;
    let done = work(&Results { fit: &fit, corpus: &corpus, input: &input, keys: &keys }, state)?;
    Ok((fit, done))
}
