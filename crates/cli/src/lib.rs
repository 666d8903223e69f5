//! The `whyclust` command, as a function that the binary and the Python package both call.

#[macro_use]
mod options;

mod args;
mod edit;
mod embed;
mod examples;
mod explain;
mod failure;
mod fit;
mod name;
mod open;
mod predict;
mod progress;
mod summary;
mod terminal;
mod wave;

use std::ffi::OsString;
use std::io::Write;

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
pub use explain::printed;
use failure::{Failure, Result};
pub use options::Embedding;
use progress::Console;
use tracing_subscriber::{filter::Targets, fmt::format::FmtSpan, prelude::*};

fn run(command: Command, arguments: &[OsString], console: &Console) -> Result<()> {
    match command {
        Command::Fit(args) => fit::run(*args, arguments, console),
        Command::Predict(args) => predict::run(&args, console),
        Command::Explain(args) => explain::run(&args, console),
        Command::Embed(args) => embed::run(args, console),
        Command::Edit(args) => edit::edit(args, console),
        Command::Ask(args) => edit::ask(&args, console),
        Command::Add(args) => wave::add(&args, console),
        Command::Name(args) => name::run(&args, console),
        Command::Open(args) => open::run(&args, console),
        Command::Report(args) => edit::report(&args, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "whyclust", &mut script);
            Ok(console.stdout().write_all(&script)?)
        }
    }
}

/// With `RUST_LOG=info`, every step inside the stages reports its time.
fn trace() {
    let Some(targets) = std::env::var("RUST_LOG").ok().and_then(|level| level.parse::<Targets>().ok()) else {
        return;
    };
    let lines = tracing_subscriber::fmt::layer().with_span_events(FmtSpan::CLOSE).with_target(false);
    // Reporting a failure to write would panic on a closed pipe.
    let lines = lines.with_timer(tracing_subscriber::fmt::time::uptime()).log_internal_errors(false);
    tracing_subscriber::registry().with(lines.with_writer(std::io::stderr)).with(targets).init();
}

/// Runs a command line, whose first word is the program, and returns its exit status. Call it once in a process.
pub fn main(arguments: Vec<OsString>) -> u8 {
    // The parquet crate panics on some damaged files. The reader turns that into an error, which is message enough.
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !whyclust_corpus::is_handling_panics() {
            report_panic(panic);
        }
    }));
    let (Cli { command, threads, verbose }, console) = (Cli::parse_from(&arguments), Console::new());
    trace();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build_global();
    let done = pool
        .map_err(|cause| Failure::Usage(cause.to_string()))
        .and_then(|()| run(command, &arguments, &console));
    let done = done.and_then(|()| Ok(console.stdout().flush()?));
    console.clear();
    for (stage, seconds) in console.context.seconds().into_iter().filter(|_| verbose) {
        terminal::tell(&format!("{seconds:8.3} s  {stage}"));
    }
    done.err()
        .and_then(|failure| failure.message())
        .inspect(|message| terminal::error(message))
        .map_or(0, |_| 1)
}
