//! `fit`.

use std::ffi::OsString;

use whyclust_run::{Input, Inputs, Job, Outputs, Run};

use crate::failure::{Result, flag};
use crate::progress::Console;
use crate::{args, summary, terminal};

pub fn run(args: args::Fit, arguments: &[OsString], console: &Console) -> Result<()> {
    let args::Fit {
        reading,
        output,
        label,
        date,
        date_format,
        period,
        group,
        rating,
        ignore,
        coded,
        xlsx,
        coordinates,
        no_report,
        ..
    } = args;
    let outputs = Outputs {
        label,
        date,
        date_format,
        period,
        groups: group,
        rating,
        ignore,
        coded,
        xlsx,
        coordinates,
        no_report,
        no_texts: false,
    };
    let mut options = whyclust::Options::from(args.options);
    if let Some(path) = &args.topics {
        options.known = whyclust_run::read_known_topics(path)?;
    }
    if let Some(path) = &args.stop_words {
        options.embedding.extra_stop_words = whyclust_corpus::read_lines(path)?;
    }
    let exclude = outputs.columns();
    let table =
        whyclust_corpus::read(&reading.source(), &whyclust_corpus::Options { exclude, ..reading.options() })?;
    let input = Input::new(table, args.vectors.as_ref().map(whyclust_corpus::read_vectors).transpose()?)?;
    let words = std::iter::once("whyclust".into()).chain(arguments.iter().skip(1).map(terminal::quoted));
    let files = [
        Some(reading.input.clone()),
        args.topics,
        args.stop_words,
        args.vectors,
        args::glove(&options.embedding),
    ];
    let job = Job {
        options,
        outputs,
        discard_edits: args.discard_edits,
        source: reading.name(),
        command: words.collect::<Vec<String>>().join(" "),
        inputs: Inputs::new(files.into_iter().flatten()),
        terms: flag,
    };
    let run = Run::fit(&output, input, job, &console.context)?;
    let mut out = console.stdout();
    summary::whole(&mut out, &run.results)?;
    Ok(summary::next_steps(&mut out, &run, &output)?)
}
