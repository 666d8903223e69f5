//! The `whyclust` command, as a function that the binary and the Python package both call.

mod add;
mod args;
mod ask;
mod dry_run;
mod edit;
mod embed;
mod explain;
mod failure;
mod fit;
mod forget;
mod llm;
mod open;
mod predict;
mod progress;
mod report;
mod summary;
mod terminal;
mod uncoded;

use std::ffi::OsString;
use std::io::Write;

use clap::{CommandFactory, Parser};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::FmtSpan;
use tracing_subscriber::prelude::*;

pub use args::Embedding;
use args::{Cli, Command};
pub use explain::printed;
use failure::{Failure, Result};
use progress::Console;

/// Runs a command line, whose first word is the program, and returns its exit status. Call it once in a process.
pub fn main(arguments: Vec<OsString>) -> u8 {
    silence_handled_panics();
    let Cli { command, threads, verbose } = Cli::parse_from(&arguments);
    let console = Console::new();
    start_tracing();

    let result = start_threads(threads).and_then(|()| run(command, &arguments, &console));
    console.clear();
    if verbose {
        for (stage, seconds) in console.context.seconds() {
            terminal::tell(&format!("{seconds:8.3} s  {stage}"));
        }
    }
    match result.err().and_then(|failure| failure.message()) {
        Some(message) => {
            terminal::error(&message);
            1
        }
        None => 0,
    }
}

fn run(command: Command, arguments: &[OsString], console: &Console) -> Result<()> {
    match command {
        Command::Fit(args) => fit::run(*args, arguments, console),
        Command::Predict(args) => predict::run(&args, console),
        Command::Explain(args) => explain::run(&args, console),
        Command::Embed(args) => embed::run(args, console),
        Command::Edit(args) => edit::run(args, console),
        Command::Ask(args) => ask::run(&args, console),
        Command::Add(args) => add::run(&args, console),
        Command::Draft(args) => llm::draft(&args, console),
        Command::Name(args) => llm::name(&args, console),
        Command::Open(args) => open::run(&args, console),
        Command::Report(args) => report::run(&args, console),
        Command::Completions { shell } => print_completions(shell, console),
    }?;
    Ok(console.stdout().flush()?)
}

fn print_completions(shell: clap_complete::Shell, console: &Console) -> Result<()> {
    // `generate` panics if it cannot write, as to a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "whyclust", &mut script);
    Ok(console.stdout().write_all(&script)?)
}

/// The parquet crate panics on some damaged files. The reader turns that into an error, which is message enough.
fn silence_handled_panics() {
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !whyclust_corpus::is_handling_panics() {
            report_panic(panic);
        }
    }));
}

fn start_threads(threads: Option<u16>) -> Result<()> {
    // Rayon takes 0 to mean all cores.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    pool.build_global().map_err(|cause| Failure::Usage(cause.to_string()))
}

/// With `RUST_LOG=info`, every step inside the stages reports its time.
fn start_tracing() {
    let Ok(level) = std::env::var("RUST_LOG") else { return };
    let Ok(targets) = level.parse::<Targets>() else { return };
    let lines = tracing_subscriber::fmt::layer()
        .with_span_events(FmtSpan::CLOSE)
        .with_target(false)
        .with_timer(tracing_subscriber::fmt::time::uptime())
        // Reporting a failure to write would panic on a closed pipe.
        .log_internal_errors(false)
        .with_writer(std::io::stderr);
    tracing_subscriber::registry().with(lines).with(targets).init();
}
