//! `fit` and `edit`.

use std::ffi::OsString;
use std::io::Write;

use anyhow::{Result, bail};
use whyclust::{Edit, Method};
use whyclust_run::{Input, Job, Outputs};

use crate::args::{self, Change};
use crate::{progress, summary, terminal};

pub fn fit(args: args::Fit, arguments: &[OsString]) -> Result<()> {
    let args::Fit {
        reading,
        output,
        label,
        date,
        date_format,
        group,
        xlsx,
        coordinates,
        no_report,
        mut options,
        ..
    } = args;
    if coordinates && options.method == Method::Kmeans {
        bail!(
            "k-means works on the vectors themselves, so it has no --coordinates; `whyclust embed` writes those"
        );
    }
    let input_folder =
        reading.input.canonicalize().ok().and_then(|file| file.parent().map(ToOwned::to_owned));
    let is_result =
        reading.input.file_name().is_some_and(|name| whyclust_run::FILES.iter().any(|file| name == *file));
    if is_result && input_folder.is_some() && input_folder == output.canonicalize().ok() {
        bail!("the fit would overwrite its own input, {}; give -o another folder", reading.input.display());
    }
    if let Some(path) = &args.topics {
        options.known = whyclust_run::read_known_topics(path)?;
    }
    if let Some(path) = &args.stop_words {
        options.embedding.extra_stop_words = whyclust_corpus::read_lines(path)?;
    }
    let exclude = [&label, &date, &group].into_iter().flatten().cloned().collect();
    let table =
        whyclust_corpus::read(&reading.source(), &whyclust_corpus::Options { exclude, ..reading.options() })?;
    let notes = table.notes.clone();
    let input = Input::new(table, args.vectors.map(whyclust_corpus::read_vectors).transpose()?)?;
    terminal::notes(&notes);
    let words = std::iter::once("whyclust".into()).chain(arguments.iter().skip(1).map(terminal::quoted));
    let job = Job {
        options,
        outputs: Outputs { label, date, date_format, group, xlsx, coordinates, no_report },
        discard_edits: args.discard_edits,
        source: match reading.input.file_name().filter(|name| *name != "-") {
            Some(name) => name.to_string_lossy().into(),
            None => "Texts".into(),
        },
        command: words.collect::<Vec<String>>().join(" "),
    };
    let outcome = whyclust_run::fit(&output, &input, &job, progress::context())?;
    terminal::notes(&outcome.notes);
    let mut out = terminal::stdout();
    summary::topics(&mut out, &outcome)?;
    Ok(summary::next_steps(&mut out, &outcome, &output)?)
}

pub fn edit(args: args::Edit) -> Result<()> {
    let edit = match args.change {
        Change::Rename { id, name } => Some(Edit::Rename { topic: id, name }),
        Change::Merge { ids } => Some(Edit::Merge { topics: ids }),
        Change::Split { id, k } => Some(Edit::Split { topic: id, k }),
        Change::Move { row, id } => Some(Edit::Move { row, topic: id }),
        Change::Undo => None,
    };
    let (done, outcome) = match edit {
        Some(edit) => {
            let done =
                format!("Done: {edit}. To take it back: whyclust edit {} undo", terminal::quoted(&args.run));
            (done, whyclust_run::edit(&args.run, &edit, progress::context())?)
        }
        None => whyclust_run::undo(&args.run, progress::context())
            .map(|(edit, outcome)| (format!("Took back: {edit}"), outcome))?,
    };
    terminal::notes(&outcome.notes);
    let mut out = terminal::stdout();
    summary::topics(&mut out, &outcome)?;
    Ok(writeln!(out, "\n{}", terminal::plain(&done))?)
}
