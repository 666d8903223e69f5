//! The commands and their flags. The doc comments of commands and fields are the help.

mod add;
mod edit;
mod examples;
mod fit;
mod llm;
mod options;
mod reading;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use whyclust::Row;

pub use add::Add;
pub use edit::{Change, Edit};
use examples::*;
pub use fit::Fit;
pub use llm::{Draft, Llm, Name};
pub use options::{Embedding, glove_file};
pub use reading::Reading;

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
    /// Write the texts most worth coding, or a random sample that checks the shares; or have a language model code some
    #[command(after_help = ASK_EXAMPLES)]
    Ask(Ask),
    /// Add a new wave of rows under the same topics, and say what has changed
    #[command(after_help = ADD_EXAMPLES)]
    Add(Box<Add>),
    /// Have a language model draft a code frame from the topics
    #[command(after_help = DRAFT_EXAMPLES)]
    Draft(Draft),
    /// Have a language model name and describe the topics
    #[command(after_help = NAME_EXAMPLES)]
    Name(Name),
    /// Write a run's report again, with or without the texts; or its workbook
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
#[command(group = clap::ArgGroup::new("subject").required(true).args(["row", "topic", "statement", "text"]))]
#[command(
    override_usage = "whyclust explain [OPTIONS] <RUN> <--row <N>|--topic <TOPIC>|--statement <ID>|TEXT>"
)]
pub struct Explain {
    /// A run folder; for a TEXT, its model.whyclust will do
    pub run: PathBuf,
    /// A new text to explain
    pub text: Option<String>,
    /// A row of the input, counted from 0
    #[arg(long, value_name = "N")]
    pub row: Option<Row>,
    /// A topic, by id or name
    #[arg(long)]
    pub topic: Option<String>,
    /// A statement, by its id: lists the clauses that make it
    #[arg(long, value_name = "ID", conflicts_with_all = ["versus", "equation"])]
    pub statement: Option<whyclust::StatementId>,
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
pub struct Ask {
    /// A run folder
    pub run: PathBuf,
    /// How many texts [default: 100, or 200 with --random]
    #[arg(short = 'n', value_name = "N", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    pub count: Option<u16>,
    /// Draw the rows at random. Once they are coded, every code's share is checked and has an interval, unless a
    /// language model codes them
    #[arg(long)]
    pub random: bool,
    /// Draw as many more at random as should bring every interval within so many points of its share
    #[arg(long, value_name = "POINTS", conflicts_with_all = ["count", "endpoint"], value_parser = points)]
    pub within: Option<f64>,
    /// Write the drawn rows that are still to code, and draw nothing
    #[arg(long, conflicts_with_all = ["count", "within", "endpoint"])]
    pub waiting: bool,
    /// The table to write, as .csv or .xlsx
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    #[command(flatten)]
    pub llm: Option<Llm>,
    /// How many requests are under way at once [default: 4]
    #[arg(long, value_name = "N", requires = "endpoint", value_parser = clap::value_parser!(u8).range(1..=64))]
    pub parallel: Option<u8>,
    /// Print each request as JSON, and send nothing
    #[arg(long, requires = "endpoint")]
    pub dry_run: bool,
}

fn points(typed: &str) -> Result<f64, &'static str> {
    let points = typed.trim_end_matches('%').parse().ok();
    points.filter(|&points| points > 0.0 && points < 100.0).ok_or("give percentage points, such as 3 or 2.5")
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
    #[command(flatten)]
    pub llm: Option<Llm>,
}

#[derive(Args)]
pub struct Report {
    /// A run folder
    pub run: PathBuf,
    /// Leave out the texts, and pool or leave out whatever has fewer than five people, for wider sharing
    #[arg(long)]
    pub no_texts: bool,
    /// The .html to write, a .pptx for slides, or an .xlsx for the workbook with its crosstab [default: RUN/report.html, which later
    /// edits keep as you chose]
    #[arg(short, long, value_name = "FILE")]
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
    pub shown: options::Shown,
    #[command(flatten)]
    pub embedding: Embedding,
}
