//! From a file to a run: the fit, and further waves.

use std::path::Path;

use serde_json::{Value, json};
use whyclust::{Context, Note, NoteKind, Setting};
use whyclust_corpus::Source;
use whyclust_run::{Addition, Input, Inputs, Job, Outputs, Run};

use crate::choices::{Choices, TYPED_FRAME};
use crate::desk::Desk;
use crate::error::{Result, wave_controls};
use crate::look::look;

/// So much of an input's name goes into the name of its run.
const FOLDER_CHARS: usize = 60;

/// The last part of a file's path, as either kind of system writes it.
pub(crate) fn file_name(source: &Source) -> String {
    let path = source.to_string();
    path.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or("Texts").into()
}

/// A name for a new run that nothing in the folder has.
fn free_name(folder: &Path, input: &str) -> String {
    let stem = input.rsplit_once('.').map_or(input, |(stem, _)| stem);
    let stem: String =
        stem.chars().take(FOLDER_CHARS).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    let first_choice = format!("{stem}-topics").trim_start_matches('-').to_owned();
    let mut name = first_choice.clone();
    let mut number = 1;
    while folder.join(&name).symlink_metadata().is_ok() {
        number += 1;
        name = format!("{first_choice}-{number}");
    }
    name
}

/// The columns that a run counts its topics by, each after the name of its part.
fn parts(outputs: &Outputs) -> Vec<(&'static str, &str)> {
    let roles = [
        (Setting::Date, outputs.date.as_slice()),
        (Setting::Rating, outputs.rating.as_slice()),
        (Setting::Outcome, outputs.outcome.as_slice()),
        (Setting::Weight, outputs.weight.as_slice()),
        (Setting::Group, outputs.groups.as_slice()),
        (Setting::Label, outputs.label.as_slice()),
    ];
    let mut parts = Vec::new();
    for (role, columns) in roles {
        parts.extend(columns.iter().map(|column| (role.name(), column.as_str())));
    }
    parts
}

impl Desk {
    pub(crate) fn fit(&mut self, source: &Source, choices: &Choices, context: &Context) -> Result<()> {
        let input = file_name(source);
        let folder = free_name(&self.folder, &input);
        let path = self.folder.join(&folder);
        let input_path = if let Source::Path(path) = source { Some(path.clone()) } else { None };
        let outputs = choices.outputs()?;
        let job = Job {
            options: choices.options()?,
            command: choices.command(&outputs, &input, &folder),
            outputs,
            source: input,
            inputs: Inputs::new(input_path),
            ..Job::default()
        };
        let reading = whyclust_corpus::Options { exclude: job.outputs.columns(), ..choices.reading() };
        let read = || whyclust_corpus::read(source, &reading).map_err(whyclust_run::Error::from);
        let table = context.stage("reading the file", read)?;
        // The folder was made for this fit, so a failed one leaves nothing behind.
        let run =
            Run::fit(&path, Input::new(table, None)?, job, context).inspect_err(|_| Run::abandon(&path))?;
        if let Some(frame) = &choices.frame {
            std::fs::write(path.join(TYPED_FRAME), frame)?;
        }
        self.take(run, context)
    }

    /// A look at a wave as the open run reads it, with what adding it would do or why that is refused.
    pub(crate) fn plan(&self, source: &Source, choices: &Choices, context: &Context) -> Result<Value> {
        let run = &self.open()?.run;
        let mut reading = choices.reading();
        let read = |of_run| {
            reading = choices.reading_over(of_run);
            Ok(Input::new(whyclust_corpus::read(source, &reading)?, None)?)
        };
        let addition = Addition { source: file_name(source), choices: choices.of_wave()?, read };
        let summary = addition.dry_run(run.path(), context);

        let (doubts, notes): (Vec<Note>, Vec<Note>) =
            context.notes().into_iter().partition(|note| note.kind == NoteKind::Doubt);
        let worded = |notes: &[Note]| notes.iter().map(|note| note.worded(wave_controls)).collect::<Value>();
        let mut look = look(source, &reading);
        look["guesses"] = json!({"text": look["guesses"]["text"], "stack": reading.stack});
        look["problem"] = json!(summary.as_ref().err().map(|error| error.worded(wave_controls)));
        look["notes"] = worded(&notes);
        look["doubts"] = worded(&doubts);
        look["parts"] = json!(parts(&run.results.record.outputs));
        look["summary"] = json!(summary.ok());
        Ok(look)
    }

    pub(crate) fn add(&mut self, source: &Source, choices: &Choices, context: &Context) -> Result<()> {
        let read =
            |of_run| Ok(Input::new(whyclust_corpus::read(source, &choices.reading_over(of_run))?, None)?);
        let addition = Addition { source: file_name(source), choices: choices.of_wave()?, read };
        self.replace(context, |path| {
            let (run, _) = Run::add(path, addition, context)?;
            Ok(run)
        })
    }
}
