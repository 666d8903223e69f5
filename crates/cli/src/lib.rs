//! The `whyclust` command, as a function that the binary and the Python package both call.

mod args;
mod embed;
mod explain;
mod fit;
mod predict;
mod progress;
mod report;
mod summary;
mod terminal;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
pub use explain::explanation;
use tracing_subscriber::fmt::format::FmtSpan;

fn run(cli: Cli, arguments: &[OsString]) -> anyhow::Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(cli.threads.map_or(0, usize::from)).build_global()?;
    if cli.verbose {
        let times = tracing_subscriber::fmt().with_span_events(FmtSpan::CLOSE).with_target(false);
        times.with_timer(tracing_subscriber::fmt::time::uptime()).with_writer(std::io::stderr).init();
    }
    match cli.command {
        Command::Fit(args) => fit::fit(*args, arguments),
        Command::Predict(args) => predict::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Embed(args) => embed::run(args),
        Command::Edit(args) => fit::edit(args),
        Command::Report(args) => report::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "whyclust", &mut script);
            Ok(std::io::stdout().write_all(&script)?)
        }
    }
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
    match run(Cli::parse_from(&arguments), &arguments).and_then(|()| Ok(std::io::stdout().flush()?)) {
        Ok(()) => 0,
        // The reader of our output has all that it wants.
        Err(error)
            if error.downcast_ref::<std::io::Error>().is_some_and(|e| e.kind() == ErrorKind::BrokenPipe) =>
        {
            0
        }
        Err(error) => {
            terminal::error(&error.to_string());
            1
        }
    }
}
