//! `edit`, `ask` and `report`.

use std::io::Write;
use std::path::PathBuf;

use clap::Subcommand;
use whyclust::Tone;
use whyclust_corpus::Source;
use whyclust_run::{Inputs, Named, Request, Run, TableFile, TableKind};

use crate::failure::Result;
use crate::progress::Console;
use crate::terminal::{counted, paragraph, plain, quoted};
use crate::{args, summary};

#[derive(Subcommand)]
pub enum Change {
    /// Give a topic your own name. Here and below, a topic is its id or its name
    Rename { topic: String, name: String },
    /// Make one topic of several; it keeps the first id
    Merge {
        #[arg(value_name = "TOPIC", num_args = 2.., required = true)]
        topics: Vec<String>,
    },
    /// Make several topics of one
    Split {
        topic: String,
        /// Number of parts
        #[arg(short, value_name = "N", default_value_t = 2)]
        k: usize,
    },
    /// Make a topic, which takes the mentions that suit it
    Add {
        name: String,
        /// Words of its subject
        #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
        words: Vec<String>,
        /// A text that belongs in it; may be repeated
        #[arg(long, value_name = "TEXT")]
        like: Vec<String>,
        /// Rows that belong in it
        #[arg(long, value_name = "ROW,...", value_delimiter = ',')]
        rows: Vec<usize>,
    },
    /// Give a topic's mentions to their next topics, or to none
    Drop { topic: String },
    /// Put a topic under a theme, old or new
    Theme { topic: String, theme: String },
    /// Put a row, and every copy of its text, in a topic
    Move {
        row: usize,
        topic: String,
        /// Which of its mentions, from 0 [default: those of its main topic]
        #[arg(long, value_name = "N")]
        mention: Option<usize>,
    },
    /// Correct the tone of a row, and of every copy of its text
    Tone {
        row: usize,
        #[arg(value_parser = clap::builder::PossibleValuesParser::new([Tone::Positive, Tone::Negative, Tone::Neutral].map(Tone::name)))]
        tone: String,
        /// Which of its mentions, from 0 [default: all]
        #[arg(long, value_name = "N")]
        mention: Option<usize>,
    },
    /// Learn from a filled-in file of `ask`, or a corrected documents.csv or topics.xlsx
    Learn { file: PathBuf },
    /// Write the themes, names, descriptions, words and examples as a .csv or .xlsx to change
    Export { file: PathBuf },
    /// Make such a table the run's topics
    Apply { file: PathBuf },
    /// Make a topic of a new subject of the last wave, given by its number or name
    Accept {
        subject: String,
        /// Your name for it
        #[arg(long)]
        name: Option<String>,
    },
    /// Take back the last edit or wave
    Undo,
}

pub fn edit(args::Edit { run: path, change }: args::Edit, console: &Console) -> Result<()> {
    let context = &console.context;
    if let Change::Export { file } = &change {
        let (destination, run) =
            (TableFile::new(file, TableKind::Frame, &Inputs::default())?, Run::read(&path, context)?);
        destination.write(run.results.frame_table(), context)?;
        return Ok(writeln!(
            console.stdout(),
            "Wrote {}. Change it, then: whyclust edit {} apply {0}",
            quoted(file),
            quoted(&path)
        )?);
    }
    let (mut run, is_lesson, named) =
        (Run::open(&path, context)?, matches!(change, Change::Learn { .. }), Named::Name);
    let ask = |request| run.results.change(request);
    let change = match change {
        Change::Rename { topic, name } => ask(Request::Rename { topic: named(topic), name }),
        Change::Merge { topics } => ask(Request::Merge { topics: topics.into_iter().map(named).collect() }),
        Change::Split { topic, k } => ask(Request::Split { topic: named(topic), k }),
        Change::Add { name, words, like, rows } => ask(Request::Add { name, words, like, rows }),
        Change::Drop { topic } => ask(Request::Drop { topic: named(topic) }),
        Change::Theme { topic, theme } => ask(Request::Theme { topic: named(topic), theme }),
        Change::Move { row, topic, mention } => ask(Request::Move { row, mention, topic: named(topic) }),
        Change::Tone { row, tone, mention } => ask(Request::Tone { row, mention, tone }),
        Change::Accept { subject, name } => ask(Request::Accept { subject: named(subject), name }),
        Change::Learn { file } => run.results.lesson(&Source::Path(file)),
        Change::Apply { file } => run.results.new_frame(&Source::Path(file)),
        Change::Export { .. } | Change::Undo => {
            let (step, mut out) = (run.undo(context)?, console.stdout());
            summary::topics(&mut out, &run.results)?;
            return Ok(writeln!(out, "\nTook back: {}", plain(&step.words))?);
        }
    }?;
    make(&mut run, change, is_lesson, console)
}

/// Makes an edit, and says what came of it.
pub fn make(run: &mut Run, change: whyclust_run::Change, is_lesson: bool, console: &Console) -> Result<()> {
    let (words, before) = (plain(change.words()), run.results.analysis.model().frame.clone());
    let (moved, mut out) = (run.edit(change, &console.context)?, console.stdout());
    summary::topics(&mut out, &run.results)?;
    if is_lesson {
        summary::agreement(&mut out, &run.results)?;
        let gone = before
            .topics()
            .iter()
            .filter(|topic| run.results.analysis.model().frame.topic(topic.id).is_err());
        let gone = Vec::from_iter(gone.map(|topic| plain(&topic.name)));
        if !gone.is_empty() {
            paragraph(&mut out, &format!("\nYour codes took the place of: {}.", gone.join("; ")))?;
        }
    }
    let changed = if moved.is_empty() && !is_lesson {
        String::new()
    } else {
        format!(" {} changed topics.", counted(run.results.rows_of(&moved), "row"))
    };
    Ok(writeln!(out, "\nDone: {words}.{changed} To take it back: whyclust edit {} undo", quoted(run.path()))?)
}

pub fn ask(args: &args::Ask, console: &Console) -> Result<()> {
    let destination = TableFile::new(&args.output, TableKind::Questions, &Inputs::default())?;
    let mut run = Run::read(&args.run, &console.context)?;
    let context = run.context(&console.context);
    let rows = run.results.analysis.material(&context).ask(args.n.into())?;
    let (count, file) = (counted(rows.len(), "text"), quoted(&args.output));
    destination.write(run.results.questions_sheet(rows), &context)?;
    let how = "Fill in \"topic\" with a topic's name or id, or a new name; put ; between several.";
    Ok(writeln!(
        console.stdout(),
        "Wrote {count} to {file}. {how} Then: whyclust edit {} learn {file}",
        quoted(&args.run)
    )?)
}

pub fn report(args: &args::Report, console: &Console) -> Result<()> {
    let path = Run::open(&args.run, &console.context)?.report(
        !args.no_texts,
        args.output.as_deref(),
        &console.context,
    )?;
    let contents = if args.no_texts { "without the texts" } else { "with the texts" };
    Ok(writeln!(console.stdout(), "Wrote {}, {contents}.", quoted(path))?)
}
