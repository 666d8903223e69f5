//! The commands and their flags.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use whyclust_corpus::Source;
use whyclust_run::Period;

use crate::edit::Change;
use crate::examples::*;
use crate::options::{Embedding, Options, one_of};

/// Groups texts into topics, and shows word by word why each text is in its topic
#[derive(Parser)]
#[command(name = "whyclust", version, after_help = EXAMPLES, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Threads to use; results do not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Print the time of each stage
    #[arg(short, long, global = true)]
    pub verbose: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find the topics of a file of texts
    #[command(after_help = FIT_EXAMPLES)]
    Fit(Box<Fit>),
    /// Find, read and correct topics in the browser
    #[command(after_help = OPEN_EXAMPLES)]
    Open(Open),
    /// Give new texts the topics of a run
    #[command(after_help = PREDICT_EXAMPLES)]
    Predict(Predict),
    /// Show why a text is in its topic, or what makes up a topic
    #[command(after_help = EXPLAIN_EXAMPLES)]
    Explain(Explain),
    /// Correct the topics, or teach them from coded rows
    #[command(after_help = EDIT_EXAMPLES)]
    Edit(Edit),
    /// Write the texts most worth coding
    #[command(after_help = ASK_EXAMPLES)]
    Ask(Ask),
    /// Add a new wave of rows under the same topics, and say what has changed
    #[command(after_help = ADD_EXAMPLES)]
    Add(Add),
    /// Have a language model name and describe the topics
    #[command(after_help = NAME_EXAMPLES)]
    Name(Name),
    /// Write a run's report again, with or without the texts
    #[command(after_help = REPORT_EXAMPLES)]
    Report(Report),
    /// Write a unit vector for each row, as a NumPy file
    #[command(after_help = EMBED_EXAMPLES)]
    Embed(Embed),
    /// Print a completion script for a shell
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Reading {
    /// A table, a survey, literature or mail export, one text a line, a folder of texts, or - for standard input
    pub input: PathBuf,
    /// The column with the texts, by name or position from 1; repeat it to join columns [default: the prose]
    #[arg(long, value_name = "COL", help_heading = "Input")]
    pub text: Vec<String>,
    /// Make each text column a text of its own, as for several answer boxes
    #[arg(long, help_heading = "Input")]
    pub stack: bool,
    /// The sheet of a workbook, by name or position from 1
    #[arg(long, help_heading = "Input")]
    pub sheet: Option<String>,
    /// The file's encoding, such as windows-1250 [default: detected]
    #[arg(long, help_heading = "Input")]
    pub encoding: Option<String>,
    /// The row with the column names, from 1; 0 if there is none [default: detected]
    #[arg(long, value_name = "N", help_heading = "Input")]
    pub header_row: Option<usize>,
}

impl Reading {
    pub fn source(&self) -> Source {
        if self.input.as_os_str() == "-" { Source::Stdin } else { Source::Path(self.input.clone()) }
    }

    /// The input's name, for a title.
    pub fn name(&self) -> String {
        self.input
            .file_name()
            .filter(|name| *name != "-")
            .map_or("Texts".into(), |name| name.to_string_lossy().into())
    }

    pub fn options(&self) -> whyclust_corpus::Options {
        let Self { text, sheet, encoding, header_row, .. } = self;
        let (text, sheet, encoding) = (text.clone(), sheet.clone(), encoding.clone());
        whyclust_corpus::Options {
            text,
            sheet,
            encoding,
            header_row: *header_row,
            stack: self.stack,
            ..Default::default()
        }
    }

    /// These options over those that suit a run. Its stacking holds only for the columns that it was fitted on.
    pub fn over(&self, run: whyclust_corpus::Options) -> whyclust_corpus::Options {
        whyclust_corpus::Options {
            stack: self.stack || (run.stack && self.text.is_empty()),
            prefer: run.prefer,
            exclude: run.exclude,
            ..self.options()
        }
    }
}

/// The file of word vectors that `--model` names, if it names one.
pub fn glove(embedding: &whyclust::Embedding) -> Option<PathBuf> {
    embedding.model.as_ref()?.strip_prefix("glove:").map(PathBuf::from)
}

