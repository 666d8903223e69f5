//! From a file to a run: the fit, and further waves.

use std::path::Path;

use serde::Deserialize;
use whyclust::{Context, Options, Unit};
use whyclust_corpus::Source;
use whyclust_run::{Addition, Input, Inputs, Job, Outputs, Run};

use crate::desk::Desk;
use crate::error::Result;

/// So much of an input's name goes into the name of its run.
const FOLDER_CHARS: usize = 60;

/// What the user has set on the page.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Choices {
    text: Vec<String>,
    stack: bool,
    sheet: Option<String>,
    encoding: Option<String>,
    header_row: Option<usize>,
    date: Option<String>,
    date_format: Option<String>,
    groups: Vec<String>,
    rating: Option<String>,
    ignore: Vec<String>,
    coded: Option<String>,
    unit: Option<String>,
    k: Option<std::num::NonZeroUsize>,
}

/// The last part of a file's path, as either kind of system writes it.
pub(crate) fn file_name(source: &Source) -> String {
    let path = source.to_string();
    path.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or("Texts").into()
}

impl Choices {
    pub fn reading(&self) -> whyclust_corpus::Options {
        whyclust_corpus::Options {
            text: self.text.clone(),
            stack: self.stack,
            sheet: self.sheet.clone(),
            encoding: self.encoding.clone(),
            header_row: self.header_row,
            exact_names: true,
            ..Default::default()
        }
    }

    fn outputs(&self) -> Outputs {
        Outputs {
            date: self.date.clone(),
            date_format: self.date.as_ref().and(self.date_format.clone()),
            groups: self.groups.clone(),
            rating: self.rating.clone(),
            ignore: self.ignore.clone(),
            coded: self.coded.clone(),
            ..Outputs::default()
        }
    }

    fn options(&self) -> Options {
        let unit = self.unit.as_deref().and_then(Unit::named).unwrap_or_default();
        Options { k: self.k.map(Into::into), unit, ..Options::default() }
    }

    /// The command that makes the same fit.
    fn command(&self, input: &str, folder: &str) -> String {
        let k = self.k.map(|k| k.to_string());
        let header_row = self.header_row.map(|row| row.to_string());
        let flags = [
            ("--text", self.text.as_slice()),
            ("--group", self.groups.as_slice()),
            ("--ignore", self.ignore.as_slice()),
            ("--sheet", self.sheet.as_slice()),
            ("--encoding", self.encoding.as_slice()),
            ("--header-row", header_row.as_slice()),
            ("--date", self.date.as_slice()),
            ("--date-format", self.date_format.as_slice()),
            ("--rating", self.rating.as_slice()),
            ("--coded", self.coded.as_slice()),
            ("--unit", self.unit.as_slice()),
            ("-k", k.as_slice()),
        ];
        let mut words = vec!["whyclust", "fit", input, "-o", folder];
        for (flag, values) in flags {
            for value in values {
                words.extend([flag, value]);
            }
        }
        if self.stack {
            words.push("--stack");
        }
        shlex::try_join(words).unwrap_or_default()
    }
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

impl Desk {
    pub(crate) fn fit(&mut self, source: &Source, choices: &Choices, context: &Context) -> Result<()> {
        let input = file_name(source);
        let folder = free_name(&self.folder, &input);
        let path = self.folder.join(&folder);
        let input_path = if let Source::Path(path) = source { Some(path.clone()) } else { None };
        let job = Job {
            options: choices.options(),
            outputs: choices.outputs(),
            command: choices.command(&input, &folder),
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
        self.take(run, context)
    }

    pub(crate) fn add(&mut self, source: &Source, context: &Context) -> Result<()> {
        let read = |reading| Input::new(whyclust_corpus::read(source, &reading)?, None);
        self.replace(context, |path| {
            let addition = Addition { source: file_name(source), choices: Default::default(), read };
            let (run, _) = Run::add(path, addition, context)?;
            Ok(run)
        })
    }
}
