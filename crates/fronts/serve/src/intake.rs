//! From a file to a run: its first rows, the guesses for its columns, the fit, and further waves.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use whyclust::{Context, Options, Unit};
use whyclust_bins::{Column, guess};
use whyclust_corpus::{Preview, Source};
use whyclust_run::{Input, Inputs, Job, Outputs, Run, input_note};

use crate::desk::Desk;
use crate::error::{Error, Result, label};

/// Columns are judged on so many rows, and so many are shown.
const JUDGED: usize = 500;
const SHOWN: usize = 6;
const CELL_CHARS: usize = 200;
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

fn name(source: &Source) -> String {
    let name = source.to_string();
    name.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or("Texts").into()
}

impl Choices {
    fn reading(&self) -> whyclust_corpus::Options {
        let Self { text, stack, sheet, encoding, header_row, .. } = self;
        whyclust_corpus::Options {
            text: text.clone(),
            stack: *stack,
            sheet: sheet.clone(),
            encoding: encoding.clone(),
            header_row: *header_row,
            ..Default::default()
        }
    }

    /// The first rows, the guesses, and what is wrong if the file cannot be read so.
    pub fn look(&self, source: &Source) -> Result<Value> {
        let worded = |error: whyclust_corpus::Error| Error::from(error).worded(label);
        let Preview { table, problem, .. } = match whyclust_corpus::preview(
            source,
            &whyclust_corpus::Options { stack: false, ..self.reading() },
            JUDGED,
        ) {
            Ok(preview) => preview,
            Err(error) => {
                return Ok(
                    json!({"name": name(source), "problem": worded(error), "columns": [], "rows": [], "notes": [], "guesses": {}}),
                );
            }
        };
        let question = |at: usize| table.headings.get(at).and_then(|heading| heading.question.as_deref());
        let titles = Vec::from_iter(
            table
                .columns
                .iter()
                .enumerate()
                .map(|(at, name)| format!("{name} {}", question(at).unwrap_or_default())),
        );
        let cells = Vec::from_iter(
            (0..titles.len()).map(|at| Vec::from_iter(table.rows.iter().map(|row| &*row.cells[at]))),
        );
        let found = guess(
            &Vec::from_iter(titles.iter().zip(&cells).map(|(name, cells)| Column { name, cells })),
            whyclust_corpus::is_date,
        );
        // A column of numbers is more often a further rating than a group.
        let is_numeric =
            |&at: &usize| cells[at].iter().all(|cell| cell.is_empty() || cell.parse::<f64>().is_ok());
        let scales = Vec::from_iter((0..cells.len()).filter(is_numeric).chain(found.ratings.iter().copied()));
        let first = |list: &[usize], not: &[usize]| {
            list.iter()
                .filter(|at| !not.contains(at))
                .map(|&at| &table.columns[at])
                .find(|name| !table.text_columns.contains(name))
        };
        let rows = table.rows.iter().take(SHOWN).map(|row| {
            Vec::from_iter(row.cells.iter().map(|cell| String::from_iter(cell.chars().take(CELL_CHARS))))
        });
        Ok(json!({
            "name": name(source),
            "problem": problem.map(worded),
            "columns": Vec::from_iter(table.columns.iter().enumerate().map(|(at, name)| (name, question(at)))),
            "rows": Vec::from_iter(rows),
            "notes": Vec::from_iter(table.notes.iter().map(|note| input_note(note).worded(label))),
            "guesses": {"text": table.text_columns, "date": first(&found.dates, &[]), "groups": Vec::from_iter(first(&found.groups, &scales)), "rating": first(&found.ratings, &[])},
        }))
    }

    /// The command that makes the same fit.
    fn command(&self, input: &str, folder: &str) -> String {
        let (k, header) = (self.k.map(|k| k.to_string()), self.header_row.map(|row| row.to_string()));
        let several = [("--text", &self.text), ("--group", &self.groups), ("--ignore", &self.ignore)]
            .into_iter()
            .flat_map(|(flag, all)| all.iter().map(move |value| (flag, value)));
        let single = [
            ("--sheet", &self.sheet),
            ("--encoding", &self.encoding),
            ("--header-row", &header),
            ("--date", &self.date),
            ("--date-format", &self.date_format),
        ];
        let single = single.into_iter().chain([
            ("--rating", &self.rating),
            ("--coded", &self.coded),
            ("--unit", &self.unit),
            ("-k", &k),
        ]);
        let flags = several
            .chain(single.filter_map(|(flag, value)| Some((flag, value.as_ref()?))))
            .flat_map(|(flag, value)| [flag, value]);
        shlex::try_join(
            ["whyclust", "fit", input, "-o", folder]
                .into_iter()
                .chain(flags)
                .chain(self.stack.then_some("--stack")),
        )
        .unwrap_or_default()
    }
}

/// A name for a new run that nothing in the folder has.
fn free_name(folder: &Path, input: &str) -> String {
    let stem = input.rsplit_once('.').map_or(input, |(stem, _)| stem).chars().take(FOLDER_CHARS);
    let stem = String::from_iter(stem.map(|c| if c.is_alphanumeric() { c } else { '-' }));
    let names = (1..).map(|number| {
        format!("{stem}-topics{}", if number > 1 { format!("-{number}") } else { String::new() })
    });
    names
        .map(|name| name.trim_start_matches('-').to_owned())
        .find(|name| folder.join(name).symlink_metadata().is_err())
        .expect("the numbers do not end")
}

impl Desk {
    pub(crate) fn fit(&mut self, source: &Source, choices: Choices, context: &Context) -> Result<()> {
        let (input, reading) = (name(source), choices.reading());
        let folder = free_name(&self.folder, &input);
        let (command, path) = (choices.command(&input, &folder), self.folder.join(&folder));
        let Choices { date, date_format, groups, rating, ignore, coded, unit, k, .. } = choices;
        let outputs = Outputs {
            date_format: date_format.filter(|_| date.is_some()),
            date,
            groups,
            rating,
            ignore,
            coded,
            ..Outputs::default()
        };
        let table = context.stage("reading the file", || {
            Ok::<_, whyclust_run::Error>(whyclust_corpus::read(
                source,
                &whyclust_corpus::Options { exclude: outputs.columns(), ..reading },
            )?)
        })?;
        let options = Options {
            k: k.map(Into::into),
            unit: unit.as_deref().and_then(Unit::named).unwrap_or_default(),
            ..Options::default()
        };
        let inputs = Inputs::new(if let Source::Path(path) = source { Some(path.clone()) } else { None });
        let job =
            Job { options, outputs, source: input, command, inputs, terms: |_| None, discard_edits: false };
        // The folder was made for this fit, so a failed one leaves nothing behind.
        let run =
            Run::fit(&path, Input::new(table, None)?, job, context).inspect_err(|_| Run::abandon(&path))?;
        self.take(run, context)
    }

    pub(crate) fn add(&mut self, source: &Source, context: &Context) -> Result<()> {
        let read = |suited| Input::new(whyclust_corpus::read(source, &suited)?, None);
        self.replace(context, |path| Ok(Run::add(path, &name(source), read, context)?.0))
    }
}