#[derive(Args)]
pub struct Fit {
    #[command(flatten)]
    pub reading: Reading,
    /// The run folder to write
    #[arg(short, long, value_name = "RUN", default_value = "run")]
    pub output: PathBuf,
    /// Topics that you know already, to keep while the rest are found
    #[arg(long, value_name = "FILE", conflicts_with = "vectors")]
    pub topics: Option<PathBuf>,
    /// A column in which some rows have codes, which become the topics
    #[arg(long, value_name = "COL")]
    pub coded: Option<String>,
    /// A column, such as brand or language, that must not decide topics; may be repeated
    #[arg(long, value_name = "COL")]
    pub ignore: Vec<String>,
    /// Replace the run even if you have edited it
    #[arg(long)]
    pub discard_edits: bool,
    /// A column of true classes to score the topics against
    #[arg(long, value_name = "COL", help_heading = "Output")]
    pub label: Option<String>,
    /// A column of dates, to count topics over time
    #[arg(long, value_name = "COL", help_heading = "Output")]
    pub date: Option<String>,
    /// How the dates are spelled: dmy, mdy, ymd, or a pattern such as %d.%m.%Y
    #[arg(long, value_name = "FORMAT", requires = "date", help_heading = "Output")]
    pub date_format: Option<String>,
    /// The periods to count by [default: what suits the dates]
    #[arg(long, value_parser = one_of(&Period::ALL, Period::name, None), requires = "date", help_heading = "Output")]
    pub period: Option<Period>,
    /// A column such as product or site, to count topics by; may be repeated
    #[arg(long, value_name = "COL", help_heading = "Output")]
    pub group: Vec<String>,
    /// A column of stars, scores or worded ratings, to find what each topic costs
    #[arg(long, value_name = "COL", help_heading = "Output")]
    pub rating: Option<String>,
    /// Also write topics.xlsx [default: when the input is a workbook]
    #[arg(long, help_heading = "Output")]
    pub xlsx: bool,
    /// Also write the method's coordinates of each row to coordinates.npy
    #[arg(long, help_heading = "Output")]
    pub coordinates: bool,
    /// Do not write report.html
    #[arg(long, help_heading = "Output")]
    pub no_report: bool,
    /// Your own vectors, one a row, in place of an embedder
    #[arg(long, value_name = "FILE.npy", help_heading = "Embedding")]
    pub vectors: Option<PathBuf>,
    /// More stop words, one a line
    #[arg(long, value_name = "FILE", help_heading = "Topic words")]
    pub stop_words: Option<PathBuf>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct Predict {
    /// A run folder, or its model.whyclust
    pub run: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
    /// The rows' vectors, for a run that was fitted with --vectors
    #[arg(long, value_name = "FILE.npy")]
    pub vectors: Option<PathBuf>,
    /// Write a .csv or .xlsx with the input's columns, or a .jsonl [default: JSON Lines on standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("subject").required(true).args(["row", "topic", "text"]))]
#[command(override_usage = "whyclust explain [OPTIONS] <RUN> <--row <N>|--topic <TOPIC>|TEXT>")]
pub struct Explain {
    /// A run folder; for a TEXT, its model.whyclust will do
    pub run: PathBuf,
    /// A new text to explain
    pub text: Option<String>,
    /// A row of the input, counted from 0
    #[arg(long, value_name = "N")]
    pub row: Option<usize>,
    /// A topic, by id or name
    #[arg(long)]
    pub topic: Option<String>,
    /// Compare with this topic in place of the runner-up
    #[arg(long, value_name = "TOPIC")]
    pub versus: Option<String>,
    /// Weigh the words by an equation of the paper: 11 for a text, 14 or 15 for a topic
    #[arg(long, value_enum, conflicts_with = "versus")]
    pub equation: Option<Equation>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Equation {
    #[value(name = "11", alias = "10")]
    Document,
    #[value(name = "14")]
    Centroid,
    #[value(name = "15")]
    Documents,
}

#[derive(Args)]
pub struct Edit {
    /// A run folder
    pub run: PathBuf,
    #[command(subcommand)]
    pub change: Change,
}

#[derive(Args)]
pub struct Ask {
    /// A run folder
    pub run: PathBuf,
    /// How many texts
    #[arg(short, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    pub n: u16,
    /// The table to write, as .csv or .xlsx
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
}

#[derive(Args)]
pub struct Add {
    /// A run folder
    pub run: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
    /// The rows' vectors, for a run that was fitted with --vectors
    #[arg(long, value_name = "FILE.npy")]
    pub vectors: Option<PathBuf>,
}

#[derive(Args)]
pub struct Name {
    /// A run folder
    pub run: PathBuf,
    /// A server that speaks the OpenAI chat protocol; words and a few quotes of each topic are sent to it
    #[arg(long, value_name = "URL")]
    pub endpoint: String,
    /// The language model, as that server names it
    #[arg(long, value_name = "MODEL")]
    pub llm: String,
    /// The environment variable that holds the server's key, if it needs one [default: WHYCLUST_API_KEY]
    #[arg(long, value_name = "VARIABLE")]
    pub key_from: Option<String>,
    /// Print each request as JSON, and send nothing
    #[arg(long)]
    pub dry_run: bool,
}

#[derive(Args)]
pub struct Open {
    /// A run folder, or a file of texts [default: a place to drop one]
    #[arg(value_name = "RUN|INPUT")]
    pub path: Option<PathBuf>,
    /// The port on 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    pub no_browser: bool,
}

#[derive(Args)]
pub struct Report {
    /// A run folder
    pub run: PathBuf,
    /// Leave out the texts, phrases and words that fewer than five texts use, for wider sharing
    #[arg(long)]
    pub no_texts: bool,
    /// The file to write [default: RUN/report.html, which later edits keep as you chose]
    #[arg(short, long, value_name = "FILE.html")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub struct Embed {
    #[command(flatten)]
    pub reading: Reading,
    /// The file to write
    #[arg(short, long, value_name = "FILE.npy")]
    pub output: PathBuf,
    #[command(flatten)]
    pub embedding: Embedding,
}
